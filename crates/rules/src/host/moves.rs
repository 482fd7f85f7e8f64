//! The moves of a scripted mode and of actions: listing, allowing, paying for and making them.

use std::sync::Arc;

use gridfall_core::{Cell, CellSet, Direction, Fault, Gesture, Move, Moves, Table, Value};
use rhai::{Array, Dynamic};

use super::Host;
use crate::{
    args::Args,
    convert,
    errors::unplaced_fault,
    hook_result::{truth, truth_or_nothing},
    keys::MoveHook,
    program::{HookId, MoveHooks},
};

/// Every copy of a position holds its legal moves.
const MAX_MOVES: usize = 20_000;
/// The work of reading and listing one move.
const WORK_PER_MOVE: u64 = 2_000;

impl Host {
    /// Whether `hook` returns `true` for `made`.
    pub(super) fn is_true_of(
        &mut self,
        made: &Move,
        hook: Option<HookId>,
        table: &mut Table,
    ) -> Result<bool, Fault> {
        let args = Args::Move(made);
        Ok(if made.cells().len() <= 2 {
            self.number(hook, table, &args, truth_or_nothing)? == Some(1)
        } else {
            self.call_uncached(hook, table, args, convert::boolean)? == Some(true)
        })
    }

    pub(super) fn make(
        &mut self,
        made: &Move,
        hooks: MoveHooks,
        table: &mut Table,
    ) -> Result<(), Fault> {
        let hook = hooks[MoveHook::Play as usize];
        self.call_uncached(hook, table, Args::Move(made), |_| Ok(()))
            .map(drop)
    }

    pub(super) fn list_mode_moves(
        &mut self,
        table: &mut Table,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let Some(mode) = self.catalog.find_mode(&table.setup().mode) else {
            return Ok(());
        };
        let (gesture, hooks) = (mode.gesture, self.program.mode_hooks);
        // A listed swap may be made either way round, but `allows` is asked about each way.
        let is_exact = gesture == Gesture::Swap && hooks[MoveHook::Moves as usize].is_none();
        self.each_move(table, Some(gesture), hooks, &mut |made| match is_exact {
            true => moves.push(made),
            false => moves.add_as_given(gesture, made),
        })
    }

    pub(super) fn list_action_moves(
        &mut self,
        table: &mut Table,
        index: usize,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        if self.why_unavailable(table, index)?.is_some() {
            return Ok(());
        }
        let action = self.catalog.actions[index].clone();
        let hooks = self.program.actions[index].moves;
        self.each_move(table, action.gesture, hooks, &mut |made| {
            moves.push(action.on(made.cells()))
        })?;
        if moves.len() > MAX_MOVES {
            let message = format!("a position can have {MAX_MOVES} legal moves");
            let help = "list the best in `moves`, and let `allows` accept the others".to_owned();
            let place = self.program.action_place(index);
            return Err(Fault::new(place, message).with_help(help));
        }
        Ok(())
    }

    /// Gives `add` what the `moves` hook lists, or without one all that `allows` accepts.
    fn each_move(
        &mut self,
        table: &mut Table,
        gesture: Option<Gesture>,
        hooks: MoveHooks,
        add: &mut dyn FnMut(Move),
    ) -> Result<(), Fault> {
        let board = table.board().cells();
        if let Some(hook) = hooks[MoveHook::Moves as usize] {
            let mut listed = 0;
            let mut add = |made| {
                listed += 1;
                add(made);
            };
            if let Some(moves) = self.list_drags_fast(hook, table, gesture) {
                moves.into_iter().for_each(add);
            } else {
                let read = |value: &Dynamic| read_moves(value, gesture, board, &mut add);
                self.call_uncached(Some(hook), table, Args::None, read)?;
            }
            self.budget.work += listed * WORK_PER_MOVE;
            return Ok(());
        }
        let allows = hooks[MoveHook::Allows as usize];
        let mut add_if_allowed = |made| {
            if allows.is_none() || self.is_true_of(&made, allows, table)? {
                add(made);
            }
            Ok(())
        };
        let swaps_from = |from: Cell| {
            let neighbors = CellSet::of(from).neighbors() & board;
            neighbors.iter().map(move |to| Move::drag(from, to))
        };
        match gesture {
            None => add_if_allowed(without_cells()),
            Some(Gesture::Direction) => {
                (Direction::ALL.into_iter().map(Move::toward)).try_for_each(add_if_allowed)
            }
            Some(Gesture::Swap) => (board.iter().flat_map(swaps_from)).try_for_each(add_if_allowed),
            Some(_) => board.iter().map(Move::tap).try_for_each(add_if_allowed),
        }
    }

