//! Compiling all hooks of a level: registers, labels, and the functions that a hook calls, each of
//! which is compiled afresh in the place of its call.

use std::{rc::Rc, sync::Arc};

use rhai::{ASTNode, Dynamic, ImmutableString, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use super::{
    MAX_MADE,
    code::{ARGUMENT, Code, CompiledHook, Edit, Label, NOTHING, Register, Step},
    heap::Names,
    value::Value,
};
use crate::{
    program::{Hook, Program},
    sandbox::with_deep_stack,
    syntax,
};

/// A hook that needs more nodes, steps, labels and registers than this is left to Rhai. So are all
/// that come after the level's hooks together have needed `MAX_SIZE`.
const MAX_HOOK_SIZE: usize = 20_000;
const MAX_SIZE: usize = 150_000;
const MAX_CALL_DEPTH: usize = 12;
const MAX_NESTING: usize = 200;
/// Half of Rhai's limit.
const MAX_VARIABLES: usize = 256;

pub(crate) fn compile(program: &Program) -> Code {
    let mut compiler = Compiler {
        program,
        code: Code::default(),
        definitions: FxHashMap::default(),
        bodies: FxHashMap::default(),
        function_numbers: FxHashMap::default(),
        uses: Vec::new(),
        size: 0,
        hook: HookInProgress::default(),
    };
    for (file, compiled) in program.files.iter().enumerate() {
        for function in compiled.ast.iter_fn_def() {
            let namesakes = compiler.definitions.entry((file, function.name.as_str()));
            namesakes.or_default().push(function);
        }
    }
    // These two are `NOTHING` and `ARGUMENT`.
    compiler.constant(Value::UNIT);
    compiler.constant(Value::UNIT);
    let (code, catalog) = (&mut compiler.code, &program.catalog);
    code.names = Names::new(&mut code.constants, catalog);
    for goal in &program.goals {
        let keys = Dynamic::from_map(goal.keys.clone());
        code.goals.push(code.constants.import(&keys, catalog));
    }
    with_deep_stack(|| program.hooks.iter().for_each(|hook| compiler.add(hook)));
    compiler.code.constants.keep();
    compiler.code
}

pub(super) struct Compiler<'a> {
    pub(super) program: &'a Program,
    pub(super) code: Code,
    /// The functions of each name in each file.
    definitions: FxHashMap<(usize, &'a str), Vec<&'a Arc<ScriptFuncDef>>>,
    bodies: FxHashMap<*const ScriptFuncDef, Rc<[Stmt]>>,
    pub(super) function_numbers: FxHashMap<ImmutableString, u16>,
    /// By register.
    uses: Vec<Use>,
    size: usize,
    pub(super) hook: HookInProgress<'a>,
}

#[derive(Default)]
pub(super) struct HookInProgress<'a> {
    pub(super) written: Option<&'a Hook>,
    pub(super) defeats_the_cache: bool,
    /// The functions that are being compiled, outermost first.
    pub(super) frames: Vec<Frame>,
    steps: Vec<Step>,
    /// The step that each label stands before.
    labels: Vec<usize>,
    nesting: usize,
    size_before: usize,
    is_too_large: bool,
}

#[derive(Clone, Copy, Default)]
struct Use {
    /// It holds a partial result, which nothing else refers to.
    is_temporary: bool,
    /// It may hold a constant, or a part of one, which Rhai would not let the script change.
    is_read_only: bool,
    /// A constant may have been pushed onto its array. Rhai refuses to assign to such an item.
    has_read_only_item: bool,
    /// It most likely holds a whole number.
    is_number: bool,
    /// Its array is changed in place somewhere.
    is_edited: bool,
    /// The assignments to it that have been compiled so far.
    writes: u32,
}

pub(super) struct Frame {
    pub(super) file: usize,
    /// Which of the hook's definitions it is part of.
    pub(super) definition: usize,
    pub(super) variables: Vec<Variable>,
    pub(super) loops: Vec<Loop>,
    /// Where `return` puts its value, and goes.
    pub(super) exit: Option<(Register, Label)>,
    function: *const ScriptFuncDef,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: ImmutableString,
    pub(super) register: Register,
}

#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub(super) result: Register,
    pub(super) again: Label,
    pub(super) end: Label,
}

/// A value that waits in a register while others are worked out. If that register is a variable's,
/// they might assign to it.
#[derive(Clone, Copy)]
pub(super) struct Waiting(Register, u32);

impl<'a> Compiler<'a> {
    fn add(&mut self, hook: &'a Hook) {
        self.hook = HookInProgress {
            written: Some(hook),
            size_before: self.size,
            ..HookInProgress::default()
        };
        let result = self.definition(hook.definitions.len() - 1, ARGUMENT);
        self.emit(Step::Return(result));
        let compiled = match self.hook.is_too_large {
            true => CompiledHook::default(),
            false => self.finish(),
        };
        self.code.hooks.push(compiled);
    }

