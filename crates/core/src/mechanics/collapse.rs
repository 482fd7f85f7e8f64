//! PopStar and SameGame: tap a group, and the rest falls and closes up.

use smallvec::SmallVec;

use crate::{Cell, CellSet, Defaults, Fault, Gesture, Mechanic, Move, Moves, Rules, Table};

pub(crate) struct Collapse;

impl Mechanic for Collapse {
    fn name(&self) -> &str {
        "collapse"
    }

    fn gesture(&self) -> Gesture {
        Gesture::Tap
    }

    fn defaults(&self) -> Defaults {
        Defaults::new("popstar", 10)
    }

    fn help_line(&self) -> Option<&str> {
        Some("help.collapse")
    }

    fn level_template(&self) -> Option<&str> {
        Some(include_str!("templates/collapse.toml"))
    }

    fn ignored_keys(&self) -> &[&str] {
        &["image", "refill", "spawners", "spawns"]
    }

    fn list_moves(
        &self,
        table: &mut Table,
        _: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        moves.add_taps(
            table
                .board()
                .groups()
                .filter_map(|group| group.first())
                .collect(),
        );
        Ok(())
    }

    fn allows(&self, table: &mut Table, _: &mut dyn Rules, made: &Move) -> Result<bool, Fault> {
        Ok(table.board().group(made.first()).len() > 1)
    }

    fn refusal(&self, table: &Table, made: &Move) -> &'static str {
        match table.board().piece(made.first()) {
            None => "the cell is empty",
            Some(_) => "the tile touches no other of its colour",
        }
    }

    fn play(&self, table: &mut Table, _: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        table.spread_from(made.first());
        table.hit(table.board().group(made.first()));
        Ok(())
    }

    fn fall(&self, table: &mut Table, rules: &mut dyn Rules) -> Result<(), Fault> {
        table.fall(rules, false)?;
        close_columns(table);
        Ok(())
    }
}

/// Moves each column of the upright board left over the empty ones beside it. A column with a piece
/// that cannot move stays, none passes a wall, and none enters a column that holes make too short.
fn close_columns(table: &mut Table) {
    let (terrain, board) = (table.terrain(), table.board());
    let frame = terrain.frame;
    let (cells, occupied) = (
        frame.upright_set(board.cells()),
        frame.upright_set(board.occupied()),
    );
    let mut heights: [u32; 16] =
        std::array::from_fn(|x| occupied.column_bits(x as u8).count_ones());
    if !heights.windows(2).any(|pair| pair[0] == 0 && pair[1] > 0) {
        return;
    }
    let (width, height) = frame.size();
    let stuck = frame
        .upright_set((board.occupied() - table.movable()) | table.pieces_where(|of| !of.falls));
    let has_wall_on_right = |x: u8| {
        let at = |x, y| frame.real(Cell::new(x, y));
        terrain.has_walls() && (0..height).any(|y| terrain.has_wall(at(x, y), at(x + 1, y)))
    };
    let column = |set: CellSet, x| set & CellSet::in_column(x, u16::MAX);
    let mut moves: SmallVec<[(Cell, Cell); 256]> = SmallVec::new();
    for x in (1..width).filter(|&x| stuck.column_bits(x) == 0) {
        let height = heights[usize::from(x)];
        let open = |&to: &u8| {
            heights[usize::from(to)] == 0
                && cells.column_bits(to).count_ones() >= height
                && !has_wall_on_right(to)
        };
        if let Some(to) = (0..x).rev().take_while(open).last() {
            let places = column(cells, to);
            let steps = column(occupied, x)
                .iter()
                .zip(places.iter().skip(places.len() - height as usize));
            moves.extend(steps.map(|(from, to)| (frame.real(from), frame.real(to))));
            heights.swap(x.into(), to.into());
        }
    }
    if !moves.is_empty() {
        table.rearrange(&moves);
    }
}
