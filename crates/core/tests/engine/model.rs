//! A plain, slow model of match-3 and of collapse, checked against the core on random games.
//!
//! It works cell by cell on a map, and shares no code with the core. Refills are the one thing
//! that it takes from the core's events.

use std::collections::{BTreeMap, BTreeSet};

use gridfall_core::{Cell, Color, Event, Game, Move, Rng, Setup, Status};

use crate::boards::{add_terrain, random_level};
use crate::model_terrain::{At, Terrain, at};
use crate::support::*;

type Cells = BTreeSet<At>;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Gem {
    /// A joker has none.
    color: Option<Color>,
    bomb: bool,
}

/// Every cell that exists, and its gem.
#[derive(Clone, Debug, PartialEq)]
struct Model(BTreeMap<At, Option<Gem>>);

/// The colours that have entered at each spawner in one move, the last first.
type Refills = BTreeMap<At, Vec<Option<Color>>>;

fn refills(events: &[Event]) -> Refills {
    let mut refills = Refills::new();
    for event in events.iter().rev() {
        if let Event::Spawned { entry, piece, .. } = event {
            refills.entry(at(*entry)).or_default().push(piece.color);
        }
    }
    refills
}

impl Model {
    fn of(game: &Game) -> Self {
        let board = game.state().board();
        let gem = |cell| {
            board.piece(cell).map(|piece| Gem {
                color: piece.color,
                bomb: game.catalog().piece(piece.kind).special,
            })
        };
        Self(
            board
                .cells()
                .iter()
                .map(|cell| (at(cell), gem(cell)))
                .collect(),
        )
    }

    fn gem(&self, cell: At) -> Option<Gem> {
        self.0.get(&cell).copied().flatten()
    }

    fn color(&self, cell: At) -> Option<Color> {
        self.gem(cell)?.color
    }

    /// Whether the gem in `cell` can be part of a run of `color`.
    fn fits(&self, cell: At, color: Color) -> bool {
        self.gem(cell)
            .is_some_and(|gem| gem.color.is_none_or(|own| own == color))
    }

    fn swap(&mut self, a: At, b: At) {
        let (first, second) = (self.gem(a), self.gem(b));
        self.0.extend([(a, second), (b, first)]);
    }

    /// Every whole run of three or more that fits `color`, those in rows first.
    fn runs(&self, color: Color) -> Vec<Vec<At>> {
        let mut runs = Vec::new();
        for (dx, dy) in [(1, 0), (0, 1)] {
            for &(x, y) in self.0.keys() {
                if self.fits((x, y), color) && !self.fits((x - dx, y - dy), color) {
                    runs.push(
                        (0..)
                            .map(|n| (x + n * dx, y + n * dy))
                            .take_while(|&cell| self.fits(cell, color))
                            .collect::<Vec<_>>(),
                    );
                }
            }
        }
        runs.retain(|run| run.len() >= 3);
        runs
    }

    /// The runs of each colour, gathered where they share cells. Jokers alone are no match.
    fn matches(&self) -> Vec<(Color, Vec<Vec<At>>)> {
        let mut all = Vec::new();
        for color in Color::ALL {
            let mut matches: Vec<Vec<Vec<At>>> = Vec::new();
            for run in self.runs(color) {
                let (touching, apart): (Vec<_>, _) = matches
                    .into_iter()
                    .partition(|runs| runs.iter().flatten().any(|cell| run.contains(cell)));
                matches = apart;
                matches.push(touching.into_iter().flatten().chain([run]).collect());
            }
            matches.retain(|runs| runs.iter().flatten().any(|&it| self.color(it).is_some()));
            all.extend(matches.into_iter().map(|runs| (color, runs)));
        }
        all
    }

    fn two_bombs(&self, a: At, b: At) -> bool {
        [a, b]
            .iter()
            .all(|&cell| self.gem(cell).is_some_and(|gem| gem.bomb))
    }

