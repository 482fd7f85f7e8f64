//! Levels built from the fuzzer's bytes: any shape, pieces, layers, terrain, spawn rules and limits.

use std::sync::Mutex;

use gridfall_core::{
    Catalog, Cell, Direction, Gravity, Input, Move, Setup, SpawnRule, TutorialStep,
};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use crate::{LoadedScripts, apply, compile, play};

const EXECUTIONS_PER_REPORT: u64 = 5000;
const AREAS: [[usize; 2]; 6] = [[1, 1], [1, 1], [1, 1], [2, 2], [1, 2], [2, 3]];

pub struct BuiltLevels {
    heads: Vec<(Setup, LoadedScripts)>,
    counts: Mutex<Counts>,
}

/// Executions say little unless they play, so the log tells how much they do.
#[derive(Default)]
struct Counts {
    executions: u64,
    games: u64,
    moves: usize,
}

impl BuiltLevels {
    /// Each of `heads` is the part of a level file that names its mode, mods and goals.
    pub fn new(heads: &[&str]) -> Self {
        Self {
            heads: heads.iter().map(|head| compile(head)).collect(),
            counts: Mutex::default(),
        }
    }

    pub fn build_and_play(&self, bytes: &[u8]) {
        let moves = self.try_to_play(bytes).ok().flatten();
        let mut counts = self.counts.lock().expect("a panic ends the fuzzer");
        counts.executions += 1;
        counts.games += u64::from(moves.is_some());
        counts.moves += moves.unwrap_or(0);
        if counts.executions.is_multiple_of(EXECUTIONS_PER_REPORT) {
            eprintln!("played {} moves in {} games", counts.moves, counts.games);
        }
    }

    /// Gives the number of moves made, if the level could be dealt.
    fn try_to_play(&self, bytes: &[u8]) -> Result<Option<usize>> {
        let source = &mut Unstructured::new(bytes);
        let (setup, scripts) = source.choose(&self.heads)?;
        let (mut setup, seed) = (setup.clone(), source.arbitrary::<u8>()?);
        let choices: [u8; 12] = source.arbitrary()?;
        vary(&mut setup, &scripts.catalog, source)?;
        let Ok(mut game) = scripts.game(&setup, seed.into(), bytes) else {
            return Ok(None);
        };
        let moves = play(&mut game, choices);
        apply(&mut game, &Input::Wait(source.arbitrary()?));
        let _ = (game.stars(), game.next_stage(), game.hopeless_goals());

        let _ = (game.scene(), game.action_views(), game.position_aim());
        let _ = game.fork().imagine(seed.into());

        let mut resumed = game.fork();
        if resumed.resume(&game.snapshot()).is_ok() {
            assert_eq!(resumed.state().board(), game.state().board());
        }
        Ok(Some(moves))
    }
}

