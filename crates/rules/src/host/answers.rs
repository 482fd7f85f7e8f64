//! Which hook answers each of the core's questions.

use std::sync::Arc;

use gridfall_core::{
    ActionView, Catalog, Cause, Cell, Fault, Finale, Ghost, Match, Moment, Move, Moves, Pair,
    Params, Piece, Place, Progress, Rules, Scene, Subject, Table, Trigger, Value, Wave,
};
use rhai::Array;

use super::Host;
use crate::{
    args::Args,
    convert,
    errors::unplaced_fault,
    hook_result::{
        HookResult, ignored, number, number_or_nothing, piece, special, stars, target, truth,
        truth_or_nothing,
    },
    hooks::GlobalHook,
    keys::{GoalHook, MoveHook, TurnHook},
    request,
    sandbox::with_deep_stack,
};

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

    fn moves_needed(&mut self, table: &mut Table) -> Result<Option<u32>, Fault> {
        let mut most = 0;
        for index in 0..self.program.goals.len() {
            let (args, stuck) = (Args::Goal(index), self.goal_hook(index, GoalHook::Stuck));
            if self.number(stuck, table, &args, truth_or_nothing)? == Some(1) {
                return Ok(None);
            }
            let needed = self.goal_hook(index, GoalHook::MovesNeeded);
            most = most.max(self.number(needed, table, &args, number)?.unwrap_or(0));
        }
        Ok(Some(u32::try_from(most).unwrap_or(u32::MAX)))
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
