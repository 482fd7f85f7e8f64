//! Dealing and shuffling: colouring cells so that no match stands and a move is left.

use crate::{Cell, CellSet, Color, Event, Fault, Mechanic, Place, Renewal, Rules, Side, Table};

const DEALS: usize = 1000;
const SHUFFLES: usize = 300;

/// For each mask of colours, how many it has and which they are.
static COLORS_IN_MASK: [(u8, [Color; 8]); 256] = {
    let mut table = [(0, [Color::Red; 8]); 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (count, colors) = &mut table[index / 8];
        if (index / 8) >> (index % 8) & 1 == 1 {
            colors[*count as usize] = Color::ALL[index % 8];
            *count += 1;
        }
        index += 1;
    }
    table
};

impl Table {
    /// Colours the pieces in `cells` at random, and says whether it could. `bag`, if there is
    /// one, gives the number of pieces to get each colour.
    ///
    /// It takes the cells in turn, and gives each a colour that has not been tried there and, if
    /// `avoid_matches`, that completes no match. When a cell has no such colour it goes back one
    /// cell and tries another there. It gives up after about 16 steps for each cell, and some
    /// cells then have no colour.
    pub(crate) fn color_randomly(
        &mut self,
        cells: CellSet,
        mut bag: Option<[usize; 8]>,
        avoid_matches: bool,
    ) -> bool {
        let (spec, board, rng) = (&*self.spec, &mut self.state.board, &mut self.state.rng);
        let mut order = [Cell::default(); 256];
        let mut count = 0;
        for cell in cells {
            board.set_color(cell, None);
            order[count] = cell;
            count += 1;
        }
        let mut tried = [0u8; 257];
        let mut done = 0;
        for _ in 0..16 * count + 64 {
            let Some(&cell) = order[..count].get(done) else {
                return true;
            };
            let barred = tried[done]
                | if avoid_matches {
                    spec.matching_colors(board, cell)
                } else {
                    0
                };
            let color = match &bag {
                None => {
                    let (count, open) = &COLORS_IN_MASK[usize::from(spec.palette & !barred)];
                    (*count > 0).then(|| open[rng.below((*count).into()) % 8])
                }
                Some(bag) => {
                    let weight = |color: Color| {
                        if barred >> color.index() & 1 == 1 {
                            0
                        } else {
                            bag[color.index()]
                        }
                    };
                    let mut ticket = rng.below(Color::ALL.into_iter().map(weight).sum());
                    Color::ALL.into_iter().find(|&color| {
                        ticket
                            .checked_sub(weight(color))
                            .map(|rest| ticket = rest)
                            .is_none()
                    })
                }
            };
            if let Some(color) = color {
                board.set_color(cell, Some(color));
                tried[done] |= 1 << color.index();
                done += 1;
                tried[done] = 0;
                if let Some(bag) = &mut bag {
                    bag[color.index()] -= 1;
                }
            } else if done == 0 {
                return false;
            } else {
                done -= 1;
                if let (Some(bag), Some(color)) = (&mut bag, board.color(order[done])) {
                    bag[color.index()] += 1;
                }
                board.set_color(order[done], None);
            }
        }
        done == count
    }

    /// Shuffles or deals in the middle of a game, as the rules have asked.
    #[inline(never)]
    pub(crate) fn make_new(
        &mut self,
        renewal: Renewal,
        mechanic: &dyn Mechanic,
        rules: &mut dyn Rules,
    ) -> Result<(), Fault> {
        if renewal == Renewal::Shuffle {
            return self.shuffle(mechanic, rules).map(drop);
        }
        self.beat(0);
        let before = std::mem::replace(&mut self.state.board, self.spec.board.clone());
        let events = self.events.take();
        let dealt = mechanic.deal(self, rules, self.spec.open);
        self.events = events;
        for cell in before.cells() {
            let piece = self.board().piece(cell);
            if piece != before.piece(cell) {
                self.emit(|| Event::Changed { cell, piece });
            }
            for side in Side::ALL {
                if self
                    .board()
                    .layers(side, cell)
                    .ne(before.layers(side, cell))
                {
                    self.emit_layers(side, cell, before.layers(side, cell).count());
                }
            }
        }
        dealt
    }

