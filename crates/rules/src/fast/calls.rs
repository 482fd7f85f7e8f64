//! Compiling calls: of the script's functions, of the game's and Rhai's, and of closures.

use rhai::{Expr, FnAccess, FnCallExpr, FnPtr, Stmt};

use super::{
    borrowed::{can_be_borrowed, refuses_a_constant},
    code::{ARGUMENT, Call, Edit, Function, MAX_ARGUMENTS, NOTHING, Operator, Register, Step},
    compiler::{Compiler, Variable},
    natives::{self, IN_RANGE},
    statements::range_in,
    value::Value,
};

/// A closure that is written where it is passed: its name, and the variables that it captures.
pub(super) struct Closure {
    name: String,
    pub(super) captured: Vec<Variable>,
}

impl Compiler<'_> {
    /// Whether a file of any function in hand has a function that such a call might mean.
    pub(super) fn is_defined(&self, name: &str, parameters: usize) -> bool {
        let namesakes = self.hook.frames.iter();
        (namesakes.flat_map(|frame| self.functions(frame.file, name)))
            .any(|it| it.params.len() == parameters)
    }

    pub(super) fn is_built_in(&self, call: &FnCallExpr) -> bool {
        !call.is_qualified() && !self.is_defined(&call.name, call.args.len())
    }

    pub(super) fn function_call(&mut self, call: &FnCallExpr) -> Option<Register> {
        (!call.capture_parent_scope).then_some(())?;
        if !self.is_built_in(call) {
            return self.script_call(call);
        }
        match (&*call.name, &call.args[..]) {
            ("previous", [] | [_]) => {
                let argument = call.args.first().map_or(ARGUMENT, |it| self.expression(it));
                let earlier = self.frame()?.definition.checked_sub(1);
                Some(earlier.map_or(NOTHING, |earlier| self.definition(earlier, argument)))
            }
            ("contains", [all, one]) => match range_in(all) {
                Some((ends, includes_end)) => {
                    let arguments = self.operands(ends.iter().chain([one]))?;
                    self.call(IN_RANGE[usize::from(includes_end)], &arguments)
                }
                None => {
                    let all = self.glance(all);
                    let (all, one) = (self.wait(all), self.expression(one));
                    self.call("contains", &[self.resume(all)?, one])
                }
            },
            // Whether this changes a variable depends on whether a closure has captured it.
            (name, _) if refuses_a_constant(name) => None,
            (name, arguments) => {
                let arguments = self.operands(arguments)?;
                self.call(name, &arguments)
            }
        }
    }

    fn script_call(&mut self, call: &FnCallExpr) -> Option<Register> {
        let (own_file, definition) = self.frame().map(|it| (it.file, it.definition))?;
        let file = match call.is_qualified() {
            true => self.imported_file(&call.namespace)?,
            false => own_file,
        };
        let mut namesakes = self.functions(file, &call.name).into_iter();
        let function = namesakes.find(|it| it.params.len() == call.args.len())?;
        // `a in b` calls `contains`, but is looked up as an operator is.
        if call.name == "contains" || call.is_qualified() && function.access != FnAccess::Public {
            return None;
        }
        let arguments = self.operands(&call.args)?;
        self.inline(file, definition, function, Vec::new(), &arguments)
    }

    fn prepare(&mut self, to: Register, name: &str, given: &[Register]) -> Option<Call> {
        let mut arguments = [NOTHING; MAX_ARGUMENTS];
        arguments.get_mut(..given.len())?.copy_from_slice(given);
        let function = match self.function_numbers.get(name) {
            Some(&known) => known,
            None => {
                let (code, catalog) = (&mut self.code, &self.program.catalog);
                let number = u16::try_from(code.functions.len()).ok()?;
                let key = match name.strip_prefix("get$") {
                    Some(property) => Some(code.constants.new_text(property, catalog)?),
                    None => None,
                };
                code.functions.push(Function {
                    name: name.into(),
                    key,
                    can_be_borrowed: can_be_borrowed(name),
                });
                self.function_numbers.insert(name.into(), number);
                number
            }
        };
        Some(Call {
            function,
            to,
            count: given.len() as u8,
            arguments,
        })
    }

    /// Calls an operator, or a function of the game's or of Rhai's.
    pub(super) fn call(&mut self, name: &str, arguments: &[Register]) -> Option<Register> {
        let to = self.temporary();
        self.call_into(to, name, arguments);
        if let ("param" | "pick" | "recall" | "shuffled", Some(&given)) = (name, arguments.last()) {
            self.pass_on_read_only(given, to);
            self.set_number(to, self.is_number(given));
        }
        Some(to)
    }

    pub(super) fn call_into(&mut self, to: Register, name: &str, arguments: &[Register]) {
        let Some(call) = self.prepare(to, name, arguments) else {
            return self.emit(Step::GiveUp);
        };
        // The cache can hold only a whole number that is recalled.
        let recalls_more = name == "recall" && !self.is_number(call.arguments[1]);
        self.hook.defeats_the_cache |= recalls_more || natives::defeats_the_cache(name);
        self.emit(match (Operator::named(name), arguments) {
            (Some(operator), &[a, b]) => Step::Operate {
                operator,
                function: call.function,
                to,
                operands: [a, b],
            },
            _ => Step::Call(call, natives::find(name, arguments.len())),
        });
    }

    /// Changes the first of `arguments` in its register.
    pub(super) fn edit(
        &mut self,
        edit: Edit,
        name: &str,
        arguments: &[Register],
    ) -> Option<Register> {
        let to = self.temporary();
        let call = self.prepare(to, name, arguments)?;
        self.note_edit(edit, arguments[0], &arguments[1..]);
        self.emit(Step::Edit(call, edit));
        Some(to)
    }

    /// One that captures is a block of two: one statement shares the variables, one curries them.
    pub(super) fn closure(&self, expr: &Expr) -> Option<Closure> {
        let (pointer, captured) = match expr {
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => curry.args.split_first()?,
                    _ => return None,
                },
                _ => return None,
            },
            _ => (expr, &[][..]),
        };
        let Expr::DynamicConstant(pointer, _) = pointer else {
            return None;
        };
        let captured = captured.iter().map(|expr| match expr {
            Expr::Variable(variable, ..) => self.variable(&variable.1),
            _ => None,
        });
        Some(Closure {
            name: pointer.read_lock::<FnPtr>()?.fn_name().to_owned(),
            captured: captured.collect::<Option<_>>()?,
        })
    }

    /// `list.map(closure)` and its like, as a loop. `start` is what `reduce` starts from.
    pub(super) fn closure_loop(
        &mut self,
        method: &str,
        list: Register,
        closure: Closure,
        start: Option<Register>,
    ) -> Option<Register> {
        let (file, definition) = self.frame().map(|it| (it.file, it.definition))?;
        let function = *self.functions(file, &closure.name).first()?;
        let parameters = function.params.len().checked_sub(closure.captured.len())?;
        let start = match (method, start, parameters) {
            ("map" | "filter", None, 0..=2) => self.constant(Value::EMPTY_ARRAY),
            ("some" | "all", None, 0..=2) => self.constant(Value::bool(method == "all")),
            ("find", None, 0..=2) => NOTHING,
            ("reduce", _, 2..=3) => start.unwrap_or(NOTHING),
            _ => return None,
        };
        let (result, items, item) = (
            self.own(start),
            self.temporary(),
            self.constant(Value::UNIT),
        );
        self.emit(Step::Items {
            to: items,
            from: list,
            allows_set: false,
        });
        let mut arguments = vec![result, item];
        arguments.drain(..usize::from(method != "reduce"));
        let counter = (parameters > arguments.len()).then(|| self.counter());
        arguments.extend(counter);
        self.repeat(false, |this, done| {
            let (to, next) = (item, this.label());
            this.emit(Step::NextItem { to, items, done });
            counter.into_iter().for_each(|it| this.count_up(it));
            let captured = closure.captured;
            let value = this.node(|it| it.inline(file, definition, function, captured, &arguments));
            if !matches!(method, "map" | "reduce") {
                this.emit(Step::JumpIf(value, method == "all", next));
            }
            let kept = if let "filter" | "find" = method {
                item
            } else {
                value
            };
            match method {
                "map" | "filter" => {
                    this.node(|this| this.edit(Edit::Push, "push", &[result, kept]));
                }
                "reduce" => this.copy(result, kept),
                _ => {
                    this.copy(result, kept);
                    this.emit(Step::Jump(done));
                }
            }
            this.place(next);
        })?;
        self.emit(Step::Share(result));
        Some(result)
    }
}
