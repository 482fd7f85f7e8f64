//! Checking a level's mods by reading them and by running every hook on samples.

use std::collections::BTreeSet;

use gridfall_core::{
    Cause, Cell, CellSet, Color, Fault, Finale, Game, Layer, Match, Moment, Pair, Piece, Place,
    Rules, Subject, Table, Wave,
};

use crate::{
    Scripts,
    hooks::GlobalHook,
    keys::TRIGGERS,
    sample_game::{SampleGame, call_out_of_turn, is_certain},
};

/// What a check found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// What will fail in play, or is plainly a slip.
    pub errors: Vec<Fault>,
    /// What may be meant, but looks wrong.
    pub warnings: Vec<Fault>,
}

type SampleCall = Box<dyn Fn(&mut Table, &mut dyn Rules) -> Result<(), Fault>>;

impl Scripts {
    /// Looks for misspelt hooks and functions, unknown names, parameters that nothing reads
    /// and goals that cannot be met, and runs every hook on samples. `game` must be of these
    /// scripts; its position stays as it was.
    pub fn check(&self, game: &mut Game) -> Findings {
        self.check_with_sprites(game).0
    }

    /// As [`check`](Self::check), and gives the sprites that its sample game showed.
    #[doc(hidden)]
    pub fn check_with_sprites(&self, game: &mut Game) -> (Findings, BTreeSet<String>) {
        let mut findings = Findings::default();
        self.program.lint(&mut findings);
        self.program.lint_closure_state(&mut findings);
        self.program.lint_comparisons(&mut findings);
        self.program.lint_remembered_keys(&mut findings);
        if !game.setup().stars.is_empty()
            && !self.program.sources.contain("star_marks")
            && !self.catalog().modes.is_empty()
        {
            let fault = Fault::new(
                Place::Key("stars"),
                "`stars` does nothing: none of the level's scripts reads it",
            );
            findings
                .warnings
                .push(fault.with_help(
                    "give the mod a `stars()` hook that uses `star_marks()`".to_owned(),
                ));
        }
        self.program.lint_controls(game.gesture(), &mut findings);
        for name in self.program.params.keys() {
            if !self
                .program
                .sources
                .contain(&format!("\"{}\"", name.to_lowercase()))
                && !self.program.sources.contain(&format!("\"{name}\""))
            {
                let fault = Fault::new(
                    Place::Param(name.clone()),
                    format!("none of the level's scripts reads the parameter `{name}`"),
                );
                findings
                    .warnings
                    .push(fault.with_help(
                        "check its spelling, and that its mod is in `rules`".to_owned(),
                    ));
            }
        }
        let defines = |hook| self.program.global(hook).is_some();
        if !defines(GlobalHook::Score)
            && !defines(GlobalHook::Goals)
            && self.catalog().modes.is_empty()
        {
            let own = game.mechanic().defaults().rules.join("\", \"");
            let fault = Fault::new(
                Place::Key("rules"),
                "none of the level's mods scores a wave",
            );
            findings.warnings.push(fault.with_help(format!(
                "list the mode's own rules first: `rules = [\"{own}\", ...]`"
            )));
        }
        let SampleGame {
            mut faults,
            position,
            shown,
            ..
        } = SampleGame::play(game);
        faults.extend(shown.faults);
        let before = game.state().clone();
        game.restore(&position);
        faults.extend(call_out_of_turn(game));
        for sample_calls in self.sample_calls(game) {
            // One fault is enough for a hook, and one that runs out of budget is slow.
            faults.extend(
                sample_calls
                    .iter()
                    .find_map(|sample_call| game.try_out(sample_call).err()),
            );
        }
        game.restore(&before);
        faults.extend(
            [game.stars().err(), game.next_stage().err()]
                .into_iter()
                .flatten(),
        );
        faults.extend((0..game.state().goals().len()).filter_map(|index| game.aim(index).err()));
        faults.extend(game.moves_needed().err());
        match game.hopeless_goals() {
            Ok(warnings) => findings.warnings.extend(warnings),
            Err(fault) => faults.push(fault),
        }
        for fault in faults {
            if !findings
                .errors
                .iter()
                .any(|known| known.place() == fault.place() || known.message() == fault.message())
            {
                findings.errors.push(fault);
            }
        }
        (findings, shown.sprites)
    }

