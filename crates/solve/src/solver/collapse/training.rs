//! Trains the network by playing random boards under random scoring.
//!
//! Each game is a very narrow beam search, and each position on its line is taught the points that
//! followed, blended with the network's later guesses (TD(λ)). To write `weights.txt` afresh:
//!
//! ```sh
//! cargo test --release -p gridfall-solve --lib -- --ignored train_collapse_weights
//! ```

use super::super::split_mix::SplitMix;
use super::beam::Beam;
use super::mask::{Floats, Mask, MaskJob, run_fastest};
use super::measures::{Measures, measure, sum};
use super::position::{COLORS, Counts, Position, Spot, TileMasks};
use super::scoring::{Scoring, SearchHost};
use super::value::*;

/// How training goes for a while.
struct TrainingPhase {
    games: usize,
    width: usize,
    /// How far a position looks to the real outcome rather than to the next guess.
    lambda: f32,
    /// The step size at the start; it falls to nothing.
    rate: f32,
}

/// A random board with scores that grow as the square of a group's size.
pub(super) struct Exercise {
    pub(super) position: Position,
    pub(super) scoring: Scoring,
    pub(super) width: usize,
}

impl Exercise {
    pub(super) fn random(rng: &mut SplitMix, width: usize) -> Self {
        let (columns, rows, colors) = match rng.below(8) {
            0 => (6 + rng.below(11), 6 + rng.below(11), 3 + rng.below(5)),
            1 => (10, 10, 5),
            _ => (15, 15, 5),
        };
        let mut position = Position::default();
        for index in 0..columns * rows {
            position.put(Spot::new(index / rows, index % rows), rng.below(colors));
        }
        let (counts, free) = (position.counts(), rng.below(3) as i64);
        let points = |size: i64| (size - free) * (size - free);
        let group = counts.map(|count| (0..=i64::from(count)).map(points).collect());
        let typical = points((columns * rows / colors) as i64) as f32;
        let clearing = (typical * rng.between(0.2, 1.0)).round();
        Self {
            position,
            scoring: Scoring::new(group, clearing),
            width,
        }
    }
}

impl SearchHost for &Exercise {
    fn ending(&mut self, _: &Position, _: Spot, left: &Counts) -> i64 {
        if *left == [0; COLORS] {
            self.scoring.clearing as i64
        } else {
            0
        }
    }

    fn proceed(&mut self, _: u64) -> bool {
        true
    }
}

#[derive(Clone)]
struct TrainingSample {
    measures: Measures,
    counts: Counts,
    stakes: PointsLeft,
    target: f32,
}

/// Plays one exercise, and gives a lesson for each position on its line.
struct ExerciseGame<'a> {
    exercise: &'a Exercise,
    network: &'a Network,
    lambda: f32,
}

impl MaskJob for ExerciseGame<'_> {
    type Output = Vec<TrainingSample>;

    #[inline(always)]
    fn run<M: Mask>(self) -> Vec<TrainingSample> {
        let Exercise {
            position,
            scoring,
            width,
        } = self.exercise;
        let valuer = Valuer::new(self.network, scoring, &position.counts());
        let mut host = self.exercise;
        let beam = Beam::new(position, scoring, self.network, *width, &mut host);
        let Some(line) = beam.run::<M>().best else {
            return Vec::new();
        };
        let mut tiles = TileMasks::<M>::load(position);
        let (mut lessons, mut ending) = (Vec::new(), line.points);
        for &spot in &line.taps {
            let (links, counts) = (tiles.links(), tiles.counts(valuer.colors()));
            let group = links.group_at(spot);
            let points = scoring.group[tiles.store().color(spot)][group.count() as usize];
            let measures = measure(&tiles, &links, &counts, valuer.colors());
            let stakes = valuer.stakes(&counts);
            lessons.push(TrainingSample {
                measures,
                counts,
                stakes,
                target: points as f32,
            });
            ending -= points;
            tiles = tiles.after(group);
        }
        let mut later = ending as f32;
        for lesson in lessons.iter_mut().rev() {
            lesson.target += later;
            let TrainingSample {
                measures,
                stakes,
                counts,
                target,
            } = lesson;
            let guess = self
                .network
                .run::<M::Floats>(measures, stakes, counts)
                .value;
            later = guess + self.lambda * (*target - guess);
        }
        lessons
    }
}

/// The gradient of the squared error over some lessons.
struct Gradient<'a> {
    network: &'a Network,
    lessons: &'a [TrainingSample],
}

