//! What there is to say of a level before it begins: its number, and what is new in it.

use gridfall_content::{Data, HelpLine, Level, LevelEntry, LevelId};
use gridfall_core::{BoardData, Event, Game};
use gridfall_session::{Cancel, Session};

use crate::shared::ARCADE;

/// How many levels back it looks for an element. Each may have to be dealt.
const REMEMBERED_LEVELS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Introduction {
    /// Its place in its pack, from 1, if the pack's levels follow one another.
    pub(crate) number: Option<usize>,
    /// The lines of help that no earlier level of the pack has called for.
    pub(crate) news: Vec<HelpLine>,
}

impl Introduction {
    /// A level outside any pack has none. Too slow for a frame.
    pub(crate) fn of(data: &Data, session: &Session, cancel: &Cancel) -> Option<Self> {
        let level = session.level();
        if !matches!(&level.id, LevelId::Named(name) if name.contains('/')) {
            return None;
        }
        let (pack, place) = data.packs().into_iter().find_map(|pack| {
            let place = pack.levels.iter().position(|it| it.id == level.id)?;
            Some((pack, place))
        })?;
        let is_series = pack.id != ARCADE && pack.levels.len() > 1;
        let earlier = &pack.levels[..if is_series { place } else { 0 }];
        let mut news = lines_of(data, level, session.game().fork());
        for entry in earlier.iter().rev().take(REMEMBERED_LEVELS) {
            if news.is_empty() || cancel.is_set() {
                break;
            }
            let known = lines_among(data, entry, &news).unwrap_or_default();
            news.retain(|line| !known.contains(line));
        }
        Some(Self {
            number: is_series.then_some(place + 1),
            news,
        })
    }
}

/// The lines that `entry` calls for. It is not dealt if none of them can be among the `wanted`.
fn lines_among(data: &Data, entry: &LevelEntry, wanted: &[HelpLine]) -> Option<Vec<HelpLine>> {
    let level = data.level(&entry.id).ok()?;
    let of_mods = data.help_of_mods(&level);
    let may_have = |line: &HelpLine| {
        line.text.starts_with(BOARD_KEY) || of_mods.iter().any(|(own, _)| own == line)
    };
    let game = wanted
        .iter()
        .any(may_have)
        .then(|| level.game(level.seed.unwrap_or(0)));
    Some(lines_of(data, &level, game?.ok()?))
}

/// The lines that a level calls for: its mods', and its board's. A line that is about certain
/// pieces or layers waits for a level that has one, drops one, or makes one in its tutorial.
fn lines_of(data: &Data, level: &Level, mut game: Game) -> Vec<HelpLine> {
    let start = BoardData::of_game(&game);
    let dropped = start.drops.iter().flat_map(|(_, pieces)| pieces);
    let mut coming: Vec<_> = dropped.map(|piece| piece.kind).collect();
    while let Some(events) = (game.taught_move().cloned()).and_then(|made| game.play(&made).ok()) {
        // What a cascade makes is luck, and no part of the lesson.
        let taught = (events.iter())
            .take_while(|event| !matches!(event, Event::Fell { .. } | Event::Spawned { .. }));
        coming.extend(taught.filter_map(|event| match event {
            Event::Created { piece, .. } => Some(piece.kind),
            _ => None,
        }));
    }
    let (board, catalog) = (&start.board, &start.catalog);
    let is_there = |name: &String| {
        let has_piece = |kind| coming.contains(&kind) || !board.of_kind(kind).is_empty();
        catalog.find_piece(name).is_some_and(has_piece)
            || (catalog.find_layer(name)).is_some_and(|kind| !board.of_layer(kind).is_empty())
    };
    let of_mods = (data.help_of_mods(level).into_iter()).filter(|(_, about)| {
        about
            .as_ref()
            .is_none_or(|names| names.iter().any(is_there))
    });
    let of_mods = of_mods.map(|(line, _)| line);
    of_mods.chain(board_lines(&start)).collect()
}

/// How the keys of the [board's lines](board_lines) begin.
const BOARD_KEY: &str = "help.board_";

/// A line for each thing that the level has built into its board.
pub(crate) fn board_lines(data: &BoardData) -> Vec<HelpLine> {
    let terrain = &data.terrain;
    let has_spawners = !data.spawners.is_empty() || !data.drops.is_empty();
    let elements = [
        ("flow", data.has_flows()),
        ("wall", terrain.has_walls()),
        ("belt", !terrain.conveyors.is_empty()),
        ("pipe", !terrain.pipes.is_empty()),
        ("portal", !data.portals.is_empty()),
        ("spawner", has_spawners),
        ("exit", !data.exits.is_empty()),
    ];
    let present = elements.into_iter().filter(|&(_, is_there)| is_there);
    let line = |(name, _)| HelpLine {
        sprites: vec![format!("help-{name}")],
        text: format!("{BOARD_KEY}{name}"),
    };
    present.map(line).collect()
}
