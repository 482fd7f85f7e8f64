//! The core's `Rules`, answered by scripts.

mod moves;
mod scene;

use std::{sync::Arc, time::Instant};

use gridfall_core::{
    ActionView, Catalog, Cause, Cell, Fault, Finale, Ghost, Match, Moment, Move, Moves, Pair,
    Params, Piece, Place, Progress, Rules, Scene, Subject, Table, Trigger, Value, Wave,
};
use rhai::{Array, Dynamic};

use crate::{
    args::Args,
    cache::{CacheMiss, HookCache},
    call::CallLog,
    convert::{self, optional},
    errors::unplaced_fault,
    hook_result::{
        HookResult, ResultReader, ignored, number, number_or_nothing, piece, special, stars,
        target, truth, truth_or_nothing,
    },
    hooks::GlobalHook,
    keys::{GoalHook, MoveHook, TurnHook},
    monitor::Monitor,
    program::{CallInputs, Given, HookId, Program},
    request,
    sandbox::{budget::Budget, with_deep_stack},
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

impl Rules for Host {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(Self::new(
            Arc::clone(&self.program),
            Arc::clone(&self.catalog),
            None,
        ))
    }

    fn catalog(&self) -> Arc<Catalog> {
        Arc::clone(&self.catalog)
    }

    fn begin(&mut self) {
        (self.budget, self.show_budget) = Default::default();
        self.printed_faults.clear();
        self.last_to_change_board = None;
    }

    fn begin_show(&mut self) {
        std::mem::swap(&mut self.budget, &mut self.show_budget);
    }

    fn end_show(&mut self, fault: Option<&Fault>) {
        std::mem::swap(&mut self.budget, &mut self.show_budget);
        if let (Some(monitor), Some(fault)) = (&self.monitor, fault)
            && !self
                .printed_faults
                .iter()
                .any(|it| it.place() == fault.place())
        {
            self.printed_faults.push(fault.clone());
            monitor.print(&format!("not shown: {fault}"));
        }
    }

    fn special_for(
        &mut self,
        table: &mut Table,
        found: &Match,
    ) -> Result<Option<(Cell, Piece)>, Fault> {
        let HookResult::Piece(mut piece, cell) = self.call(
            self.program.global(GlobalHook::SpecialFor),
            table,
            &Args::Match(found),
            special,
        )?
        else {
            return Ok(None);
        };
        if self.catalog.piece(piece.kind).colored {
            piece.color.get_or_insert(found.color);
        }
        Ok(Some((cell.unwrap_or(found.cell), piece)))
    }

    fn score(&mut self, table: &mut Table, wave: &Wave) -> Result<i64, Fault> {
        Ok(self
            .number(
                self.program.global(GlobalHook::Score),
                table,
                &Args::Wave(wave),
                number,
            )?
            .unwrap_or(0))
    }

    fn piece_points(&mut self, table: &mut Table, index: u32) -> Result<Option<i64>, Fault> {
        self.number(
            self.program.global(GlobalHook::PiecePoints),
            table,
            &Args::Number(index.into()),
            number_or_nothing,
        )
    }

    fn combine(&mut self, table: &mut Table, pair: &Pair) -> Result<(), Fault> {
        self.call(
            self.program.global(GlobalHook::Combine),
            table,
            &Args::Pair(pair),
            ignored,
        )
        .map(drop)
    }

    fn react(
        &mut self,
        table: &mut Table,
        trigger: Trigger,
        subject: Subject,
        cause: Cause,
    ) -> Result<(), Fault> {
        let slots = match subject {
            Subject::Piece(_, piece) => self.program.piece_hooks.get(piece.kind.index()),
            Subject::Layer(_, layer) => self.program.layer_hooks.get(layer.kind.index()),
        };
        let hook = slots.and_then(|slots| *slots.triggers.get(trigger as usize)?);
        let args = Args::Subject(subject, cause);
        if let HookResult::Target(hit) = self.call(
            hook,
            table,
            &args,
            if trigger == Trigger::Fire {
                target
            } else {
                ignored
            },
        )? {
            request::blast(table, &args, None, hit, None);
        }
        Ok(())
    }

    fn act(&mut self, table: &mut Table, moment: Moment) -> Result<(), Fault> {
        let hook = match moment {
            Moment::Start => GlobalHook::Start,
            Moment::AfterMove => GlobalHook::AfterMove,
            _ => return Ok(()),
        };
        self.call(self.program.global(hook), table, &Args::None, ignored)
            .map(drop)
    }

    fn finale(&mut self, table: &mut Table, finale: Finale) -> Result<bool, Fault> {
        let hook = self.program.global(GlobalHook::Finale);
        self.last_to_change_board = hook;
        Ok(self.number(hook, table, &Args::Finale(finale), truth_or_nothing)? == Some(1))
    }

    fn spawn(&mut self, table: &mut Table, entry: Cell) -> Result<Option<Piece>, Fault> {
        let hook = self.program.global(GlobalHook::SpawnAt);
        let HookResult::Piece(piece, _) = self.call(hook, table, &Args::Cell(entry), piece)? else {
            return Ok(None);
        };
        self.last_to_change_board = hook;
        Ok(Some(piece))
    }

    fn deal_counts(
        &mut self,
        table: &mut Table,
        cells: usize,
    ) -> Result<Option<[usize; 8]>, Fault> {
        let colors = table.colors();
        self.call_uncached(
            self.program.global(GlobalHook::DealCounts),
            table,
            Args::Number(cells as i64),
            |value| {
                let (given, colors) = (
                    convert::cast::<Array>(value, "an array of counts")?,
                    colors.collect::<Vec<_>>(),
                );
                let mut counts = [0; 8];
                for (color, count) in colors.iter().zip(&given) {
                    counts[color.index()] = convert::int_in(count, 0, 256)? as usize;
                }
                if given.len() != colors.len() || counts.iter().sum::<usize>() != cells {
                    return Err(unplaced_fault(format!(
                        "expected {} counts that add up to {cells}",
                        colors.len()
                    )));
                }
                Ok(counts)
            },
        )
    }

    fn goal(&mut self, table: &mut Table, index: usize) -> Result<Progress, Fault> {
        let Some(goal) = self.program.goals.get(index) else {
            return Ok(Progress::default());
        };
        let (hooks, count, args) = (goal.hooks, goal.count, Args::Goal(index));
        let have = self
            .number(hooks[GoalHook::Have as usize], table, &args, number)?
            .unwrap_or(0);
        let need = self
            .number(hooks[GoalHook::Need as usize], table, &args, number)?
            .unwrap_or(count);
        let met = self.number(hooks[GoalHook::Met as usize], table, &args, truth)?;
        Ok(Progress {
            have,
            need,
            met: met.map_or(have >= need, |met| met == 1),
        })
    }

    fn aim(&mut self, table: &mut Table, index: usize) -> Result<i64, Fault> {
        Ok(self
            .number(
                self.goal_hook(index, GoalHook::Aim),
                table,
                &Args::Goal(index),
                number,
            )?
            .unwrap_or(0))
    }

    fn hopeless(&mut self, table: &mut Table, index: usize) -> Result<Option<String>, Fault> {
        self.call_uncached(
            self.goal_hook(index, GoalHook::Hopeless),
            table,
            Args::Goal(index),
            |value| convert::text(value).map(String::from),
        )
    }

    fn stars(&mut self, table: &mut Table) -> Result<Option<u8>, Fault> {
        let earned = self.number(
            self.program.global(GlobalHook::Stars),
            table,
            &Args::None,
            stars,
        )?;
        Ok(earned.map(|stars| stars as u8))
    }

    fn next_stage(&mut self, table: &mut Table) -> Result<Option<Params>, Fault> {
        self.call_uncached(
            self.program.global(GlobalHook::NextStage),
            table,
            Args::None,
            convert::to_params,
        )
    }

    fn list_moves(&mut self, table: &mut Table, moves: &mut Moves) -> Result<(), Fault> {
        self.list_mode_moves(table, moves)
    }

    fn allows(&mut self, table: &mut Table, made: &Move) -> Result<bool, Fault> {
        let hook = self.program.mode_hooks[MoveHook::Allows as usize];
        self.is_true_of(made, hook, table)
    }

    fn play(&mut self, table: &mut Table, made: &Move) -> Result<(), Fault> {
        self.make(made, self.program.mode_hooks, table)
    }

    fn list_action(
        &mut self,
        table: &mut Table,
        index: usize,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        self.list_action_moves(table, index, moves)
    }

    fn refuse_action(
        &mut self,
        table: &mut Table,
        index: usize,
        made: &Move,
    ) -> Result<Option<&'static str>, Fault> {
        self.action_refusal(table, index, made)
    }

    fn play_action(&mut self, table: &mut Table, index: usize, made: &Move) -> Result<(), Fault> {
        self.pay(table, index)?;
        self.make(made, self.program.actions[index].moves, table)
    }

    fn forbids(&mut self, table: &mut Table, made: &Move) -> Result<bool, Fault> {
        self.is_true_of(made, self.turn_hook(TurnHook::Forbids), table)
    }

    fn after_wave(&mut self, table: &mut Table, wave: &Wave) -> Result<(), Fault> {
        let hook = self.turn_hook(TurnHook::AfterWave);
        self.call(hook, table, &Args::Wave(wave), ignored).map(drop)
    }

    fn opponent(&mut self, table: &mut Table, round: u32) -> Result<bool, Fault> {
        let hook = self.turn_hook(TurnHook::Opponent);
        self.last_to_change_board = hook;
        Ok(self.number(hook, table, &Args::Number(round.into()), truth_or_nothing)? == Some(1))
    }

    fn tick(&mut self, table: &mut Table, index: usize) -> Result<(), Fault> {
        let hook = self.program.timers.get(index).and_then(|(_, hook)| *hook);
        self.call(hook, table, &Args::None, ignored).map(drop)
    }

    fn guess(&mut self, table: &mut Table, index: usize) -> Result<Option<Value>, Fault> {
        let hook = self.program.guesses.get(index).copied().flatten();
        self.call_uncached(hook, table, Args::None, convert::to_value)
    }

    fn position_aim(&mut self, table: &mut Table) -> Result<i64, Fault> {
        let aim = self.number(self.program.position_aim, table, &Args::None, number)?;
        Ok(aim.unwrap_or(0))
    }

    fn scene(&mut self, table: &mut Table) -> Scene {
        // The window's thread has a small stack, and would map a new one for each look.
        with_deep_stack(|| self.build_scene(table))
    }

    fn action_view(
        &mut self,
        table: &mut Table,
        index: usize,
    ) -> Result<Option<ActionView>, Fault> {
        self.build_action_view(table, index)
    }

    fn ghosts(&mut self, table: &mut Table, made: &Move) -> Result<Vec<Ghost>, Fault> {
        let action = made
            .action()
            .and_then(|name| self.catalog.find_action(name));
        let hooks = action.map_or(self.program.mode_hooks, |index| {
            self.program.actions[index].moves
        });
        self.build_ghosts(hooks, table, Args::Move(made))
    }

    fn culprit(&self) -> Place {
        let refills = || {
            self.program
                .global(GlobalHook::SpawnTable)
                .or(self.program.global(GlobalHook::SpecialFor))
        };
        self.last_to_change_board
            .or_else(refills)
            .map_or(Place::Level, |hook| self.program.place(hook))
    }
}