impl MaskJob for Gradient<'_> {
    type Output = [UnitValues; ROWS];

    #[inline(always)]
    fn run<M: Mask>(self) -> [UnitValues; ROWS] {
        let network = self.network;
        let mut gradient = [[0.0; UNITS]; ROWS];
        for TrainingSample {
            measures,
            counts,
            stakes,
            target,
        } in self.lessons
        {
            let activity = network.run::<M::Floats>(measures, stakes, counts);
            let potential = sum(&stakes.potential);
            let scale = potential / 4.0 + stakes.clearing + 1.0;
            let error = ((activity.value - target) / scale).clamp(-1.0, 1.0) / scale;
            add(&mut gradient[OWN_SHARE], activity.weighted, error);
            add(
                &mut gradient[COMMON_SHARE],
                activity.second,
                error * potential,
            );
            add(
                &mut gradient[CLEARING_SHARE],
                activity.second,
                error * stakes.clearing,
            );

            let at_second = Units::zero().plus(network.worth(stakes), error);
            let at_second = where_active(at_second, activity.second);
            add(&mut gradient[POOL_BIAS], at_second, 1.0);
            let mut at_pool = [0.0; UNITS];
            for (unit, pooled) in activity.pooled.row().into_iter().enumerate() {
                add(&mut gradient[FROM_POOL + unit], at_second, pooled);
                at_pool[unit] = sum(&at_second.products(network.row(FROM_POOL + unit)).lanes());
            }

            let shared = network.shared::<M::Floats>(measures);
            let mut at_shared = Units::zero();
            for color in (0..COLORS).filter(|&color| counts[color] > 0) {
                let own = error * stakes.potential[color];
                let at_first = Units::load(&at_pool).plus(network.row(OWN_SHARE), own);
                let at_first = where_active(at_first, network.first_layer(measures, shared, color));
                at_shared = at_shared.plus(at_first, 1.0);
                for (index, measure) in measures.by_color.iter().enumerate() {
                    add(&mut gradient[FROM_COLOR + index], at_first, measure[color]);
                }
            }
            for (index, &measure) in measures.board.iter().enumerate() {
                add(&mut gradient[FROM_BOARD + index], at_shared, measure);
            }
        }
        gradient
    }
}

#[inline(always)]
fn add<F: Floats>(row: &mut UnitValues, units: Units<F>, scale: f32) {
    *row = Units::load(row).plus(units, scale).row();
}

/// A silent unit passes on a trickle, so that it can come back to life.
#[inline(always)]
fn where_active<F: Floats>(slopes: Units<F>, activity: Units<F>) -> Units<F> {
    let mut slopes = slopes.row();
    for (slope, activity) in slopes.iter_mut().zip(activity.row()) {
        *slope *= if activity > 0.0 { 1.0 } else { 0.01 };
    }
    Units::load(&slopes)
}

fn untrained(rng: &mut SplitMix) -> Network {
    Network(std::array::from_fn(|row| {
        let spread = if row < FROM_POOL {
            0.3
        } else if row < OWN_SHARE {
            0.1
        } else {
            0.02
        };
        std::array::from_fn(|_| rng.between(-0.8 * spread, spread))
    }))
}

/// Improves the network with Adam, on lessons drawn from its latest games.
fn train(network: &mut Network, stage: &TrainingPhase, rng: &mut SplitMix) {
    const REMEMBERED: usize = 60_000;
    const BATCH: usize = 64;
    const STEPS_A_GAME: usize = 4;
    let mut memory: Vec<TrainingSample> = Vec::new();
    let mut moments = [[(0f32, 1e-3f32); UNITS]; ROWS];
    for game in 0..stage.games {
        let exercise = Exercise::random(rng, stage.width);
        for lesson in run_fastest(ExerciseGame {
            exercise: &exercise,
            network,
            lambda: stage.lambda,
        }) {
            match memory.get_mut(rng.below(REMEMBERED)) {
                Some(old) => *old = lesson,
                None => memory.push(lesson),
            }
        }
        if memory.len() < REMEMBERED / 10 {
            continue;
        }
        let rate = stage.rate * (1.0 - game as f32 / stage.games as f32);
        for _ in 0..STEPS_A_GAME {
            let lessons: Vec<_> = (0..BATCH)
                .map(|_| memory[rng.below(memory.len())].clone())
                .collect();
            let gradient = run_fastest(Gradient {
                network,
                lessons: &lessons,
            });
            let weights = network.0.as_flattened_mut().iter_mut();
            for ((weight, (mean, square)), slope) in weights
                .zip(moments.as_flattened_mut())
                .zip(gradient.as_flattened())
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.002 * (slope * slope + 1e-12 - *square);
                *weight -= rate * *mean / square.sqrt();
            }
        }
    }
}

pub(super) fn text(network: &Network) -> String {
    let mut text = String::from("# The rows of the network in value.rs, written by training.rs.\n");
    for row in &network.0 {
        text += &row.map(|weight| format!("{weight:.5}")).join(" ");
        text.push('\n');
    }
    text
}

#[test]
#[ignore = "takes a minute, and rewrites weights.txt"]
fn train_collapse_weights() {
    let mut rng = SplitMix::new(1);
    let mut network = untrained(&mut rng);
    for stage in [
        TrainingPhase {
            games: 10_000,
            width: 1,
            lambda: 0.7,
            rate: 0.003,
        },
        TrainingPhase {
            games: 5_000,
            width: 10,
            lambda: 1.0,
            rate: 0.002,
        },
    ] {
        train(&mut network, &stage, &mut rng);
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/solver/collapse/weights.txt"
    );
    std::fs::write(path, text(&network)).unwrap();
}