    /// Drops the steps that have turned out to be needless, and has jumps name their steps.
    fn finish(&mut self) -> CompiledHook {
        let (mut steps, mut new_places) = (Vec::new(), Vec::new());
        for &step in &self.hook.steps {
            new_places.push(steps.len() as Label);
            let uses = |register: Register| self.uses[usize::from(register)];
            match step {
                Step::Share(variable) if !uses(variable).is_edited => {}
                Step::Edit(call, Edit::Set) if uses(call.arguments[0]).has_read_only_item => {
                    steps.push(Step::GiveUp);
                }
                _ => steps.push(step),
            }
        }
        for label in steps.iter_mut().filter_map(Step::label_mut) {
            let place = new_places.get(self.hook.labels[usize::from(*label)]);
            *label = place.copied().unwrap_or(Label::MAX);
        }
        CompiledHook {
            steps,
            defeats_the_cache: self.hook.defeats_the_cache,
        }
    }

    /// Counts one more part of the hook, and says whether there is room for it.
    pub(super) fn grow(&mut self) -> bool {
        self.size += 1;
        self.hook.is_too_large |= self.size > MAX_SIZE.min(self.hook.size_before + MAX_HOOK_SIZE)
            || self.code.registers.len() >= Register::MAX.into()
            || self.code.constants.made > MAX_MADE;
        !self.hook.is_too_large
    }

    /// Compiles a node of the syntax tree. One that `compile` has no steps for is given up on.
    pub(super) fn node(&mut self, compile: impl FnOnce(&mut Self) -> Option<Register>) -> Register {
        self.hook.nesting += 1;
        let fits = self.grow() && self.hook.nesting <= MAX_NESTING;
        let result = fits.then(|| compile(self)).flatten();
        self.hook.nesting -= 1;
        result.unwrap_or_else(|| {
            self.emit(Step::GiveUp);
            NOTHING
        })
    }

    pub(super) fn emit(&mut self, step: Step) {
        if self.grow() {
            self.hook.steps.push(step);
        }
    }

    /// A new label. A jump to one that is never placed gives up.
    pub(super) fn label(&mut self) -> Label {
        if self.grow() {
            self.hook.labels.push(usize::MAX);
        }
        self.hook.labels.len().saturating_sub(1) as Label
    }

    pub(super) fn place(&mut self, label: Label) {
        if let Some(place) = self.hook.labels.get_mut(usize::from(label)) {
            *place = self.hook.steps.len();
        }
    }

    pub(super) fn constant(&mut self, value: Value) -> Register {
        if !self.grow() {
            return NOTHING;
        }
        self.code.registers.push(value);
        self.uses.push(Use {
            is_number: value.as_int().is_some(),
            ..Use::default()
        });
        (self.uses.len() - 1) as Register
    }

    pub(super) fn import(&mut self, value: &Dynamic) -> Option<Register> {
        let value = self.code.constants.import(value, &self.program.catalog)?;
        Some(self.constant(value))
    }

    /// The same, for one of the script's constants.
    pub(super) fn read_only(&mut self, value: &Dynamic) -> Option<Register> {
        let constant = self.import(value)?;
        let copy = self.copied(constant);
        self.set_read_only(copy, true);
        Some(copy)
    }

    pub(super) fn temporary(&mut self) -> Register {
        let register = self.constant(Value::UNIT);
        self.uses[usize::from(register)].is_temporary = register != NOTHING;
        register
    }

    pub(super) fn copy(&mut self, to: Register, from: Register) {
        if to != NOTHING {
            self.emit(Step::Copy { to, from });
            self.pass_on_read_only(from, to);
        }
    }

    pub(super) fn is_number(&self, register: Register) -> bool {
        self.uses[usize::from(register)].is_number
    }

    pub(super) fn set_number(&mut self, register: Register, is_number: bool) {
        self.uses[usize::from(register)].is_number = is_number && register != NOTHING;
    }

    pub(super) fn is_read_only(&self, register: Register) -> bool {
        self.uses[usize::from(register)].is_read_only
    }

    pub(super) fn set_read_only(&mut self, register: Register, is_read_only: bool) {
        self.uses[usize::from(register)].is_read_only = is_read_only && register != NOTHING;
    }

    /// A constant stays one for as long as Rhai only moves it. Reading a variable makes a copy.
    pub(super) fn pass_on_read_only(&mut self, from: Register, to: Register) {
        let is_moved = self.uses[usize::from(from)].is_temporary;
        if is_moved && self.is_read_only(from) && self.uses[usize::from(to)].is_temporary {
            self.set_read_only(to, true);
        }
    }

