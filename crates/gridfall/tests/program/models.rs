//! `boxes` and `merge` against plain models of their rules.

use std::collections::{BTreeSet, HashSet, VecDeque};

use gridfall_content::Data;
use gridfall_core::{Direction, Game, Move, Rng, Status};

/// A game of a level that has only a mode and, if there are `rows`, a board.
fn deal(mode: &str, rows: &[String], seed: u64) -> Game {
    let mut text = format!("mode = '{mode}'\n");
    if !rows.is_empty() {
        text += &format!("board = '''\n{}\n'''", rows.join("\n"));
    }
    let level = Data::stock().level_from_text("model.toml", &text);
    (level.and_then(|level| level.game(seed))).unwrap_or_else(|faults| panic!("{faults}"))
}

fn rows(game: &Game) -> Vec<String> {
    game.catalog().rows(game.state().board())
}

fn legal(game: &Game) -> HashSet<Direction> {
    let moves = game.state().legal_moves().iter();
    moves.filter_map(|made| made.direction()).collect()
}

type Point = (i32, i32);

fn next_to((x, y): Point, way: Direction) -> Point {
    match way {
        Direction::Left => (x - 1, y),
        Direction::Right => (x + 1, y),
        Direction::Up => (x, y - 1),
        Direction::Down => (x, y + 1),
    }
}

/// What never changes in a puzzle of boxes.
#[derive(Default)]
struct Room {
    size: Point,
    floor: BTreeSet<Point>,
    spots: BTreeSet<Point>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Pieces {
    keeper: Point,
    boxes: BTreeSet<Point>,
}

impl Room {
    /// `#` is a wall, `@` the keeper, `$` a box, `.` a spot, and `*` a box on one. `/` ends a row.
    fn read(text: &str) -> (Self, Pieces) {
        let (mut room, mut pieces) = (Self::default(), Pieces::default());
        for (y, row) in (0..).zip(text.split('/')) {
            for (x, sign) in (0..).zip(row.chars()) {
                room.size = (x + 1, y + 1);
                room.floor.extend((sign != '#').then_some((x, y)));
                room.spots.extend(".*".contains(sign).then_some((x, y)));
                pieces.boxes.extend("$*".contains(sign).then_some((x, y)));
                if sign == '@' {
                    pieces.keeper = (x, y);
                }
            }
        }
        (room, pieces)
    }

    fn rows(&self, pieces: &Pieces) -> Vec<String> {
        let token = |at| {
            let piece = match at {
                _ if at == pieces.keeper => "keeper",
                _ if pieces.boxes.contains(&at) => "box",
                _ if self.floor.contains(&at) => ".",
                _ => "wall",
            };
            piece.to_owned()
                + if self.spots.contains(&at) {
                    "+spot"
                } else {
                    ""
                }
        };
        let row = |y| (0..self.size.0).map(|x| token((x, y))).collect::<Vec<_>>();
        (0..self.size.1).map(|y| row(y).join(" ")).collect()
    }

    fn step(&self, pieces: &Pieces, way: Direction) -> Option<Pieces> {
        let (keeper, mut boxes) = (next_to(pieces.keeper, way), pieces.boxes.clone());
        let beyond = next_to(keeper, way);
        let is_stuck =
            boxes.remove(&keeper) && !(self.floor.contains(&beyond) && boxes.insert(beyond));
        (self.floor.contains(&keeper) && !is_stuck).then_some(Pieces { keeper, boxes })
    }

    fn shortest_win(&self, start: &Pieces) -> Vec<Direction> {
        let mut queue = VecDeque::from([(start.clone(), Vec::new())]);
        let mut seen = HashSet::new();
        loop {
            let (pieces, line) = queue.pop_front().expect("the puzzle can be won");
            if pieces.boxes.is_subset(&self.spots) {
                return line;
            }
            for way in Direction::ALL {
                let next = self
                    .step(&pieces, way)
                    .filter(|next| seen.insert(next.clone()));
                queue.extend(next.map(|next| (next, [&line[..], &[way]].concat())));
            }
        }
    }