    /// Gives random colours to the pieces in `open`, in the numbers that the rules ask for,
    /// until `mechanic` has a move and, if it finds matches, none stands. It gives up with a
    /// fault after 1000 tries.
    pub fn deal<M: Mechanic + ?Sized>(
        &mut self,
        mechanic: &M,
        rules: &mut dyn Rules,
        open: CellSet,
    ) -> Result<(), Fault> {
        let avoid_matches = mechanic.finds_matches();
        if avoid_matches && open != self.board().cells() {
            self.refuse_starting_match()?;
        }
        if open.is_empty() {
            return Ok(());
        }
        for _ in 0..DEALS {
            let bag = rules.deal_counts(self, open.len())?;
            if self.color_randomly(open, bag, avoid_matches) && self.find_moves(mechanic, rules)? {
                return Ok(());
            }
        }
        let key = if self.setup().board.is_some() {
            "board"
        } else {
            "size"
        };
        let wanted = if avoid_matches {
            "has a legal move and no match"
        } else {
            "has a legal move"
        };
        let fault = Fault::new(
            Place::Key(key),
            format!("this level cannot be dealt: none of {DEALS} deals {wanted}"),
        );
        Err(fault
            .with_help("make the board larger, or leave more cells to chance with `?`".to_owned()))
    }

    pub(crate) fn refuse_starting_match(&self) -> Result<(), Fault> {
        let matched = self.matched_on(self.board());
        let Some(first) = matched.first() else {
            return Ok(());
        };
        let message = format!("the board starts with a match, at {matched}");
        let help = "change one gem in each run, or write `?` for it".to_owned();
        Err(Fault::new(Place::Cell(first), message).with_help(help))
    }

    /// Moves the movable coloured pieces about until `mechanic` has a move and, if it finds
    /// matches, none stands. After 300 tries it leaves the board alone and returns false.
    pub fn shuffle<M: Mechanic + ?Sized>(
        &mut self,
        mechanic: &M,
        rules: &mut dyn Rules,
    ) -> Result<bool, Fault> {
        let cells = self.movable() & self.board().colored();
        if cells.is_empty() || mechanic.is_beyond_shuffling(self) {
            return self.find_moves(mechanic, rules);
        }
        let (before, rng) = (self.board().clone(), self.state.rng.clone());
        let by_color = Color::ALL.map(|color| before.of_color(color) & cells);
        let bag = by_color.map(|cells| cells.len());
        let (mut sources, mut moves) = (Vec::new(), Vec::new());
        for _ in 0..SHUFFLES {
            if !self.color_randomly(cells, Some(bag), mechanic.finds_matches()) {
                continue;
            }
            moves.clear();
            for color in Color::ALL.into_iter().filter(|it| bag[it.index()] > 0) {
                sources.extend(by_color[color.index()]);
                self.rng().shuffle(&mut sources);
                moves.extend(sources.drain(..).zip(self.board().of_color(color) & cells));
            }
            for &(from, to) in &moves {
                self.state.board.set_piece(to, before.piece(from));
            }
            if self.find_moves(mechanic, rules)? {
                self.state.counters.shuffles = self.state.counters.shuffles.saturating_add(1);
                self.emit(|| Event::Shuffled { moves });
                return Ok(true);
            }
        }
        // With the same numbers it fails again, so resuming a lost game cannot revive it.
        (self.state.board, self.state.rng) = (before, rng);
        Ok(false)
    }

    /// Recolours the pieces in `cells` so that no match stands, or leaves them if it cannot.
    pub(crate) fn recolor_without_matches(&mut self, cells: CellSet) {
        let before = self.board().clone();
        if !(0..SHUFFLES).any(|_| self.color_randomly(cells, None, true)) {
            self.state.board = before;
            return;
        }
        for cell in cells {
            let piece = self.board().piece(cell);
            if piece != before.piece(cell) {
                self.emit(|| Event::Changed { cell, piece });
            }
        }
    }
}
