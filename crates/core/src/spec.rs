//! A level that has been checked: all that stays the same through a game.

use std::sync::Arc;

use crate::{
    Answers, Board, Catalog, Cell, CellSet, Color, Defaults, Fault, Kind, LayerKind, LayerType,
    MAX_SIDE, Piece, PieceType, Place, Setup, Terrain, Token, Trigger,
    boosters::read_boosters,
    lanes::Lanes,
    spawning::{LevelColors, LevelSpawns, SpawnTable},
    tutorial::check_steps,
};

#[derive(Debug)]
pub(crate) struct Spec {
    pub(crate) setup: Setup,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) colors: LevelColors,
    /// The board as written, with the cells in `open` still without a colour.
    pub(crate) board: Board,
    pub(crate) open: CellSet,
    pub(crate) terrain: Terrain,
    pub(crate) lanes: Lanes,
    /// One bit for each colour that a deal may use.
    pub(crate) palette: u8,
    /// The rules' spawn table.
    pub(crate) spawns: SpawnTable,
    pub(crate) level_spawns: LevelSpawns,
    /// For each of the catalog's actions that is a booster, its uses and the key that counts them.
    pub(crate) boosters: Vec<Option<(u32, Arc<str>)>>,
    pub(crate) features: Features,
    pub(crate) kinds: KindsByTrait,
}

/// The kinds that have each of the traits which every move asks about.
#[derive(Debug)]
pub(crate) struct KindsByTrait {
    pub(crate) special: Vec<Kind>,
    pub(crate) wild: Vec<Kind>,
    pub(crate) immovable: Vec<Kind>,
    pub(crate) fixed: Vec<Kind>,
    pub(crate) exiting: Vec<Kind>,
    pub(crate) holding: Vec<LayerKind>,
}

impl KindsByTrait {
    fn of(catalog: &Catalog) -> Self {
        let pieces = |test: fn(&PieceType) -> bool| {
            let passing = catalog.pieces().filter(|(_, of)| test(of));
            passing.map(|(kind, _)| kind).collect()
        };
        let holding = catalog.layers().filter(|(_, of)| of.holds);
        Self {
            special: pieces(|of| of.special),
            wild: pieces(|of| of.wild),
            immovable: pieces(|of| !of.movable),
            fixed: pieces(|of| !of.falls),
            exiting: pieces(|of| of.exits),
            holding: holding.map(|(kind, _)| kind).collect(),
        }
    }
}

/// Which parts of the engine the rules make use of. A wave skips the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Features {
    /// Plain gems have hooks or traits, so that they need a look one by one too.
    pub(crate) gems_have_traits: bool,
    pub(crate) fixed: bool,
    pub(crate) near: bool,
    pub(crate) exits: bool,
    pub(crate) after_move: bool,
    /// A kind of piece or of layer covers several cells.
    pub(crate) big: bool,
    pub(crate) jokers: bool,
    /// A hook, or a big piece, may need to know which cells made each match.
    pub(crate) notes_matches: bool,
    /// Refills are plain gems, which enter at the top of every lane.
    pub(crate) plain_refills: bool,
    pub(crate) answers: Answers,
}

impl Features {
    fn of(catalog: &Catalog, setup: &Setup, plain_refills: bool) -> Self {
        let pieces = || catalog.pieces().map(|(_, of)| of);
        let layers = || catalog.layers().map(|(_, of)| of);
        let hooked = |trigger| {
            pieces().any(|of| of.triggers.contains(trigger))
                || layers().any(|of| of.triggers.contains(trigger))
        };
        let gem = catalog.piece(Kind::GEM);
        let big = pieces().any(PieceType::is_big) || layers().any(LayerType::is_big);
        Self {
            gems_have_traits: *gem
                != PieceType {
                    look: gem.look.clone(),
                    ..PieceType::new("gem")
                },
            fixed: pieces().any(|of| !of.falls) || layers().any(|of| of.holds),
            near: pieces().any(|of| of.brittle)
                || layers().any(|of| of.brittle)
                || hooked(Trigger::Near),
            exits: pieces().any(|of| of.exits),
            after_move: hooked(Trigger::AfterMove),
            big,
            jokers: pieces().any(|of| of.joker),
            notes_matches: big
                || [Trigger::Match, Trigger::Near, Trigger::Hit, Trigger::Clear]
                    .into_iter()
                    .any(hooked),
            plain_refills,
            answers: Answers {
                scene: catalog.answers.scene || !setup.tutorial.is_empty(),
                ..catalog.answers
            },
        }
    }
}

