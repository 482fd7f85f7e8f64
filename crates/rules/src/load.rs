//! Compiling a level's mods and running their top levels, once.

use std::sync::Arc;

use gridfall_core::{Answers, Fault, Setup};
use rhai::{Dynamic, Engine, FnAccess, Map, Module, ModuleResolver, Position};

use crate::{
    achievements::Declared,
    api::engine,
    args::Args,
    call::{self, Phase},
    convert,
    errors::{ScriptResult, raise, syntax_fault, unknown, unplaced_fault},
    failure::Started,
    fast,
    goals::{self, GoalKind},
    hooks::{Access, GLOBALS, GlobalHook},
    keys::{GoalHook, MoveHook, TurnHook},
    program::{CompiledFile, Hook, HookFunction, HookId, MoveHooks, Program},
    sandbox::{
        self, Constants, Size,
        budget::{Budget, charge_work},
        memory, with_deep_stack,
    },
    source::{Mod, Script},
    syntax::DefinedNames,
};

const MAX_IMPORT_DEPTH: usize = 8;
const MAX_SPAWNS: usize = 256;
/// The memory that is counted for each declaration, besides its hooks.
const DECLARATION_BYTES: u64 = 4 << 10;

/// A program in the making.
#[derive(Default)]
pub(crate) struct Loader {
    pub(crate) program: Program,
    pub(crate) goal_kinds: Vec<GoalKind>,
    /// The hooks of each of the catalog's modes.
    pub(crate) modes: Vec<MoveHooks>,
    /// Present if the script is one of achievements, and not of rules.
    pub(crate) achievements: Option<Declared>,
    /// The mod that is loading, and its place in the order.
    current: Option<(usize, Mod)>,
    /// The functions of that mod.
    defined: Arc<DefinedNames>,
    /// The files whose top level is running, outermost first, each with its index in `files`.
    open: Vec<(String, usize)>,
    /// The current mod's files that have finished.
    imported: Vec<(String, Arc<Module>)>,
}