    fn legal_swaps(&self, terrain: &Terrain) -> BTreeSet<(At, At)> {
        let pairs = self
            .0
            .keys()
            .flat_map(|&(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
        let mut trial = self.clone();
        let has_jokers = self.0.values().flatten().any(|gem| gem.color.is_none());
        let mut makes_run = |a, b| {
            trial.swap(a, b);
            let in_run = |(x, y): At, color: Color| {
                let reach = |dx, dy| {
                    let fits = |n: &i32| trial.fits((x + n * dx, y + n * dy), color);
                    (1..).take_while(fits).count()
                };
                trial.fits((x, y), color)
                    && (reach(1, 0) + reach(-1, 0) >= 2 || reach(0, 1) + reach(0, -1) >= 2)
            };
            let is_swapped = |it: &Color| [a, b].iter().any(|&cell| trial.fits(cell, *it));
            let mut colors = Color::ALL.into_iter().filter(is_swapped);
            let run = colors.any(|it| in_run(a, it) || in_run(b, it))
                && (!has_jokers || !trial.matches().is_empty());
            trial.swap(a, b);
            run
        };
        pairs
            .filter(|&(a, b)| {
                self.gem(a).is_some()
                    && self.gem(b).is_some()
                    && !terrain.walls.contains(&(a, b))
                    && (self.two_bombs(a, b) || makes_run(a, b))
            })
            .collect()
    }

    fn column(&self, x: i32) -> Vec<At> {
        self.0
            .keys()
            .copied()
            .filter(|cell| cell.0 == x)
            .rev()
            .collect()
    }

    /// Moves gems one step at a time, and lets `refills` in, until nothing can move.
    fn fall(&mut self, terrain: &Terrain, mut refills: Option<&mut Refills>) {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (&from, &to) in terrain.next.iter().rev() {
                if self.gem(from).is_some() && self.gem(to).is_none() {
                    self.swap(from, to);
                    has_moved = true;
                }
            }
            for &cell in &terrain.spawners {
                if let Some(refills) = refills.as_mut().filter(|_| self.gem(cell).is_none()) {
                    let color = refills.get_mut(&cell).and_then(Vec::pop);
                    let color = color.expect("the core refilled here too");
                    self.0.insert(cell, Some(Gem { color, bomb: false }));
                    has_moved = true;
                }
            }
        }
    }

    fn run_belts(&mut self, terrain: &Terrain) {
        for belt in &terrain.belts {
            belt[1..].iter().for_each(|&cell| self.swap(belt[0], cell));
        }
    }

    /// The cells of a match where its special may appear. Only the core's way of breaking ties
    /// could tell between them.
    fn homes(&self, runs: &[Vec<At>], swapped: &[At], terrain: &Terrain) -> Vec<At> {
        let cells: Vec<At> = runs.iter().flatten().copied().collect();
        let crosses = |cell: &At| runs.iter().filter(|run| run.contains(cell)).count() > 1;
        let length = runs[0].len();
        if cells.iter().any(|&cell| self.color(cell).is_none()) {
            cells
        } else if let Some(&cell) = swapped.iter().find(|cell| cells.contains(cell)) {
            vec![cell]
        } else if runs.len() > 1 {
            cells.into_iter().filter(crosses).collect()
        } else if terrain.is_upright {
            vec![runs[0][length / 2]]
        } else {
            vec![runs[0][length / 2], runs[0][(length - 1) / 2]]
        }
    }

    /// Clears `hit` and every match, and gives the number of gems that went.
    fn wave(&mut self, mut hit: Cells, swapped: &[At], terrain: &Terrain, events: &[Event]) -> i64 {
        let mut bombs = BTreeMap::new();
        for (color, runs) in self.matches() {
            let cells: Cells = runs.iter().flatten().copied().collect();
            let is_made = |home: &At| {
                let is_it = |event: &Event| matches!(event, Event::Created { cell, piece } if at(*cell) == *home && piece.color == Some(color));
                events.iter().any(is_it)
            };
            if cells.len() >= 4 {
                let home = self
                    .homes(&runs, swapped, terrain)
                    .into_iter()
                    .find(is_made);
                let color = Some(color);
                bombs.insert(
                    home.expect("the core made a bomb here"),
                    Some(Gem { color, bomb: true }),
                );
            }
            hit.extend(cells);
        }
        let mut waiting: Vec<At> = hit.iter().copied().collect();
        while let Some((x, y)) = waiting.pop() {
            if self.gem((x, y)).is_some_and(|gem| gem.bomb) {
                let around = (0..9).map(|n| (x - 1 + n % 3, y - 1 + n / 3));
                waiting.extend(around.filter(|&cell| self.gem(cell).is_some() && hit.insert(cell)));
            }
        }
        self.0.extend(hit.iter().map(|&cell| (cell, None)));
        self.0.extend(bombs);
        hit.len() as i64
    }

    /// Plays a swap and returns its score.
    fn play_swap(&mut self, [a, b]: [At; 2], setup: &Setup, events: &[Event]) -> i64 {
        let (terrain, mut refills) = (Terrain::of(setup), refills(events));
        let mut hit: Cells = [a, b]
            .into_iter()
            .filter(|_| self.two_bombs(a, b))
            .collect();
        self.swap(a, b);
        let mut waves = events
            .split(|event| matches!(event, Event::Wave { .. }))
            .skip(1);
        let (mut score, mut combo) = (0, 0);
        for is_after_belts in [false, true] {
            if is_after_belts {
                self.run_belts(&terrain);
            }
            loop {
                if !hit.is_empty() || !self.matches().is_empty() {
                    combo += 1;
                    let swapped = if combo == 1 { &[a, b][..] } else { &[] };
                    let events = waves.next().expect("the core has a wave here too");
                    score += combo * self.wave(std::mem::take(&mut hit), swapped, &terrain, events);
                }
                self.fall(&terrain, setup.refill.then_some(&mut refills));
                if self.matches().is_empty() {
                    break;
                }
            }
        }
        assert!(waves.next().is_none() && refills.values().all(Vec::is_empty));
        score
    }

    fn group(&self, start: At) -> Cells {
        let (mut group, mut waiting) = (Cells::new(), vec![start]);
        while let Some((x, y)) = waiting.pop() {
            if self.color((x, y)).is_some()
                && self.color((x, y)) == self.color(start)
                && group.insert((x, y))
            {
                waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        group
    }

    fn play_tap(&mut self, cell: At, terrain: &Terrain) -> i64 {
        let group = self.group(cell);
        self.0.extend(group.iter().map(|&cell| (cell, None)));
        self.fall(terrain, None);
        let standing: Vec<i32> = (0..16)
            .filter(|&x| self.column(x).iter().any(|&cell| self.gem(cell).is_some()))
            .collect();
        let old = self.clone();
        for (&(x, y), gem) in &mut self.0 {
            *gem = standing
                .get(x as usize)
                .and_then(|&from| old.gem((from, y)));
        }
        group.len() as i64
    }
}

/// Plays `games` random games of the levels that `level` gives, and says how many moves that was.
fn compare_match_3(games: u64, rules: &Toy, level: fn(&mut Rng) -> Option<Setup>) -> usize {
    let mut rng = Rng::new(1);
    let mut checked = 0;
    for seed in 0..games {
        let Some(mut setup) = level(&mut rng) else {
            continue;
        };
        (setup.shuffle, setup.colors) = (false, setup.colors.map(|colors| colors.max(4)));
        let Ok(mut game) = try_start(&setup, rules.clone(), seed) else {
            continue;
        };
        let terrain = Terrain::of(&setup);
        let mut model = Model::of(&game);
        let mut score = 0;
        for _ in 0..12 {
            let listed: BTreeSet<_> = game
                .state()
                .legal_moves()
                .iter()
                .map(|made| (at(made.first()), at(made.last())))
                .collect();
            assert_eq!(listed, model.legal_swaps(&terrain), "{game:?}");
            let Some(made) = random_move(&game, &mut rng) else {
                break;
            };
            let made = if rng.below(2) == 0 {
                Move::drag(made.last(), made.first())
            } else {
                made
            };
            let events = game.play(&made).unwrap();
            score += model.play_swap([made.first(), made.last()].map(at), &setup, &events);
            assert_eq!(
                (Model::of(&game), game.state().score()),
                (model.clone(), score),
                "seed {seed}, {made} in {setup:?}"
            );
            checked += 1;
        }
    }
    checked
}

#[test]
fn match_3_agrees_with_the_model() {
    let level = |rng: &mut Rng| Some(random_level("swap", &["#", "#", "?:bomb"], rng));
    let checked = compare_match_3(150, &Toy::default(), level);
    assert!(checked > 1000, "only {checked} moves");
}

#[test]
fn flows_pipes_portals_walls_belts_and_jokers_agree_with_the_model() {
    // The model breaks no ties, so it has neither diagonal slides nor flows that meet.
    let level = |rng: &mut Rng| {
        let mut setup = random_level("swap", &["#", "=", "joker", "?:bomb"], rng);
        let rows = setup.board.as_mut()?;
        rows.truncate(7);
        rows.iter_mut().for_each(|row| row.truncate(8));
        add_terrain(&mut setup, rng);
        (setup.diagonals, setup.colors) = (false, setup.colors.map(|colors| colors.max(5)));
        (!Terrain::of(&setup).has_junction()).then_some(setup)
    };
    let rules = Toy {
        elements: true,
        ..Toy::default()
    };
    let checked = compare_match_3(250, &rules, level);
    assert!(checked > 600, "only {checked} moves");
}

#[test]
fn collapse_agrees_with_the_model() {
    let mut rng = Rng::new(2);
    for seed in 0..60 {
        let mut game = try_start(
            &random_level("collapse", &["?"], &mut rng),
            Toy::default(),
            seed,
        )
        .unwrap();
        let mut model = Model::of(&game);
        let mut score = 0;
        loop {
            let groups: BTreeSet<Cells> = model
                .0
                .keys()
                .map(|&cell| model.group(cell))
                .filter(|group| group.len() > 1)
                .collect();
            let listed: Vec<_> = game
                .state()
                .legal_moves()
                .iter()
                .map(|made| model.group(at(made.first())))
                .collect();
            assert_eq!(listed, Vec::from_iter(groups));
            let Some(group) = listed.get(rng.below(listed.len())) else {
                break;
            };
            let &(x, y) = group.iter().nth(rng.below(group.len())).unwrap();
            game.play(&Move::tap(Cell::at(x, y).unwrap())).unwrap();
            score += model.play_tap((x, y), &Terrain::of(game.setup()));
            assert_eq!(
                (Model::of(&game), game.state().score()),
                (model.clone(), score)
            );
        }
        assert_eq!(game.state().status(), Status::Finished);
    }
}