impl Spec {
    /// Checks `setup`, and adds all of its faults to `faults`. Unless the board has no shape, it
    /// still gives the level without its faulty parts, in which to look for more.
    pub(crate) fn new(
        setup: &Setup,
        catalog: Arc<Catalog>,
        defaults: &Defaults,
        faults: &mut Vec<Fault>,
    ) -> Option<Self> {
        faults.extend(check_numbers(setup));
        let count = setup
            .colors
            .map_or(defaults.colors, |colors| colors.clamp(2, 8) as u8);
        let chosen = setup
            .chosen_colors
            .iter()
            .fold(0u8, |mask, color| mask | 1 << color.index());
        let colors = if chosen.count_ones() < 2 {
            u8::MAX >> (8 - count.clamp(1, 8))
        } else {
            chosen
        };
        let board = read_board(setup, &catalog, defaults, faults)?;
        faults.extend(catalog.check_areas(&board));
        let terrain = Terrain::new(&board, setup, faults);
        let lanes = Lanes::new(&board, setup, &terrain, faults);
        let level_spawns = LevelSpawns::new(&setup.spawns, &catalog, lanes.spawners, faults);
        faults.extend(check_steps(setup, &board));
        let undealt = |&cell: &Cell| {
            board
                .piece(cell)
                .is_some_and(|piece| catalog.piece(piece.kind).colored)
        };
        let spawns = SpawnTable::of(&catalog.spawns);
        let gem = catalog.piece(Kind::GEM);
        let plain_refills = lanes.are_fed_from_tops
            && gem.falls
            && gem.colored
            && !catalog.chooses_spawns
            && spawns.0.is_empty()
            && level_spawns.is_empty();
        Some(Self {
            setup: setup.clone(),
            colors: LevelColors::of(colors),
            boosters: read_boosters(setup, &catalog, faults),
            open: (board.occupied() - board.colored())
                .iter()
                .filter(undealt)
                .collect(),
            palette: palette(&catalog, &spawns.0, colors),
            features: Features::of(&catalog, setup, plain_refills),
            kinds: KindsByTrait::of(&catalog),
            terrain,
            level_spawns,
            board,
            lanes,
            spawns,
            catalog,
        })
    }
}

/// The colours that spawn, or the level's if that leaves too few to deal from.
fn palette(catalog: &Catalog, spawns: &[(Piece, usize)], all: u8) -> u8 {
    let spawning = spawns
        .iter()
        .filter(|(piece, _)| catalog.piece(piece.kind).colored)
        .fold(0u8, |bits, (piece, _)| {
            bits | piece.color.map_or(all, |color: Color| 1 << color.index())
        });
    if spawning.count_ones() < 2 {
        all
    } else {
        spawning
    }
}

fn check_numbers(setup: &Setup) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut refuse = |key, message: String, help: &str| {
        faults.push(Fault::new(Place::Key(key), message).with_help(help.to_owned()));
    };
    if let Some(colors) = setup.colors.filter(|colors| !(2..=8).contains(colors)) {
        refuse(
            "colors",
            format!("a level cannot have {colors} colours"),
            "use 2 to 8",
        );
    }
    let chosen = &setup.chosen_colors;
    if let Some((_, twice)) = chosen
        .iter()
        .enumerate()
        .find(|(at, color)| chosen[..*at].contains(color))
    {
        refuse(
            "colors",
            format!("`colors` names {twice} twice"),
            "name each colour once",
        );
    } else if chosen.len() == 1 {
        refuse(
            "colors",
            "a level cannot have 1 colour".to_owned(),
            "name 2 to 8",
        );
    }
    for (key, limit) in [("moves", setup.moves), ("time", setup.time)] {
        if limit == Some(0) {
            refuse(
                key,
                format!("`{key}` must be at least 1"),
                "leave it out for no limit",
            );
        }
    }
    if setup.stars.len() > 3 {
        refuse(
            "stars",
            format!("`stars` has {} thresholds", setup.stars.len()),
            "give one for each of up to three stars",
        );
    }
    faults
}

