//! Running a compiled hook.

use gridfall_core::{Cell, Checkpoint, Table};

use super::{
    MAX_MADE, MAX_STEPS, STEPS_PER_OPERATION,
    borrowed::Borrowed,
    code::{ARGUMENT, Call, Edit, MAX_ARGUMENTS, Operator, Register, Step},
    heap::Heap,
    value::{ARRAY, CELLS, MAP, PIECE, TEXT, Value},
};
use crate::{
    args::{Args, WhichPiece},
    hooks::Access,
    program::{HookId, Program},
    request::Change,
    sandbox::budget::{Budget, OPERATIONS},
};

pub(super) type Arguments = [Value; MAX_ARGUMENTS];

/// One call of a hook.
pub(super) struct Machine<'a> {
    pub(super) program: &'a Program,
    pub(super) hook: HookId,
    pub(super) table: &'a mut Table,
    pub(super) args: &'a Args<'a>,
    pub(super) heap: &'a mut Heap,
    pub(super) borrowed: &'a mut Borrowed,
    pub(super) checkpoint: &'a mut Checkpoint,
    /// Kept between calls for their memory alone.
    pub(super) cell_lists: &'a mut [Vec<Cell>; 2],
    pub(super) used: Budget,
    pub(super) has_checkpoint: bool,
    pub(super) changed_board: bool,
}