pub(crate) fn load(mods: &[Mod], setup: &Setup) -> Result<Program, Vec<Fault>> {
    let mut loader = Loader::default();
    loader.program.params = setup.params.clone();
    loader.program.written_goals = setup.goals.iter().map(goals::to_dynamic).collect();
    loader.program.star_marks = setup.stars.clone();
    loader.program.gravity = setup.gravity.clone();
    let mut faults = Vec::new();
    for (index, one) in mods.iter().enumerate() {
        faults.extend(loader.load_mod(index, one).err());
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let Loader {
        mut program,
        goal_kinds,
        modes,
        ..
    } = loader;
    let mode = program
        .catalog
        .modes
        .iter()
        .position(|mode| mode.name.eq_ignore_ascii_case(&setup.mode));
    program.mode_hooks = mode.map(|index| modes[index]).unwrap_or_default();
    program.catalog.chooses_spawns = program.global(GlobalHook::SpawnAt).is_some();
    program.catalog.answers = answers(&program);
    faults.extend(read_spawn_table(&mut program).err());
    faults.extend(goals::attach(&mut program, &goal_kinds, &setup.goals));
    // A mod can vouch only for its own rules: any other may add a way to win.
    for goal in program.goals.iter_mut().filter(|_| mods.len() > 1) {
        goal.hooks[GoalHook::Stuck as usize] = None;
        goal.hooks[GoalHook::MovesNeeded as usize] = None;
    }
    program.goal_kinds = goal_kinds;
    if faults.is_empty() {
        program.code = fast::compile(&program);
        Ok(program)
    } else {
        Err(faults)
    }
}

fn answers(program: &Program) -> Answers {
    let in_turn = |hook: TurnHook| program.turn_hooks[hook as usize].is_some();
    let mut things = program.piece_hooks.iter().chain(&program.layer_hooks);
    let lists_all = |hooks: &MoveHooks| {
        hooks[MoveHook::Moves as usize].is_none() || hooks[MoveHook::Allows as usize].is_none()
    };
    let mut actions = program.actions.iter().zip(&program.catalog.actions);
    Answers {
        no_finale: program.global(GlobalHook::Finale).is_none(),
        lists_every_move: lists_all(&program.mode_hooks)
            && actions.all(|(hooks, action)| action.booster || lists_all(&hooks.moves)),
        forbids: in_turn(TurnHook::Forbids),
        after_wave: in_turn(TurnHook::AfterWave),
        opponent: in_turn(TurnHook::Opponent),
        position_aim: program.position_aim.is_some(),
        scene: things.any(|hooks| hooks.look.is_some())
            || !program.widgets.is_empty()
            || !program.lesson.is_nothing()
            || program.mode_hooks[MoveHook::Ghost as usize].is_some(),
    }
}

fn read_spawn_table(program: &mut Program) -> Result<(), Fault> {
    let Some(hook) = program.global(GlobalHook::SpawnTable) else {
        return Ok(());
    };
    let read = |value: &Dynamic| {
        let table = convert::cast::<Map>(value, "a map of pieces to weights")?;
        let entry = |(token, weight): (&rhai::Identifier, _)| {
            Ok((
                convert::refill(token, &program.catalog)?,
                convert::int_in(weight, 0, 1_000_000)? as u32,
            ))
        };
        if table.len() > MAX_SPAWNS {
            return Err(unplaced_fault(format!("it can have {MAX_SPAWNS} entries")));
        }
        let spawns = table.iter().map(entry).collect::<Result<Vec<_>, Fault>>()?;
        if spawns.iter().all(|&(_, weight)| weight == 0) {
            return Err(unplaced_fault("nothing has a weight above 0"));
        }
        Ok(spawns)
    };
    let spawns = program.run_before_game(hook, Args::None, &mut Budget::default(), |value| {
        convert::optional(value, read)
    })?;
    program.catalog.spawns = spawns.unwrap_or_default();
    Ok(())
}

impl Loader {
    pub(crate) fn for_achievements(declared: Declared) -> Self {
        let mut loader = Self {
            achievements: Some(declared),
            ..Self::default()
        };
        loader.program.is_apart_from_rules = true;
        loader
    }

    pub(crate) fn load_mod(&mut self, index: usize, one: &Mod) -> Result<(), Fault> {
        self.current = Some((index, one.clone()));
        let scripts = one.others.values().chain([&one.main]);
        self.defined = DefinedNames::in_texts(scripts.map(|script| &*script.text)).into();
        self.open.clear();
        self.imported.clear();
        let mut loaded = std::mem::take(&mut self.program.loaded);
        let result = with_deep_stack(|| {
            let top_level = || evaluate("main.rhai", &one.main).map(drop);
            sandbox::load(&mut loaded, || call::enter(Phase::Load(self), top_level))
                .map_err(|failure| failure.into_fault(&self.program.sources, Started::TopLevel))
        });
        self.program.loaded = loaded;
        result
    }

    /// The file whose top level is running.
    pub(crate) fn running_file(&self) -> usize {
        self.open.last().map_or(0, |&(_, file)| file)
    }

    /// Adds `function` as the newest definition of the hook in `slot`, and returns the hook.
    pub(crate) fn define(
        &mut self,
        slot: Option<HookId>,
        name: String,
        access: Access,
        function: HookFunction,
    ) -> HookId {
        let captured = function.captured.iter().flat_map(Size::of);
        let bytes = captured.map(|size| 16 + size.bytes).sum::<u64>();
        let _ = memory::keep(256 + 2 * name.len() as u64 + bytes);
        let hooks = &mut self.program.hooks;
        let id = slot.unwrap_or_else(|| {
            hooks.push(Hook {
                title: format!("`{name}`"),
                name,
                access,
                definitions: Vec::new(),
            });
            hooks.len() - 1
        });
        hooks[id].definitions.push(function);
        id
    }

    fn open(&mut self, name: &str, script: &Script) -> Result<rhai::AST, Fault> {
        let text = self.program.sources.add(script)?;
        let ast = sandbox::compile(engine(), &text)
            .map_err(|error| syntax_fault(&error, &self.program.sources))?;
        let owner = self.current.as_ref().map_or(0, |(index, _)| *index);
        self.open.push((name.to_owned(), self.program.files.len()));
        self.program.files.push(CompiledFile {
            owner,
            ast: ast.clone(),
            module: Arc::default(),
            constants: None,
        });
        Ok(ast)
    }

    /// Keeps the finished file's functions, and makes hooks of those with a hook's name.
    fn close(&mut self, module: &Arc<Module>, constants: Option<Constants>) -> Result<(), Fault> {
        let Some((name, file)) = self.open.pop() else {
            return Ok(());
        };
        self.imported.push((name, Arc::clone(module)));
        self.program.files[file].module = Arc::clone(module);
        self.program.files[file].constants = constants;
        let ast = self.program.files[file].ast.clone();
        let has_hooks = self.achievements.is_none();
        for hook in GLOBALS.iter().filter(|_| has_hooks) {
            let arity = usize::from(!hook.argument.is_empty());
            let named = ast
                .iter_fn_def()
                .filter(|found| found.name == hook.name && found.access == FnAccess::Public);
            let Some(found) =
                named.min_by_key(|found| (found.params.len() != arity, found.params.len()))
            else {
                continue;
            };
            let position = found.body.start_position();
            if found.params.len() != arity {
                let fault = unplaced_fault(format!(
                    "the hook `{}` has the wrong number of arguments",
                    hook.name
                ));
                let help = format!(
                    "write `fn {}({})`, or give this function another name",
                    hook.name, hook.argument
                );
                return Err(fault
                    .with_help(help)
                    .at(self.program.sources.place(position)));
            }
            let function = HookFunction {
                file,
                name: found.name.clone(),
                captured: Vec::new(),
                takes_argument: arity == 1,
                position,
            };
            let id = self.define(
                self.program.global(hook.id),
                hook.name.to_owned(),
                hook.access,
                function,
            );
            self.program.globals[hook.id as usize] = Some(id);
        }
        Ok(())
    }

    /// The current mod's file at `path`: its module if it has loaded, or else its script.
    fn find(&self, path: &str) -> Result<Result<Arc<Module>, (String, Script)>, Fault> {
        let relative = path.trim_start_matches("./");
        if relative.contains(['\\', ':'])
            || relative
                .split('/')
                .any(|part| part.is_empty() || part == "..")
        {
            let help = "write its path from the mod's folder, as in `import \"goals\";`".to_owned();
            return Err(unplaced_fault(format!("`{path}` is outside this mod")).with_help(help));
        }
        let name = format!("{}.rhai", relative.trim_end_matches(".rhai"));
        if let Some(start) = self
            .open
            .iter()
            .position(|(open, _)| open.eq_ignore_ascii_case(&name))
        {
            let circle: Vec<_> = self.open[start..]
                .iter()
                .map(|(open, _)| open.as_str())
                .chain([name.as_str()])
                .collect();
            return Err(unplaced_fault(format!(
                "these files import each other in a circle: {}",
                circle.join(" -> ")
            )));
        }
        if let Some((_, module)) = self
            .imported
            .iter()
            .find(|(done, _)| done.eq_ignore_ascii_case(&name))
        {
            return Ok(Ok(Arc::clone(module)));
        }
        if self.open.len() > MAX_IMPORT_DEPTH {
            return Err(unplaced_fault(format!(
                "imports are nested more than {MAX_IMPORT_DEPTH} deep"
            )));
        }
        let files = || self.current.iter().flat_map(|(_, current)| &current.others);
        match files().find(|(other, _)| other.eq_ignore_ascii_case(&name)) {
            Some((name, script)) => Ok(Err((name.clone(), script.clone()))),
            None => Err(unknown(
                "file in this mod",
                &name,
                files().map(|(name, _)| name),
            )),
        }
    }
}

/// Lends the loader to `work`. `what` names the thing that needs it, for use anywhere else.
pub(crate) fn with_loader<T>(
    what: &str,
    work: impl FnOnce(&mut Loader) -> Result<T, Fault>,
) -> ScriptResult<T> {
    let result = call::with(|phase| match phase {
        Phase::Load(loader)
            if loader.achievements.is_some()
                && !matches!(what, "statistic" | "achievement" | "import") =>
        {
            Err(unplaced_fault(format!(
                "`{what}` belongs in a mod's rules, not among its achievements"
            )))
        }
        Phase::Load(loader) => work(loader),
        _ => Err(unplaced_fault(format!(
            "`{what}` belongs at the top level of a mod, outside its hooks"
        ))),
    })?;
    memory::keep(DECLARATION_BYTES)?;
    Ok(result)
}

fn evaluate(name: &str, script: &Script) -> ScriptResult<Arc<Module>> {
    let (ast, defined) = with_loader("import", |loader| {
        Ok((loader.open(name, script)?, Arc::clone(&loader.defined)))
    })?;
    let loaded = sandbox::run_file(engine(), &ast, &defined).inspect_err(|_| {
        // The importing file may catch the error and go on.
        let _ = with_loader("import", |loader| Ok(loader.open.pop()));
    });
    let (module, constants) = loaded?;
    let module = Arc::new(module);
    with_loader("import", |loader| loader.close(&module, constants))?;
    Ok(module)
}

/// Resolves `import` from the loading mod's own files, which are already in memory.
pub(crate) struct Importer;

impl ModuleResolver for Importer {
    fn resolve(
        &self,
        _: &Engine,
        _: Option<&str>,
        path: &str,
        position: Position,
    ) -> ScriptResult<Arc<Module>> {
        let found = with_loader("import", |loader| Ok(loader.find(path)))
            .and_then(|found| found.map_err(raise));
        let found = found.map_err(|mut error| {
            error.set_position(position);
            error
        })?;
        let module = found.or_else(|(name, script)| evaluate(&name, &script))?;
        charge_for_index(&module)?;
        Ok(module)
    }
}

/// A file gets an index of all that it imports, with their imports in turn, once for each way to
/// reach them. A few files that import each other under many names make that huge.
fn charge_for_index(module: &Module) -> ScriptResult<()> {
    let (_, functions, _) = module.count();
    charge_work(1_000 * (functions as u64 + 1))?;
    memory::keep(128 * (functions as u64 + 1))?;
    for (_, exported) in module.iter_var() {
        memory::keep(64 + Size::of(exported)?.bytes)?;
    }
    (module.iter_sub_modules()).try_for_each(|(_, imported)| charge_for_index(imported))
}
