//! The fast path: hooks compiled to steps on registers, which run without Rhai.
//! `docs/hook-cache.md` explains it.
//!
//! It knows only the ordinary cases. On anything else, such as an error, a fraction or a very long
//! loop, it *gives up*: it undoes what it has changed, and Rhai runs the hook from its start.
//! Throughout this module, `None` means that.

mod borrowed;
mod calls;
mod chains;
mod code;
mod compiler;
mod expressions;
mod heap;
mod machine;
mod natives;
mod statements;
mod value;

use gridfall_core::{Cell, Checkpoint, Table};
use rhai::Dynamic;

use self::{borrowed::Borrowed, heap::Heap, machine::Machine, value::Value};
pub(crate) use self::{code::Code, compiler::compile};
use crate::{
    args::Args,
    program::{HookId, Program},
    sandbox::{
        budget::{self, Budget},
        memory,
    },
};

/// The most steps in one call.
const MAX_STEPS: u64 = 200_000;
/// The most sets and items that one call may make.
const MAX_MADE: usize = 1 << 16;
/// This many steps count as one operation, so that no hook is charged more than Rhai would charge.
const STEPS_PER_OPERATION: u64 = 4;
/// When it has come to keep this much, it starts afresh. Lists set aside twice what they hold.
const FULL: usize = memory::FAST_PATH as usize / 2;

impl Code {
    /// Whether the fast path suits `hook` better than the cache does.
    #[inline]
    pub(crate) fn is_preferred(&self, hook: HookId) -> bool {
        self.hooks.get(hook).is_some_and(|it| it.defeats_the_cache)
    }
}

/// What one game needs to run compiled hooks. No call's outcome depends on an earlier one's.
#[derive(Default)]
pub(crate) struct FastPath {
    registers: Vec<Value>,
    heap: Heap,
    borrowed: Borrowed,
    checkpoint: Checkpoint,
    cell_lists: [Vec<Cell>; 2],
    /// The bytes that the heap starts with.
    constant_bytes: usize,
}

/// A call that ran to its end.
pub(crate) struct Finished<T> {
    pub(crate) value: T,
    pub(crate) changed_board: bool,
}

/// What a hook has returned.
pub(crate) struct Returned<'a> {
    value: Value,
    heap: &'a mut Heap,
    cells: &'a mut Vec<Cell>,
}

impl Returned<'_> {
    #[inline]
    pub(crate) fn for_rhai(self) -> Option<Dynamic> {
        self.heap.export(self.value)
    }

    /// What `read` makes of each item, if it is an array of lists of distinct cells.
    pub(crate) fn cell_lists<T>(self, read: impl Fn(&[Cell]) -> Option<T>) -> Option<Vec<T>> {
        let mut all = Vec::with_capacity(self.heap.array(self.value)?.len());
        for index in 0..self.value.len() {
            let item = self.heap.array(self.value)?[index];
            self.heap.distinct_cells(item, self.cells)?;
            all.push(read(self.cells)?);
        }
        Some(all)
    }
}

impl FastPath {
    /// Runs `hook`, has `read` make something of what it returns, and adds what it uses to `budget`.
    /// Or else it changes nothing.
    #[inline]
    pub(crate) fn run<T>(
        &mut self,
        program: &Program,
        hook: HookId,
        table: &mut Table,
        args: &Args,
        budget: &mut Budget,
        read: impl FnOnce(Returned) -> Option<T>,
    ) -> Option<Finished<T>> {
        let code = &program.code;
        self.heap.begin_call();
        let bytes = self.heap.bytes() + self.borrowed.bytes();
        if self.registers.is_empty() || bytes > self.constant_bytes + FULL {
            self.start_afresh(code);
        }
        let mut machine = Machine {
            program,
            hook,
            table,
            args,
            heap: &mut self.heap,
            borrowed: &mut self.borrowed,
            checkpoint: &mut self.checkpoint,
            cell_lists: &mut self.cell_lists,
            used: Budget::default(),
            has_checkpoint: false,
            changed_board: false,
        };
        let value = machine.run(&code.hooks.get(hook)?.steps, &mut self.registers);
        let total = *budget + machine.used;
        // Only Rhai can say at which line the budget runs out.
        let value = value.filter(|_| total.is_within_limits());
        let (heap, [cells, _]) = (machine.heap, machine.cell_lists);
        let Some(value) = value.and_then(|value| read(Returned { value, heap, cells })) else {
            if machine.has_checkpoint {
                machine.table.roll_back(machine.checkpoint);
            }
            return None;
        };
        *budget = total;
        budget::count_as_finished(machine.used);
        Some(Finished {
            value,
            changed_board: machine.changed_board,
        })
    }

    #[cold]
    fn start_afresh(&mut self, code: &Code) {
        self.registers.clone_from(&code.registers);
        self.heap = code.constants.unshared();
        self.heap.begin_call();
        self.constant_bytes = self.heap.bytes();
        self.borrowed = Borrowed::default();
    }
}