fn check_size(
    key: &'static str,
    (width, height): (usize, usize),
    faults: &mut Vec<Fault>,
) -> Option<(u8, u8)> {
    let sides = 2..=usize::from(MAX_SIDE);
    if sides.contains(&width) && sides.contains(&height) {
        return Some((width as u8, height as u8));
    }
    let fault = Fault::new(
        Place::Key(key),
        format!("a board cannot be {width} by {height}"),
    );
    faults.push(fault.with_help("use 2 to 16 columns and 2 to 16 rows".to_owned()));
    None
}

fn read_board(
    setup: &Setup,
    catalog: &Catalog,
    defaults: &Defaults,
    faults: &mut Vec<Fault>,
) -> Option<Board> {
    let size = setup
        .size
        .map(|(width, height)| check_size("size", (width as usize, height as usize), faults));
    let Some(rows) = &setup.board else {
        let (width, height) = size.unwrap_or(Some(defaults.size))?;
        let mut board = Board::new(width, height, CellSet::EMPTY);
        let fill = catalog.parse_token(defaults.fill.as_deref().unwrap_or("?"));
        let fill = fill.map_err(|fault| faults.push(fault)).ok()?;
        for cell in board.cells() {
            fill.write(&mut board, cell);
        }
        return Some(board);
    };
    let width = usual_width(rows, size.flatten());
    for (y, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.len() != width)
    {
        let fault = Fault::new(
            Place::Row(y),
            format!(
                "this row has {} cells, but the board is {width} wide",
                row.len()
            ),
        );
        faults.push(fault.with_help("give every row as many cells; `#` is no cell".to_owned()));
    }
    let (width, height) = check_size("board", (width, rows.len()), faults)?;
    if let Some(Some((columns, lines))) = size.filter(|&size| size != Some((width, height))) {
        let message =
            format!("`size` is {columns} by {lines}, but the board is {width} by {height}");
        faults.push(Fault::new(Place::Key("size"), message).with_help(format!(
            "write `size = [{width}, {height}]`, or leave it out"
        )));
    }
    let mut tokens: Vec<(Cell, Token)> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (cell, text) in (0..MAX_SIDE).map(|x| Cell::new(x, y as u8)).zip(row) {
            match catalog.parse_token(text) {
                Ok(token) => tokens.push((cell, token)),
                Err(fault) => faults.push(fault.at(Place::Cell(cell))),
            }
        }
    }
    let holes = tokens
        .iter()
        .filter(|(_, token)| token.hole)
        .map(|&(cell, _)| cell)
        .collect();
    let mut board = Board::new(width, height, holes);
    if board.cells().is_empty() {
        faults.push(
            Fault::new(Place::Key("board"), "the board has no cells")
                .with_help("write `?` for a random gem".to_owned()),
        );
    }
    for (cell, token) in tokens {
        token.write(&mut board, cell);
    }
    Some(board)
}

/// The width that `size` and a row agree on, or else the commonest, so that the odd row out
/// is the one reported.
fn usual_width(rows: &[Vec<String>], size: Option<(u8, u8)>) -> usize {
    let rows = &rows[..rows.len().min(64)];
    let count = |width: usize| rows.iter().filter(|row| row.len() == width).count();
    let given = size
        .map(|(width, _)| usize::from(width))
        .filter(|&width| count(width) > 0);
    given
        .or_else(|| {
            rows.iter()
                .rev()
                .map(Vec::len)
                .max_by_key(|&width| count(width))
        })
        .unwrap_or(0)
}
