//! A level's compiled mods, and the way to call into them.

use std::sync::Arc;

use gridfall_core::{Catalog, Fault, Params, Place, Table, Value};
use rhai::{
    AST, Dynamic, EvalAltResult, ImmutableString, Map, Module, NativeCallContext, Position,
};

use crate::{
    api::engine,
    args::Args,
    call::{self, CallLog, HookCall, Phase},
    errors::{ScriptResult, unplaced_fault},
    failure::Started,
    fast::Code,
    hooks::{Access, GLOBALS, GlobalHook},
    keys::{
        ACTION_SHOWN_KEYS, GOAL_HOOKS, MOVE_HOOKS, MoveHook, TRIGGERS, TURN_HOOKS, WIDGET_KEYS,
    },
    monitor::Monitor,
    sandbox::{self, Constants, Loaded, budget::Budget, with_deep_stack},
    source::SourceMap,
};

/// A place in [`Program::hooks`].
pub(crate) type HookId = usize;

/// One compiled file.
pub(crate) struct CompiledFile {
    /// Which of the level's mods it is in.
    pub(crate) owner: usize,
    /// As it is written, without probes.
    pub(crate) ast: AST,
    /// Its functions, with their constants and imports. It is empty while the file loads.
    pub(crate) module: Arc<Module>,
    pub(crate) constants: Option<Constants>,
}

/// One mod's definition of a hook.
#[derive(Clone, Debug)]
pub(crate) struct HookFunction {
    pub(crate) file: usize,
    pub(crate) name: ImmutableString,
    /// What a closure captured. Each call gets a copy, so no state hides there.
    pub(crate) captured: Vec<Dynamic>,
    /// A closure may leave out the argument if it has no use for it.
    pub(crate) takes_argument: bool,
    pub(crate) position: Position,
}

/// A hook, with every definition of it in load order.
#[derive(Debug)]
pub(crate) struct Hook {
    /// Such as `score` or `bomb.blast`.
    pub(crate) name: String,
    /// The name, as a message starts with it.
    pub(crate) title: String,
    pub(crate) access: Access,
    pub(crate) definitions: Vec<HookFunction>,
}

pub(crate) type HookIds<const N: usize> = [Option<HookId>; N];

/// The hooks of a mode or an action.
pub(crate) type MoveHooks = HookIds<{ MOVE_HOOKS.len() }>;

/// The hooks of a kind of piece or layer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThingHooks {
    pub(crate) triggers: HookIds<{ TRIGGERS.len() }>,
    pub(crate) look: Option<HookId>,
}

/// A key that takes a value, or a function that returns one.
#[derive(Clone, Debug, Default)]
pub(crate) enum Given {
    #[default]
    Nothing,
    Value(Value),
    Hook(HookId),
}

impl Given {
    pub(crate) fn hook(&self) -> Option<HookId> {
        match *self {
            Self::Hook(hook) => Some(hook),
            _ => None,
        }
    }

    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ActionHooks {
    pub(crate) moves: MoveHooks,
    pub(crate) when: Option<HookId>,
    pub(crate) price: Given,
    pub(crate) shown: [Given; ACTION_SHOWN_KEYS.len()],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WidgetHooks {
    pub(crate) name: Arc<str>,
    pub(crate) shown: [Given; WIDGET_KEYS.len()],
}

/// One of the level's goals.
#[derive(Debug)]
pub(crate) struct LevelGoal {
    pub(crate) keys: Map,
    pub(crate) hooks: HookIds<{ GOAL_HOOKS.len() }>,
    /// What is needed, if no hook says.
    pub(crate) count: i64,
}

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) goal_kinds: Vec<crate::goals::GoalKind>,
    pub(crate) sources: SourceMap,
    pub(crate) files: Vec<CompiledFile>,
    pub(crate) loaded: Loaded,
    pub(crate) hooks: Vec<Hook>,
    /// The same hooks, for the fast path.
    pub(crate) code: Code,
    pub(crate) globals: HookIds<{ GLOBALS.len() }>,
    /// By the index of the kind.
    pub(crate) piece_hooks: Vec<ThingHooks>,
    pub(crate) layer_hooks: Vec<ThingHooks>,
    /// Those of the level's mode, if a script declares it.
    pub(crate) mode_hooks: MoveHooks,
    /// In the order of the catalog's actions.
    pub(crate) actions: Vec<ActionHooks>,
    pub(crate) turn_hooks: HookIds<{ TURN_HOOKS.len() }>,
    /// The name and the hook of each of the catalog's timers.
    pub(crate) timers: Vec<(String, Option<HookId>)>,
    /// In the order of the catalog's secrets.
    pub(crate) guesses: Vec<Option<HookId>>,
    pub(crate) position_aim: Option<HookId>,
    pub(crate) widgets: Vec<WidgetHooks>,
    pub(crate) lesson: Given,
    pub(crate) goals: Vec<LevelGoal>,
    pub(crate) catalog: Catalog,
    pub(crate) params: Params,
    /// The goals that the level wrote, as scripts see them.
    pub(crate) written_goals: rhai::Array,
    /// The level's `stars`, for scripts that ask before there is a game.
    pub(crate) star_marks: Vec<i64>,
    pub(crate) gravity: gridfall_core::Gravity,
    /// Where each piece and layer was last declared.
    pub(crate) declared_at: Vec<(String, Position)>,
    /// What the scripts printed while they loaded.
    pub(crate) load_output: Monitor,
    /// It is an achievements script, which takes its names from the game that it looks at.
    pub(crate) is_apart_from_rules: bool,
}

