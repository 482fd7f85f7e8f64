//! Choosing the pieces that enter at the spawners.

use std::sync::Arc;

use crate::{
    Catalog, Cell, CellSet, Color, Fault, Kind, Piece, Place, Rng, Rules, SpawnRule, Table, Value,
};

/// The colours that a level deals and refills with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelColors {
    count: u8,
    list: [Color; 8],
}

impl LevelColors {
    /// Those with a bit in `mask`.
    pub(crate) fn of(mask: u8) -> Self {
        let mut list = Color::ALL;
        list.sort_by_key(|color| mask >> color.index() & 1 == 0);
        Self {
            count: mask.count_ones() as u8,
            list,
        }
    }

    #[inline]
    pub(crate) fn draw(&self, rng: &mut Rng) -> Color {
        self.list[rng.below(self.count.into()) % 8]
    }
}

/// Pieces to draw from, each with the running total of the weights.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpawnTable(pub(crate) Vec<(Piece, usize)>);

impl SpawnTable {
    pub(crate) fn of(weights: &[(Piece, u32)]) -> Self {
        let mut total = 0;
        let entries = weights
            .iter()
            .filter(|&&(_, weight)| weight > 0)
            .map(|&(piece, weight)| {
                total += weight as usize;
                (piece, total)
            });
        Self(entries.collect())
    }

    #[inline]
    fn draw(&self, rng: &mut Rng) -> Option<Piece> {
        let ticket = rng.below(self.0.last()?.1);
        Some(self.0[self.0.partition_point(|&(_, reach)| reach <= ticket)].0)
    }
}

/// The level's own spawn rules, checked. How far each has got is kept with what the rules
/// remember, so that it lasts through saves and edits.
#[derive(Debug, Default)]
pub(crate) struct LevelSpawns {
    /// A spawner, its first pieces, and the key that counts those that have entered.
    queues: Vec<(Cell, Vec<Piece>, Arc<str>)>,
    limited: Vec<Limited>,
    tables: Vec<(CellSet, SpawnTable)>,
}

/// A piece that enters within limits.
#[derive(Debug)]
struct Limited {
    at: CellSet,
    piece: Piece,
    rule: SpawnRule,
    /// The keys of how many have entered, and of the move that brought the last.
    count_key: Arc<str>,
    last_key: Arc<str>,
}

impl LevelSpawns {
    pub(crate) fn new(
        rules: &[SpawnRule],
        catalog: &Catalog,
        spawners: CellSet,
        faults: &mut Vec<Fault>,
    ) -> Self {
        let mut spawns = Self::default();
        for (index, rule) in rules.iter().enumerate() {
            let added = spawns.add(index, rule, catalog, spawners);
            faults.extend(
                added
                    .err()
                    .map(|fault| fault.at(Place::Entry("spawns", index))),
            );
        }
        spawns
    }

    fn add(
        &mut self,
        index: usize,
        rule: &SpawnRule,
        catalog: &Catalog,
        spawners: CellSet,
    ) -> Result<(), Fault> {
        let refuse = |message: String, help: &str| {
            Err(Fault::new(Place::Level, message).with_help(help.to_owned()))
        };
        let at = rule
            .at
            .as_ref()
            .map_or(spawners, |cells| cells.iter().copied().collect());
        if let Some(cell) = (at - spawners).first() {
            return refuse(
                format!("`at` names {cell}, which is not a spawner"),
                "new pieces enter where a flow starts, or at the level's `spawners`",
            );
        }
        let has_limit = [rule.chance, rule.every, rule.least, rule.most, rule.total]
            .iter()
            .any(Option::is_some);
        if rule.piece.is_none() && (has_limit || rule.queue.is_empty() && rule.weights.is_empty()) {
            return refuse(
                "this names no piece".to_owned(),
                "give a `queue`, `weights`, or a `piece` with its limits",
            );
        }
        if let (Some(least), Some(most)) = (rule.least, rule.most)
            && least > most
        {
            return refuse(
                format!("`least` ({least}) is more than `most` ({most})"),
                "both count the pieces on the board, so lower `least` or raise `most`",
            );
        }
        let read = |token: &String| {
            let piece = catalog.parse_piece(token)?;
            match catalog.piece(piece.kind).is_big() {
                true => Err(Fault::new(
                    Place::Level,
                    format!("`{token}` covers several cells, and cannot fall in"),
                )),
                false => Ok(piece),
            }
        };
        let queue = rule.queue.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        for cell in at.iter().filter(|_| !queue.is_empty()) {
            match self.queues.iter_mut().find(|(other, ..)| *other == cell) {
                Some((_, earlier, _)) => earlier.extend(&queue),
                None => {
                    self.queues
                        .push((cell, queue.clone(), format!("spawns.queue.{cell}").into()))
                }
            }
        }
        if !rule.weights.is_empty() {
            let weights = rule
                .weights
                .iter()
                .map(|(token, weight)| Ok((read(token)?, *weight)));
            let table = SpawnTable::of(&weights.collect::<Result<Vec<_>, Fault>>()?);
            if table.0.is_empty() {
                return refuse(
                    "nothing has a weight above 0".to_owned(),
                    "write it like { \"?\" = 9, \"?:bomb\" = 1 }",
                );
            }
            self.tables.push((at, table));
        }
        if let Some(token) = &rule.piece {
            self.limited.push(Limited {
                at,
                piece: read(token)?,
                rule: rule.clone(),
                count_key: format!("spawns.{index}.count").into(),
                last_key: format!("spawns.{index}.last").into(),
            });
        }
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queues.is_empty() && self.limited.is_empty() && self.tables.is_empty()
    }
}