    /// Calls to try, in one list for each hook.
    fn sample_calls(&self, game: &Game) -> Vec<Vec<SampleCall>> {
        let (catalog, cells) = (self.catalog(), game.state().board().cells());
        let spots: Vec<Cell> = [0, cells.len() / 2, cells.len().saturating_sub(1)]
            .into_iter()
            .filter_map(|n| cells.nth(n))
            .collect();
        let Some(&middle) = spots.get(1) else {
            return Vec::new();
        };
        let color = game.colors().next().unwrap_or(Color::Red);
        let pieces: Vec<Piece> = catalog
            .pieces()
            .map(|(kind, _)| catalog.new_piece(kind, Some(color)))
            .collect();
        let mut all = vec![match_samples(middle, color, catalog.shapes().len())];
        all.extend(wave_samples(cells, color));
        let mut pairs: Vec<SampleCall> = Vec::new();
        if let Some(beside) = (CellSet::of(middle).neighbors() & cells).first() {
            for (&a, &b) in pieces
                .iter()
                .flat_map(|a| pieces.iter().map(move |b| (a, b)))
            {
                if catalog.piece(a.kind).pairs_with(catalog.piece(b.kind)) {
                    pairs.push(Box::new(move |table, rules| {
                        table.put(middle, Some(a));
                        table.put(beside, Some(b));
                        rules.combine(table, &Pair::new((middle, a), (beside, b)))
                    }));
                }
            }
        }
        all.push(pairs);
        for (trigger, _) in TRIGGERS {
            let react = |subject: Subject| -> SampleCall {
                Box::new(move |table, rules| {
                    match subject {
                        Subject::Piece(cell, piece) => table.put(cell, Some(piece)),
                        Subject::Layer(cell, layer) => table.set_layer(
                            table.catalog().layer(layer.kind).side,
                            cell,
                            Some(layer),
                        ),
                    }
                    rules.react(table, trigger, subject, Cause::Match)
                })
            };
            all.extend(pieces.iter().map(|&piece| {
                spots
                    .iter()
                    .map(|&cell| react(Subject::Piece(cell, piece)))
                    .collect()
            }));
            all.extend(catalog.layers().map(|(kind, of)| {
                spots
                    .iter()
                    .map(|&cell| react(Subject::Layer(cell, Layer { kind, hp: of.hp })))
                    .collect()
            }));
        }
        let finale = |won| -> SampleCall {
            Box::new(move |table, rules| rules.finale(table, Finale::new(won, 0)).map(drop))
        };
        all.push(vec![finale(true), finale(false)]);
        all.push(vec![Box::new(|table, rules| {
            rules.act(table, Moment::AfterMove)
        })]);
        all.push(vec![Box::new(|table, rules| {
            rules.piece_points(table, 0).map(drop)
        })]);
        all.push(
            game.spawners()
                .iter()
                .map(|cell| -> SampleCall {
                    Box::new(move |table, rules| rules.spawn(table, cell).map(drop))
                })
                .collect(),
        );
        all
    }
}

fn match_samples(cell: Cell, color: Color, shapes: usize) -> Vec<SampleCall> {
    let run = |length: u8, horizontal| {
        let (right, bottom) = if horizontal {
            (length - 1, 0)
        } else {
            (0, length - 1)
        };
        CellSet::rectangle(0, 0, right.into(), bottom.into())
    };
    let mut samples = Vec::new();
    for (longest, horizontal, crossed) in (3..=7).flat_map(|n| {
        [
            (n, true, false),
            (n, false, false),
            (n, true, true),
            (n, false, true),
        ]
    }) {
        let mut sample = Match::new(
            run(longest, horizontal)
                | if crossed {
                    run(3, !horizontal)
                } else {
                    CellSet::EMPTY
                },
            color,
            cell,
        );
        (sample.longest, sample.horizontal, sample.crossed) = (longest, horizontal, crossed);
        samples.push(sample);
    }
    for index in 0..shapes {
        let mut sample = Match::new(CellSet::rectangle(0, 0, 1, 1), color, cell);
        sample.shapes = 1 << index;
        samples.push(sample);
    }
    samples
        .into_iter()
        .map(|sample| -> SampleCall {
            Box::new(move |table, rules| rules.special_for(table, &sample).map(drop))
        })
        .collect()
}

/// Waves of several sizes from the start of `cells`, for `score` and for `after_wave`.
fn wave_samples(cells: CellSet, color: Color) -> [Vec<SampleCall>; 2] {
    let sample = |(size, combo), is_after: bool| -> SampleCall {
        let (mut wave, cleared): (_, CellSet) =
            (Wave::default(), cells.iter().take(size).collect());
        (wave.cleared, wave.combo) = (cleared.len() as u32, combo);
        (wave.matches, wave.color) = (1, Some(color));
        Box::new(move |table, rules| {
            table.pretend_cleared(cleared, Piece::gem(color));
            match is_after {
                true => {
                    (rules.after_wave(table, &wave).err().filter(is_certain)).map_or(Ok(()), Err)
                }
                false => rules.score(table, &wave).map(drop),
            }
        })
    };
    let sizes = [(3, 1), (4, 2), (5, 3), (9, 5), (40, 12)];
    [false, true].map(|is_after| sizes.map(|size| sample(size, is_after)).into())
}