/// What one call needs besides its hook.
pub(crate) struct CallInputs<'a> {
    pub(crate) args: Args<'a>,
    pub(crate) table: Option<&'a mut Table>,
    pub(crate) log: &'a mut CallLog,
    pub(crate) budget: &'a mut Budget,
    pub(crate) monitor: Option<&'a Monitor>,
}

impl HookFunction {
    pub(crate) fn invoke(
        &self,
        module: Arc<Module>,
        level: usize,
        argument: Option<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let mut global = engine().new_global_runtime_state();
        global.lib.push(module);
        global.level = level;
        let argument = self.takes_argument.then(|| argument.unwrap_or_default());
        let mut values: Vec<_> = self.captured.iter().cloned().chain(argument).collect();
        let context = NativeCallContext::new_with_all_fields(
            engine(),
            &self.name,
            None,
            &global,
            Position::NONE,
        );
        let result = context.call_fn_raw(
            &self.name,
            false,
            false,
            &mut values.iter_mut().collect::<Vec<_>>(),
        );
        result.map(Dynamic::flatten).or_else(|error| match *error {
            EvalAltResult::Exit(value, _) => Ok(value),
            _ => Err(error),
        })
    }
}

impl Program {
    #[inline]
    pub(crate) fn global(&self, hook: GlobalHook) -> Option<HookId> {
        self.globals[hook as usize]
    }

    /// The place of the newest definition of `hook`.
    pub(crate) fn place(&self, hook: HookId) -> Place {
        self.hooks[hook]
            .definitions
            .last()
            .map_or(Place::Level, |function| {
                self.sources.place(function.position)
            })
    }

    /// The place of the action's `play`, which every action has.
    pub(crate) fn action_place(&self, index: usize) -> Place {
        let play = self.actions[index].moves[MoveHook::Play as usize];
        play.map_or(Place::Level, |hook| self.place(hook))
    }

    /// Runs `hook`, and makes of its result what `read` does.
    pub(crate) fn run<T>(
        &self,
        id: HookId,
        context: CallInputs,
        read: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let args = context.args;
        self.run_with(id, context, || args.value(self), read)
    }

    /// Like [`run`](Self::run), with an `argument` of the caller's own.
    #[inline]
    pub(crate) fn run_with<T>(
        &self,
        id: HookId,
        context: CallInputs,
        argument: impl FnOnce() -> Option<Dynamic>,
        read: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let CallInputs {
            args,
            table,
            log,
            budget,
            monitor,
        } = context;
        let hook = &self.hooks[id];
        let definition = hook.definitions.len() - 1;
        let function = &hook.definitions[definition];
        let hook_call = HookCall {
            program: self,
            hook,
            definition,
            args,
            table,
            log,
            monitor,
        };
        let module = Arc::clone(&self.files[function.file].module);
        // The result is dropped in here too, since it may be nested very deep.
        with_deep_stack(|| {
            let result = sandbox::run(&self.loaded, budget, || {
                call::enter(Phase::Hook(hook_call), || {
                    function.invoke(module, 0, argument())
                })
            });
            let started = Started::Function(&hook.title, function.position);
            let value = result.map_err(|failure| failure.into_fault(&self.sources, started))?;
            read(&value).map_err(|fault| self.wrong_result(id, &value, &fault))
        })
    }

    /// The fault of a hook whose `value` was refused because of `cause`.
    #[cold]
    pub(crate) fn wrong_result(&self, id: HookId, value: &Dynamic, cause: &Fault) -> Fault {
        let help = cause.help().map(str::to_owned).or_else(|| {
            value.is_unit().then(|| {
                "a function returns its last expression, which has no `;` after it".to_owned()
            })
        });
        let title = &self.hooks[id].title;
        let message = format!("in what {title} returned: {}", cause.message());
        Fault::new(self.place(id), message).with_help(help)
    }

    /// Runs a hook that is asked once, before there is a game.
    pub(crate) fn run_before_game<T>(
        &self,
        id: HookId,
        args: Args,
        budget: &mut Budget,
        read: impl FnOnce(&Dynamic) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.run(
            id,
            CallInputs {
                args,
                table: None,
                log: &mut CallLog::default(),
                budget,
                monitor: Some(&self.load_output),
            },
            read,
        )
    }
}

/// Calls the definition that the running hook replaced. It returns `()` if there is none.
pub(crate) fn previous(
    context: &NativeCallContext,
    argument: Option<Dynamic>,
) -> ScriptResult<Dynamic> {
    let found = call::with(|phase| {
        let Phase::Hook(hook_call) = phase else {
            return Err(unplaced_fault(
                "`previous` can only be called inside a hook",
            ));
        };
        let Some(definition) = hook_call.definition.checked_sub(1) else {
            return Ok(None);
        };
        hook_call.definition = definition;
        let function = hook_call.hook.definitions[definition].clone();
        Ok(Some((
            Arc::clone(&hook_call.program.files[function.file].module),
            function,
            hook_call.args.value(hook_call.program),
        )))
    })?;
    let Some((module, function, own_argument)) = found else {
        return Ok(Dynamic::UNIT);
    };
    let result = function.invoke(module, context.call_level(), argument.or(own_argument));
    call::with(|phase| {
        if let Phase::Hook(hook_call) = phase {
            hook_call.definition += 1;
        }
        Ok(())
    })?;
    result
}