impl Table {
    /// The piece that enters next at the spawner `entry`.
    #[inline]
    pub(crate) fn next_refill(
        &mut self,
        rules: &mut dyn Rules,
        entry: Cell,
    ) -> Result<Piece, Fault> {
        let has_own = !self.spec.level_spawns.is_empty();
        let mut piece = if has_own { self.due_piece(entry) } else { None };
        if piece.is_none() && self.catalog().chooses_spawns {
            piece = rules.spawn(self, entry)?;
            self.turn.rules_chose_pieces |= piece.is_some_and(|piece| piece.color.is_some());
        }
        let (spec, rng) = (&*self.spec, &mut self.state.rng);
        let piece = piece.or_else(|| {
            let own = spec
                .level_spawns
                .tables
                .iter()
                .rfind(|(at, _)| at.contains(entry));
            own.map_or(&spec.spawns, |(_, table)| table).draw(rng)
        });
        let piece = piece.unwrap_or_else(|| spec.catalog.new_piece(Kind::GEM, None));
        Ok(self.with_color(piece))
    }

    /// The next of the spawner's queue, or else a piece whose limits let it in now.
    #[inline(never)]
    fn due_piece(&mut self, entry: Cell) -> Option<Piece> {
        let spec = Arc::clone(&self.spec);
        let spawns = &spec.level_spawns;
        if let Some((_, queue, key)) = spawns.queues.iter().find(|(cell, ..)| *cell == entry)
            && let Some(&piece) = queue.get(self.counted(key) as usize)
        {
            self.count_one_more(key);
            return Some(piece);
        }
        let due = spawns
            .limited
            .iter()
            .find(|it| it.at.contains(entry) && self.is_due(it))?;
        self.count_one_more(&due.count_key);
        self.remember(
            &due.last_key,
            Some(Value::Int(self.state.moves_used().into())),
        );
        Some(due.piece)
    }

    fn is_due(&mut self, limited: &Limited) -> bool {
        let (Limited { piece, rule, .. }, board) = (limited, self.board());
        let of_color = piece
            .color
            .map_or(board.cells(), |color| board.of_color(color));
        let present = (board.of_kind(piece.kind) & of_color).len() as u32;
        let is_full = rule.most.is_some_and(|most| present >= most)
            || rule
                .total
                .is_some_and(|total| self.counted(&limited.count_key) >= total);
        let waited = self
            .state
            .moves_used()
            .saturating_sub(self.counted(&limited.last_key));
        let least = rule.least.unwrap_or(0);
        let only_tops_up = least > 0 && rule.every.is_none() && rule.chance.is_none();
        !is_full
            && (present < least
                || !only_tops_up
                    && waited >= rule.every.unwrap_or(0)
                    && rule
                        .chance
                        .is_none_or(|chance| (self.rng().below(100) as u32) < chance))
    }

    /// The count that is remembered as `key`, or 0.
    pub(crate) fn counted(&self, key: &str) -> u32 {
        let count = self.state.recall(key).and_then(Value::as_int);
        count.unwrap_or(0).clamp(0, u32::MAX.into()) as u32
    }

    pub(crate) fn count_one_more(&mut self, key: &Arc<str>) {
        self.remember(key, Some(Value::Int(i64::from(self.counted(key)) + 1)));
    }

    /// How many more pieces of `kind` the level's own rules can bring, unless they have no end.
    #[doc(hidden)]
    pub fn spawns_left(&self, kind: Kind) -> Option<u32> {
        let own = &self.spec.level_spawns;
        if !self.setup().refill {
            return Some(0);
        }
        let mut drawn = own.tables.iter().flat_map(|(_, table)| &table.0);
        if drawn.any(|(piece, _)| piece.kind == kind) {
            return None;
        }
        let queued = (own.queues.iter())
            .flat_map(|(_, queue, key)| queue.iter().skip(self.counted(key) as usize))
            .filter(|piece| piece.kind == kind);
        (own.limited.iter())
            .filter(|it| it.piece.kind == kind && !it.at.is_empty())
            .try_fold(queued.count() as u32, |sum, it| {
                let left = it.rule.total?.saturating_sub(self.counted(&it.count_key));
                Some(sum.saturating_add(left))
            })
    }

    /// Every piece that the level's own rules or a spawn table can bring. One of a coloured kind
    /// without a colour gets any of the level's.
    #[doc(hidden)]
    pub fn possible_refills(&self) -> Vec<Piece> {
        let (own, usual) = (&self.spec.level_spawns, &self.spec.spawns);
        let unruled = own
            .tables
            .iter()
            .fold(self.spawners(), |rest, (at, _)| rest - *at);
        let tables = own
            .tables
            .iter()
            .map(|(_, table)| table)
            .chain((!unruled.is_empty()).then_some(usual));
        let plain = (!unruled.is_empty() && usual.0.is_empty())
            .then(|| self.catalog().new_piece(Kind::GEM, None));
        (tables.flat_map(|table| table.0.iter().map(|&(piece, _)| piece)))
            .chain(
                own.queues
                    .iter()
                    .flat_map(|(_, queue, _)| queue.iter().copied()),
            )
            .chain(own.limited.iter().map(|it| it.piece))
            .chain(plain)
            .collect()
    }
}