impl Machine<'_> {
    pub(super) fn run(&mut self, steps: &[Step], registers: &mut [Value]) -> Option<Value> {
        macro_rules! at {
            ($register:expr) => {
                *registers.get_mut(usize::from($register))?
            };
        }
        macro_rules! arguments {
            ($call:expr) => {{
                let [a, b, c, d] = $call.arguments;
                [at!(a), at!(b), at!(c), at!(d)]
            }};
        }
        at!(ARGUMENT) = self.argument()?;
        let (mut next, mut taken) = (0, 0);
        loop {
            let step = steps.get(next)?;
            next += 1;
            taken += 1;
            match *step {
                Step::Copy { to, from } => at!(to) = at!(from),
                Step::Share(variable) => at!(variable) = at!(variable).shared(),
                Step::Jump(label) => {
                    // Every loop has one of these.
                    (taken <= MAX_STEPS).then_some(())?;
                    next = label.into();
                }
                Step::JumpIf(condition, wanted, label) => {
                    if at!(condition).as_bool()? == wanted {
                        next = label.into();
                    }
                }
                Step::JumpIfUnit(value, wanted, label) => {
                    if (at!(value) == Value::UNIT) == wanted {
                        next = label.into();
                    }
                }
                Step::Operate {
                    operator,
                    function,
                    to,
                    operands: [a, b],
                } => at!(to) = self.operate(operator, function, at!(a), at!(b))?,
                Step::Index { to, list, key } => at!(to) = self.index(at!(list), at!(key))?,
                Step::Call(ref call, native) => {
                    taken += STEPS_PER_OPERATION - 1;
                    self.has_room()?;
                    let arguments = arguments!(call);
                    at!(call.to) = match native.and_then(|native| native(self, &arguments)) {
                        Some(value) => value,
                        None => self.borrow(call.function, &arguments[..call.count.into()])?,
                    };
                }
                Step::Edit(ref call, edit) => {
                    let (edited, result) = self.edit(call, edit, &arguments!(call))?;
                    at!(call.to) = result;
                    at!(call.arguments[0]) = edited;
                }
                Step::List {
                    to,
                    is_map,
                    first,
                    count,
                } => {
                    let items = &self.program.code.lists[first as usize..][..count.into()];
                    at!(to) = self.list(is_map, items, registers)?;
                }
                Step::Items {
                    to,
                    from,
                    allows_set,
                } => {
                    let list = at!(from);
                    at!(to) = match list.tag() {
                        ARRAY => list,
                        CELLS if allows_set => self.cell_array(list)?,
                        _ => return None,
                    };
                }
                Step::NextItem { to, items, done } => match at!(items) {
                    rest if rest.len() == 0 => next = done.into(),
                    rest => {
                        at!(to) = self.heap.item(rest.contents())?;
                        at!(items) = rest.rest();
                    }
                },
                Step::NextNumber {
                    to,
                    range: [counter, end, stride],
                    done,
                } => {
                    let (number, end) = (at!(counter).as_int()?, at!(end).as_int()?);
                    let stride = at!(stride).as_int().filter(|&it| it != 0)?;
                    if (end - number).signum() == stride.signum() {
                        at!(to) = at!(counter);
                        at!(counter) = Value::int(number + stride)?;
                    } else {
                        next = done.into();
                    }
                }
                Step::Return(result) => {
                    self.used.operations += taken.div_ceil(STEPS_PER_OPERATION);
                    self.used.work += self.heap.made as u64;
                    return self.has_room().and(Some(at!(result)));
                }
                Step::GiveUp => return None,
            }
        }
    }

    /// Every step that can make much, or take long, asks this first.
    #[inline(always)]
    pub(super) fn has_room(&self) -> Option<()> {
        (self.heap.made <= MAX_MADE && self.used.operations <= OPERATIONS).then_some(())
    }

    #[inline]
    fn argument(&mut self) -> Option<Value> {
        let code = &self.program.code;
        match *self.args {
            Args::None => Some(Value::UNIT),
            Args::Match(_) | Args::Wave(_) | Args::Pair(_) | Args::Finale(_) => {
                Some(Value::ARGUMENT)
            }
            Args::Subject(..) => Some(Value::own_piece(WhichPiece::First)),
            Args::Number(number) => Value::int(number),
            Args::Cell(cell) => Some(Value::cell(cell)),
            Args::Goal(index) => *code.goals.get(index)?,
            Args::Move(made) => match made.direction() {
                Some(direction) => code.names.directions[direction as usize],
                None => (self.heap).new_list(ARRAY, made.cells().iter().copied().map(Value::cell)),
            },
            Args::Value(_) => None,
        }
    }

    fn list(&mut self, is_map: bool, items: &[Register], registers: &[Value]) -> Option<Value> {
        self.has_room()?;
        let items = items.iter().map(|&item| registers[usize::from(item)]);
        self.heap.new_list(if is_map { MAP } else { ARRAY }, items)
    }

    pub(super) fn cell_array(&mut self, set: Value) -> Option<Value> {
        self.has_room()?;
        let cells = self.heap.set(set)?;
        self.heap.new_list(ARRAY, cells.iter().map(Value::cell))
    }

    #[inline(always)]
    pub(super) fn index(&mut self, list: Value, key: Value) -> Option<Value> {
        if list.tag() == CELLS {
            let index = usize::try_from(key.as_int()?).ok()?;
            return self.heap.set(list)?.nth(index).map(Value::cell);
        }
        let place = self.heap.place(list, key)?;
        self.heap.item(place)
    }

    #[inline(always)]
    fn operate(&mut self, operator: Operator, function: u16, a: Value, b: Value) -> Option<Value> {
        if let (Some(a), Some(b)) = (a.as_int(), b.as_int())
            && let Some(result) = operator.on_numbers(a, b)
        {
            return Some(result);
        }
        self.operate_on_others(operator, function, a, b)
    }

    #[inline(never)]
    fn operate_on_others(
        &mut self,
        operator: Operator,
        function: u16,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        if let Operator::Equal | Operator::NotEqual = operator {
            let is_equal = if a.tag().min(b.tag()) <= TEXT {
                Some(a == b)
            } else {
                (self.heap.set(a).zip(self.heap.set(b))).map(|(a, b)| a == b)
            };
            if let Some(is_equal) = is_equal {
                return Some(Value::bool(is_equal == (operator == Operator::Equal)));
            }
        } else if let (Some(a), Some(b)) = (self.heap.cell_or_set(a), self.heap.cell_or_set(b)) {
            self.has_room()?;
            return Some(self.heap.new_set(match operator {
                Operator::Add => a | b,
                Operator::Subtract => a - b,
                Operator::And => a & b,
                _ => return None,
            }));
        }
        self.borrow(function, &[a, b])
    }

    /// The first argument as it is afterwards, and the result.
    #[inline]
    fn edit(&mut self, call: &Call, edit: Edit, arguments: &Arguments) -> Option<(Value, Value)> {
        self.has_room()?;
        let [list, first, second, _] = *arguments;
        let edited = match (edit, list.tag()) {
            (Edit::Add, ARRAY) if first.tag() == ARRAY => {
                let items = self.heap.array(first)?.to_vec();
                self.heap.made += items.len();
                self.heap.with_more(list, &items)
            }
            (Edit::Push | Edit::Add, ARRAY) => self.heap.with_more(list, &[first]),
            (Edit::Add, ..PIECE | CELLS) => self.operate(Operator::Add, call.function, list, first),
            (Edit::Add, _) => None,
            (Edit::Set, _) => self.heap.with_item(list, first, second),
            (Edit::Pop, ARRAY) => return self.heap.popped(list),
            (Edit::Reverse, ARRAY) => self.heap.reversed(list),
            _ => return self.borrow_to_edit(call.function, &arguments[..call.count.into()]),
        };
        Some((edited?, Value::UNIT))
    }

    pub(super) fn access(&self) -> Access {
        self.program.hooks[self.hook].access
    }

    /// Comes before anything that changes the game, if the hook has what that `needs`.
    #[inline]
    pub(super) fn prepare_to_change(&mut self, needs: Access) -> Option<()> {
        (self.access() >= needs).then_some(())?;
        if !self.has_checkpoint {
            self.table.save(self.checkpoint);
            self.has_checkpoint = true;
        }
        Some(())
    }

    #[inline]
    pub(super) fn change(&mut self, change: Change) -> Option<Value> {
        self.prepare_to_change(change.needs())?;
        self.used.operations += change.cost(&self.program.catalog);
        self.changed_board |= change.changes_board();
        change.apply(self.table, self.args).then_some(Value::UNIT)
    }
}