    /// A register with `value` in it, which may be changed.
    pub(super) fn own(&mut self, value: Register) -> Register {
        let register = match self.uses[usize::from(value)].is_temporary {
            true => value,
            false => self.copied(value),
        };
        self.uses[usize::from(register)].is_temporary = false;
        register
    }

    pub(super) fn copied(&mut self, value: Register) -> Register {
        let copy = self.temporary();
        self.copy(copy, value);
        self.set_number(copy, self.is_number(value));
        copy
    }

    pub(super) fn note_write(&mut self, register: Register) {
        self.uses[usize::from(register)].writes += 1;
    }

    pub(super) fn note_edit(&mut self, edit: Edit, list: Register, others: &[Register]) {
        let mut others = others.iter().map(|&it| self.uses[usize::from(it)]);
        let gets_read_only_item = others.any(|it| match edit {
            Edit::Set => it.has_read_only_item,
            _ => it.is_temporary && it.is_read_only,
        });
        self.note_write(list);
        let uses = &mut self.uses[usize::from(list)];
        uses.is_edited = true;
        uses.has_read_only_item |= gets_read_only_item;
    }

    pub(super) fn wait(&self, register: Register) -> Waiting {
        Waiting(register, self.uses[usize::from(register)].writes)
    }

    pub(super) fn resume(&self, Waiting(register, writes): Waiting) -> Option<Register> {
        (self.uses[usize::from(register)].writes == writes).then_some(register)
    }

    pub(super) fn frame(&mut self) -> Option<&mut Frame> {
        self.hook.frames.last_mut()
    }

    pub(super) fn variable(&self, name: &str) -> Option<Variable> {
        let mut variables = self.hook.frames.last()?.variables.iter();
        variables.rfind(|it| it.name == name).cloned()
    }

    pub(super) fn declare(&mut self, name: &ImmutableString, value: Register) -> Register {
        let register = self.own(value);
        if let Some(frame) = self.hook.frames.last_mut() {
            self.hook.is_too_large |= frame.variables.len() >= MAX_VARIABLES;
            frame.variables.push(Variable {
                name: name.clone(),
                register,
            });
        }
        register
    }

    /// The functions that `file` calls `name`.
    pub(super) fn functions(&self, file: usize, name: &str) -> Vec<&'a Arc<ScriptFuncDef>> {
        let definitions: &FxHashMap<(usize, &str), _> = &self.definitions;
        definitions.get(&(file, name)).cloned().unwrap_or_default()
    }

    /// Compiles one mod's definition of the hook.
    pub(super) fn definition(&mut self, definition: usize, argument: Register) -> Register {
        self.node(|this| {
            let written = &this.hook.written?.definitions[definition];
            let mut arguments = Vec::new();
            for captured in &written.captured {
                arguments.push(this.read_only(captured)?);
            }
            arguments.extend(written.takes_argument.then_some(argument));
            let mut namesakes = this.functions(written.file, &written.name).into_iter();
            let function = namesakes.find(|it| it.params.len() == arguments.len())?;
            this.inline(written.file, definition, function, Vec::new(), &arguments)
        })
    }

    /// Compiles a call of `function`. Its first parameters are the `captured` variables themselves,
    /// and the others get `arguments`.
    pub(super) fn inline(
        &mut self,
        file: usize,
        definition: usize,
        function: &'a Arc<ScriptFuncDef>,
        captured: Vec<Variable>,
        arguments: &[Register],
    ) -> Option<Register> {
        let (frames, key) = (&self.hook.frames, Arc::as_ptr(function));
        let is_recursive = frames.iter().any(|frame| frame.function == key);
        if is_recursive || frames.len() >= MAX_CALL_DEPTH || function.this_type.is_some() {
            return None;
        }
        let body = Rc::clone(self.bodies.entry(key).or_insert_with(|| body_of(function)));
        let parameters = function.params.iter().skip(captured.len());
        self.hook.frames.push(Frame {
            file,
            definition,
            variables: captured,
            loops: Vec::new(),
            exit: None,
            function: key,
        });
        for (name, &value) in parameters.zip(arguments) {
            self.declare(name, value);
        }
        let value = self.block(&body, true);
        let Some((result, end)) = self.hook.frames.pop()?.exit else {
            return Some(value);
        };
        self.copy(result, value);
        self.place(end);
        Some(result)
    }
}

/// Rhai shows a function's body only by walking its file.
fn body_of(function: &Arc<ScriptFuncDef>) -> Rc<[Stmt]> {
    let mut body = Vec::new();
    syntax::file_of(Arc::clone(function)).walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(statement)] = path {
            body.push((*statement).clone());
        }
        true
    });
    body.into()
}
