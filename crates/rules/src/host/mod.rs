//! The core's `Rules`, answered by scripts.

mod answers;
mod moves;
mod scene;

use std::{sync::Arc, time::Instant};

use gridfall_core::{Catalog, Fault, Table};
use rhai::Dynamic;

use crate::{
    args::Args,
    cache::{CacheMiss, HookCache},
    call::CallLog,
    convert::{self, optional},
    fast::{FastPath, Returned},
    hook_result::{HookResult, ResultReader},
    keys::{GoalHook, TurnHook},
    monitor::Monitor,
    program::{CallInputs, Given, HookId, Program},
    request::HookRequest,
    sandbox::budget::Budget,
};

pub(crate) struct Host {
    program: Arc<Program>,
    catalog: Arc<Catalog>,
    cache: HookCache,
    /// Only the rules that tests compare with have none.
    fast_path: Option<Box<FastPath>>,
    /// With a monitor every call runs its script, so that prints and timings are real.
    monitor: Option<Monitor>,
    budget: Budget,
    /// Hooks that are asked only for show have a budget of their own, since bots skip them. While
    /// they run, the two change places.
    show_budget: Budget,
    /// The faults of those hooks that have been printed in this move: one for each place.
    printed_faults: Vec<Fault>,
    /// The hook that last changed the board.
    last_to_change_board: Option<HookId>,
}

impl Host {
    pub(crate) fn new(
        program: Arc<Program>,
        catalog: Arc<Catalog>,
        monitor: Option<Monitor>,
    ) -> Self {
        Self {
            cache: HookCache::new(program.hooks.len() * (program.goals.len() + 1)),
            fast_path: Some(Box::default()),
            program,
            catalog,
            monitor,
            budget: Budget::default(),
            show_budget: Budget::default(),
            printed_faults: Vec::new(),
            last_to_change_board: None,
        }
    }

    pub(crate) fn without_fast_path(self) -> Self {
        Self {
            fast_path: None,
            ..self
        }
    }

    /// Calls `hook`, if there is one, in the quickest way that works.
    #[inline(always)]
    fn call(
        &mut self,
        hook: Option<HookId>,
        table: &mut Table,
        args: &Args,
        read: ResultReader,
    ) -> Result<HookResult, Fault> {
        let Some(hook) = hook else {
            return Ok(HookResult::Nothing);
        };
        if self.program.code.is_preferred(hook)
            && let Some(result) = self.call_fast(hook, table, args, read)
        {
            return result;
        }
        let mut changed_board = false;
        let tree = match args {
            Args::Goal(index) => hook + self.program.hooks.len() * (index + 1),
            _ => hook,
        };
        let note = |_: &Table, request: &HookRequest| changed_board |= request.changes_board();
        match self.cache.follow(tree, table, args, note, &mut self.budget) {
            Ok(result) => {
                if changed_board {
                    self.last_to_change_board = Some(hook);
                }
                Ok(result)
            }
            Err(miss) => self.run_and_record(hook, table, args, read, miss),
        }
    }

    #[inline(never)]
    fn call_fast(
        &mut self,
        hook: HookId,
        table: &mut Table,
        args: &Args,
        read: ResultReader,
    ) -> Option<Result<HookResult, Fault>> {
        let value = self.run_fast(hook, table, args, |it| it.for_rhai())?;
        let result = read(&value, &self.catalog);
        Some(result.map_err(|cause| self.program.wrong_result(hook, &value, &cause)))
    }

    /// What `read` makes of what `hook` returns, unless the fast path gives up.
    #[inline]
    fn run_fast<T>(
        &mut self,
        hook: HookId,
        table: &mut Table,
        args: &Args,
        read: impl FnOnce(Returned) -> Option<T>,
    ) -> Option<T> {
        let start = self.monitor.as_ref().map(|it| (it, Instant::now()));
        let fast_path = self.fast_path.as_mut()?;
        let finished = fast_path.run(&self.program, hook, table, args, &mut self.budget, read);
        if let Some((monitor, start)) = start {
            let name = &self.program.hooks[hook].name;
            match finished {
                Some(_) => monitor.time(name, start.elapsed()),
                None => monitor.note_slow_call(name),
            }
        }
        let finished = finished?;
        if finished.changed_board {
            self.last_to_change_board = Some(hook);
        }
        Some(finished.value)
    }

    #[inline(never)]
    fn run_and_record(
        &mut self,
        hook: HookId,
        table: &mut Table,
        args: &Args,
        read: ResultReader,
        miss: CacheMiss,
    ) -> Result<HookResult, Fault> {
        let mut log = CallLog::default();
        log.known_answers = self.cache.answers(miss, args);
        let before = self.budget;
        let result = self.run_script(hook, table, *args, &mut log, read)?;
        if self.monitor.is_none() {
            self.cache
                .record(miss, args, log.new_requests, result, self.budget - before);
        }
        Ok(result)
    }

    /// Calls `hook`, if there is one, without the cache. `()` is no answer.
    fn call_uncached<T>(
        &mut self,
        hook: Option<HookId>,
        table: &mut Table,
        args: Args,
        read: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        let Some(hook) = hook else {
            return Ok(None);
        };
        if let Some(value) = self.run_fast(hook, table, &args, |it| it.for_rhai()) {
            let result = optional(&value, read);
            return result.map_err(|cause| self.program.wrong_result(hook, &value, &cause));
        }
        self.run_script(hook, table, args, &mut CallLog::default(), |value, _| {
            optional(value, read)
        })
    }

    fn run_script<T>(
        &mut self,
        hook: HookId,
        table: &mut Table,
        args: Args,
        log: &mut CallLog,
        read: impl FnOnce(&Dynamic, &Catalog) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let start = self
            .monitor
            .as_ref()
            .map(|monitor| (monitor, Instant::now()));
        let context = CallInputs {
            args,
            table: Some(table),
            log,
            budget: &mut self.budget,
            monitor: self.monitor.as_ref(),
        };
        let result = self
            .program
            .run(hook, context, |value| read(value, &self.catalog));
        if let Some((monitor, start)) = start {
            monitor.time(&self.program.hooks[hook].name, start.elapsed());
        }
        if log.changed_board {
            self.last_to_change_board = Some(hook);
        }
        result
    }

    #[inline(always)]
    fn number(
        &mut self,
        hook: Option<HookId>,
        table: &mut Table,
        args: &Args,
        read: ResultReader,
    ) -> Result<Option<i64>, Fault> {
        Ok(match self.call(hook, table, args, read)? {
            HookResult::Number(number) => Some(number),
            _ => None,
        })
    }

    #[inline]
    fn goal_hook(&self, index: usize, hook: GoalHook) -> Option<HookId> {
        self.program.goals.get(index)?.hooks[hook as usize]
    }

    fn turn_hook(&self, hook: TurnHook) -> Option<HookId> {
        self.program.turn_hooks[hook as usize]
    }

    /// The value of a key, or what its function returns. `()` is no answer.
    fn given<T>(
        &mut self,
        given: &Given,
        table: &mut Table,
        read: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        match given {
            Given::Value(value) => read(&convert::to_dynamic(value)).map(Some),
            _ => self.call_uncached(given.hook(), table, Args::None, read),
        }
    }
}