    /// Moves of several cells are slow to hand over as Rhai's values.
    fn list_drags_fast(
        &mut self,
        hook: HookId,
        table: &mut Table,
        gesture: Option<Gesture>,
    ) -> Option<Vec<Move>> {
        let gesture = gesture.filter(|it| !matches!(it, Gesture::Tap | Gesture::Direction))?;
        let board = table.board().cells();
        let read = |cells: &[Cell]| read_move(cells, gesture, board).ok();
        self.run_fast(hook, table, &Args::None, |it| it.cell_lists(read))
    }

    pub(super) fn action_refusal(
        &mut self,
        table: &mut Table,
        index: usize,
        made: &Move,
    ) -> Result<Option<&'static str>, Fault> {
        if let refusal @ Some(_) = self.why_unavailable(table, index)? {
            return Ok(refusal);
        }
        let (action, hooks) = (
            &self.catalog.actions[index],
            self.program.actions[index].moves,
        );
        let is_listed_reversed = action.gesture == Some(Gesture::Swap)
            && hooks[MoveHook::Moves as usize].is_some()
            && (table.state().legal_moves()).contains(&action.on(&[made.last(), made.first()]));
        let is_legal =
            is_listed_reversed || self.is_true_of(made, hooks[MoveHook::Allows as usize], table)?;
        Ok((!is_legal).then_some("the rules do not allow it"))
    }

    pub(super) fn is_on_offer(&mut self, table: &mut Table, index: usize) -> Result<bool, Fault> {
        let when = self.program.actions[index].when;
        Ok(self.number(when, table, &Args::None, truth)? != Some(0))
    }

    fn why_unavailable(
        &mut self,
        table: &mut Table,
        index: usize,
    ) -> Result<Option<&'static str>, Fault> {
        if !self.is_on_offer(table, index)? {
            return Ok(Some("the action is not on offer"));
        }
        let price = self.price(table, index)?;
        let can_pay = price
            .iter()
            .all(|(key, amount)| held(table, key) >= *amount);
        Ok((!can_pay).then_some("its price cannot be paid"))
    }

    pub(super) fn price(
        &mut self,
        table: &mut Table,
        index: usize,
    ) -> Result<Vec<(Arc<str>, i64)>, Fault> {
        if self.program.actions[index].price.is_nothing() {
            return Ok(Vec::new());
        }
        let price = self.program.actions[index].price.clone();
        let mut price = self
            .given(&price, table, convert::price)?
            .unwrap_or_default();
        let secrets = &self.catalog.secrets;
        if let Some((key, _)) = price.iter().find(|(key, _)| secrets.contains(key)) {
            let message = format!("a price cannot be paid from the secret `{key}`");
            let help = "bots and hints see which moves are legal, and so what is left".to_owned();
            return Err(Fault::new(self.program.action_place(index), message).with_help(help));
        }
        price.retain(|&(_, amount)| amount > 0);
        Ok(price)
    }

    pub(super) fn pay(&mut self, table: &mut Table, index: usize) -> Result<(), Fault> {
        for (key, amount) in self.price(table, index)? {
            // A price that follows the clock may have risen since the move was listed.
            if let held @ 1.. = held(table, &key) {
                table.remember(&key, Some(Value::Int((held - amount).max(0))));
            }
        }
        Ok(())
    }
}

/// The number that is remembered as `key`, or 0.
pub(super) fn held(table: &Table, key: &str) -> i64 {
    table
        .state()
        .recall(key)
        .and_then(Value::as_int)
        .unwrap_or(0)
}

/// The move of an action without a target, before it is given its name.
fn without_cells() -> Move {
    Move::named("", &[])
}

fn read_moves(
    value: &Dynamic,
    gesture: Option<Gesture>,
    board: CellSet,
    add: &mut dyn FnMut(Move),
) -> Result<(), Fault> {
    let Some(gesture) = gesture else {
        return Err(
            unplaced_fault("an action without a `gesture` has no moves to list")
                .with_help("use `when` or `allows` to say whether it is legal".to_owned()),
        );
    };
    if gesture == Gesture::Tap
        && let Some(cells) = value.read_lock::<CellSet>()
    {
        (*cells & board).iter().map(Move::tap).for_each(add);
        return Ok(());
    }
    let items = value.read_lock::<Array>();
    for item in &*items.ok_or_else(|| convert::mismatch("an array of moves", value))? {
        if gesture == Gesture::Direction {
            add(Move::toward(convert::direction(item)?));
            continue;
        }
        add(read_move(&convert::cell_list(item)?, gesture, board)?);
    }
    Ok(())
}

#[inline]
fn read_move(cells: &[Cell], gesture: Gesture, board: CellSet) -> Result<Move, Fault> {
    let made = Move::path(cells).ok_or_else(|| unplaced_fault("one of the moves has no cells"))?;
    let fits = if cells.iter().all(|&cell| board.contains(cell)) {
        gesture.fits(cells)
    } else {
        Err("it leaves the board")
    };
    fits.map_err(|why| {
        unplaced_fault(format!("{made} is not a `{}` move: {why}", gesture.name()))
    })?;
    Ok(made)
}