    /// Tries `ways` in both the model and the game, and says whether they won.
    fn compare(&self, mut pieces: Pieces, ways: impl IntoIterator<Item = Direction>) -> bool {
        let (mut game, mut steps) = (deal("boxes", &self.rows(&pieces), 0), 0);
        for way in ways {
            let open = Direction::ALL
                .into_iter()
                .filter(|&way| self.step(&pieces, way).is_some());
            assert_eq!(legal(&game), open.collect(), "{game:?}");
            let next = self.step(&pieces, way);
            assert_eq!(game.play(&Move::toward(way)).is_ok(), next.is_some());
            steps += u32::from(next.is_some());
            pieces = next.unwrap_or(pieces);
            assert_eq!(
                (rows(&game), game.state().moves_used()),
                (self.rows(&pieces), steps)
            );
            let won = pieces.boxes.is_subset(&self.spots);
            assert_eq!(game.state().status() == Status::Won, won, "{game:?}");
            if won {
                return true;
            }
        }
        false
    }
}

#[test]
fn boxes_plays_as_its_model() {
    // Boxes in a row, a box that starts on its spot, a spare spot, and a room without walls.
    let puzzles = [
        "#######/#-----#/#@$$-.#/#---.-#/#######",
        "######/#--.-#/#-*$-#/#-@#.#/######",
        "-----/-$@--/--#$./.----",
    ];
    let mut rng = Rng::new(5);
    for (room, start) in puzzles.map(Room::read) {
        assert!(room.compare(start.clone(), room.shortest_win(&start)));
        for _ in 0..3 {
            room.compare(start.clone(), (0..60).map(|_| Direction::ALL[rng.below(4)]));
        }
    }
}

#[test]
#[ignore = "needs GRIDFALL_SHARED_DATA"]
fn shared_boxoban_puzzles_are_won_in_their_fewest_steps() {
    let folder = std::path::PathBuf::from(std::env::var_os("GRIDFALL_SHARED_DATA").unwrap());
    let puzzles = std::fs::read_to_string(folder.join("boxoban.txt")).unwrap();
    // The model searches every position, so it gets the smallest rooms.
    let small = puzzles
        .lines()
        .filter(|line| line.matches('-').count() <= 11);
    assert!(small.clone().count() >= 12);
    for line in small.take(12) {
        let fields: Vec<_> = line.split(' ').collect();
        let (room, start) = Room::read(fields[2]);
        let win = room.shortest_win(&start);
        assert_eq!(win.len().to_string(), fields[1]);
        assert!(room.compare(start, win), "{line}");
    }
}

/// Rows of powers, with 0 for an empty cell.
type Grid = Vec<Vec<u32>>;

fn grid(game: &Game) -> Grid {
    let power = |token: &str| match token {
        "." => 0,
        "block" => 1,
        _ => token.strip_prefix("block:").unwrap().parse().unwrap(),
    };
    let row = |row: &String| row.split(' ').map(power).collect();
    rows(game).iter().map(row).collect()
}

/// The grid after a swipe, before the new block, and the points.
fn swipe(grid: &Grid, way: Direction) -> (Grid, i64) {
    let (width, height) = (grid[0].len(), grid.len());
    let is_across = matches!(way, Direction::Left | Direction::Right);
    let (mut after, mut points) = (vec![vec![0; width]; height], 0);
    for line in 0..if is_across { height } else { width } {
        let mut cells: Vec<_> = match is_across {
            true => (0..width).map(|x| (x, line)).collect(),
            false => (0..height).map(|y| (line, y)).collect(),
        };
        if matches!(way, Direction::Right | Direction::Down) {
            cells.reverse();
        }
        let powers = cells.iter().map(|&(x, y)| grid[y][x]);
        let mut blocks = powers.filter(|&power| power > 0).peekable();
        for &(x, y) in &cells {
            let Some(mut power) = blocks.next() else {
                break;
            };
            if blocks.next_if_eq(&power).is_some() {
                power += 1;
                points += 1 << power;
            }
            after[y][x] = power;
        }
    }
    (after, points)
}

#[test]
fn merge_plays_as_its_model() {
    let written = [
        "block:1 block:1 block:1 block:1 .",
        "block:2 block:1 block:1 . block:2",
        "block:2 block:9 block:9 block:9 .",
    ]
    .map(String::from);
    let mut spawned = [0; 3];
    for (seed, board) in (0..).zip([&[][..], &[], &written, &written, &written]) {
        let (mut game, mut rng, mut score) = (deal("merge", board, seed), Rng::new(seed), 0);
        let blocks = game.state().board().occupied().len();
        let expected = if board.is_empty() { (4, 2) } else { (5, 12) };
        assert_eq!((grid(&game)[0].len(), blocks), expected);
        loop {
            let before = grid(&game);
            let open = Direction::ALL
                .into_iter()
                .filter(|&way| swipe(&before, way).0 != before);
            assert_eq!(legal(&game), open.collect(), "{game:?}");
            if legal(&game).is_empty() {
                break;
            }
            let way = Direction::ALL[rng.below(4)];
            let (slid, points) = swipe(&before, way);
            assert_eq!(game.play(&Move::toward(way)).is_ok(), slid != before);
            score += points;
            assert_eq!(game.state().score(), score);
            let pairs = slid.concat().into_iter().zip(grid(&game).concat());
            match pairs
                .filter(|(model, real)| model != real)
                .collect::<Vec<_>>()[..]
            {
                [] if slid == before => {}
                [(0, power @ (1 | 2))] if slid != before => spawned[power as usize] += 1,
                _ => panic!("{way:?} from {before:?} gave {game:?}"),
            }
        }
        assert_eq!(game.state().status(), Status::Finished);
    }
    let fours = f64::from(spawned[2]) / f64::from(spawned[1] + spawned[2]);
    assert!((0.05..0.16).contains(&fours), "{spawned:?}");
}