fn vary(setup: &mut Setup, catalog: &Catalog, source: &mut Unstructured) -> Result<()> {
    let (width, height) = (
        source.int_in_range(2..=16u8)?,
        source.int_in_range(2..=16u8)?,
    );
    let cell = |source: &mut Unstructured| {
        Ok(Cell::new(
            source.int_in_range(0..=width - 1)?,
            source.int_in_range(0..=height - 1)?,
        ))
    };
    let cells = |source: &mut Unstructured| -> Result<Vec<Cell>> {
        (0..source.int_in_range(0..=4)?)
            .map(|_| cell(source))
            .collect()
    };
    setup.colors = Some(source.int_in_range(2..=8)?);
    setup.moves = source.arbitrary::<Option<u8>>()?.map(u32::from);
    setup.time = source.arbitrary::<Option<u8>>()?.map(u32::from);
    [setup.refill, setup.shuffle, setup.diagonals] =
        source.arbitrary::<[bool; 3]>()?.map(|off| !off);
    setup.spawners = Some(cells(source)?).filter(|cells| !cells.is_empty());
    setup.exits = Some(cells(source)?).filter(|cells| !cells.is_empty());
    setup.portals = cells(source)?
        .chunks_exact(2)
        .map(|pair| (pair[0], pair[1]))
        .collect();
    let mut rows = vec![vec!["?".to_owned(); width.into()]; height.into()];
    for _ in 0..source.arbitrary::<u8>()? {
        let at = cell(source)?;
        // Things of several cells are written in each.
        let (token, [columns, lines]) = (token(catalog, source)?, *source.choose(&AREAS)?);
        for row in rows.iter_mut().skip(at.y().into()).take(lines) {
            let covered = row.iter_mut().skip(at.x().into()).take(columns);
            covered.for_each(|it| it.clone_from(&token));
        }
    }
    setup.board = Some(rows);
    let way = |source: &mut Unstructured| source.choose(&Direction::ALL).copied();
    let down = Direction::ALL[(3 + source.choose_index(4)?) % 4];
    let mut ways = vec![vec![Some(down); width.into()]; height.into()];
    for at in cells(source)? {
        ways[usize::from(at.y())][usize::from(at.x())] = Some(way(source)?);
    }
    setup.gravity = match source.arbitrary()? {
        true => Gravity::Cells(ways),
        false => Gravity::Board(down),
    };
    for at in cells(source)? {
        setup.walls.extend(at.step(way(source)?).map(|to| (at, to)));
    }
    for start in cells(source)? {
        let mut belt = vec![start];
        for _ in 0..source.int_in_range(1..=8)? {
            belt.extend(belt[belt.len() - 1].step(way(source)?));
        }
        setup.conveyors.push(belt);
    }
    for _ in 0..source.int_in_range(0..=2)? {
        setup.spawns.push(spawn_rule(catalog, source)?);
    }
    for pair in cells(source)?.chunks(2) {
        let mut step = TutorialStep::default();
        step.only_move = Move::path(pair);
        setup.tutorial.push(step);
    }
    for booster in catalog.actions.iter().filter(|action| action.booster) {
        let uses = source.int_in_range(0..=3)?;
        setup.boosters.insert(booster.name.to_string(), uses);
    }
    Ok(())
}

fn spawn_rule(catalog: &Catalog, source: &mut Unstructured) -> Result<SpawnRule> {
    let mut rule = SpawnRule::default();
    match source.choose_index(3)? {
        0 => rule.queue = vec![token(catalog, source)?; source.int_in_range(1..=9)?],
        1 => {
            rule.weights = vec![
                ("?".into(), source.arbitrary()?),
                (token(catalog, source)?, source.arbitrary()?),
            ]
        }
        _ => {
            rule.piece = Some(token(catalog, source)?);
            let limits = source.arbitrary::<[Option<u8>; 5]>()?;
            [rule.chance, rule.every, rule.least, rule.most, rule.total] =
                limits.map(|limit| limit.map(u32::from));
        }
    }
    Ok(rule)
}

fn token(catalog: &Catalog, source: &mut Unstructured) -> Result<String> {
    let mut token = source
        .choose(&["?", "#", ".", "R", "G", "B", "="])?
        .to_string();
    if token == "#" || token == "=" {
        return Ok(token);
    }
    if source.arbitrary()? {
        let (_, piece) = source.choose_iter(catalog.pieces().collect::<Vec<_>>())?;
        token = if piece.colored && token != "." {
            format!("{token}:{}", piece.name)
        } else {
            piece.name.clone()
        };
        token.extend(
            source
                .arbitrary::<Option<u8>>()?
                .map(|value| format!(":{value}")),
        );
    }
    let layers: Vec<_> = catalog.layers().collect();
    while !layers.is_empty() && source.arbitrary()? {
        token += &format!(
            "+{}:{}",
            source.choose(&layers)?.1.name,
            source.int_in_range(1..=3)?
        );
    }
    Ok(token)
}
