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
    hook_result::{HookResult, ResultReader},
    keys::{GoalHook, TurnHook},
    monitor::Monitor,
    program::{CallInputs, Given, HookId, Program},
    sandbox::budget::Budget,
};

pub(crate) struct Host {
    program: Arc<Program>,
    catalog: Arc<Catalog>,
    cache: HookCache,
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
            program,
            catalog,
            monitor,
            budget: Budget::default(),
            show_budget: Budget::default(),
            printed_faults: Vec::new(),
            last_to_change_board: None,
        }
    }

    /// Calls `hook`, if there is one, through the cache.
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
        let mut changed_board = false;
        let tree = match args {
            Args::Goal(index) => hook + self.program.hooks.len() * (index + 1),
            _ => hook,
        };
        match self
            .cache
            .follow(tree, table, args, &mut changed_board, &mut self.budget)
        {
            Ok(result) => {
                if changed_board {
                    self.last_to_change_board = Some(hook);
                }
                Ok(*result)
            }
            Err(miss) => self.run_and_record(hook, table, args, read, miss),
        }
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
        hook.map_or(Ok(None), |hook| {
            self.run_script(hook, table, args, &mut CallLog::default(), |value, _| {
                optional(value, read)
            })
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
