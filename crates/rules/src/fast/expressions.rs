//! Compiling expressions. Each gives the register of its value.

use std::sync::PoisonError;

use rhai::{Expr, Namespace};

use super::{
    code::{Label, NOTHING, Register, Step},
    compiler::{Compiler, Waiting},
    value::Value,
};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Register {
        self.node(|this| this.try_expression(expr))
    }

    /// The same, for a value that is only looked at, and so needs no copy even if it is changed later.
    pub(super) fn glance(&mut self, expr: &Expr) -> Register {
        match expr {
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                self.node(|this| Some(this.variable(&variable.1)?.register))
            }
            _ => self.expression(expr),
        }
    }

    pub(super) fn waiting(&mut self, expr: &Expr) -> Waiting {
        let register = self.expression(expr);
        self.wait(register)
    }

    pub(super) fn operands<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> Option<Vec<Register>> {
        let mut waiting = Vec::new();
        for expr in exprs {
            waiting.push(self.waiting(expr));
            self.grow().then_some(())?;
        }
        waiting.into_iter().map(|it| self.resume(it)).collect()
    }

    pub(super) fn text(&mut self, letters: &str) -> Option<Register> {
        let text = (self.code.constants).new_text(letters, &self.program.catalog)?;
        Some(self.constant(text))
    }

    fn try_expression(&mut self, expr: &Expr) -> Option<Register> {
        match expr {
            Expr::Unit(_) => Some(NOTHING),
            Expr::BoolConstant(is_true, _) => Some(self.constant(Value::bool(*is_true))),
            Expr::IntegerConstant(number, _) => Some(self.constant(Value::int(*number)?)),
            Expr::StringConstant(letters, _) => self.text(letters),
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                let register = self.variable(&variable.1)?.register;
                self.emit(Step::Share(register));
                Some(register)
            }
            Expr::Variable(variable, ..) => self.constant_of_file(&variable.2, &variable.1),
            Expr::InterpolatedString(parts, _) => {
                let mut text = self.text("")?;
                for part in parts {
                    let part = self.expression(part);
                    text = self.call("+", &[text, part])?;
                    self.grow().then_some(())?;
                }
                Some(text)
            }
            Expr::Array(items, _) => {
                let items = self.operands(items)?;
                self.list(items, false)
            }
            Expr::Map(map, _) => {
                let values = self.operands(map.0.iter().map(|(_, value)| value))?;
                let mut items = Vec::new();
                for ((key, _), value) in map.0.iter().zip(values) {
                    items.extend([self.text(&key.name)?, value]);
                }
                self.list(items, true)
            }
            Expr::Stmt(block) => Some(self.block(block.statements(), true)),
            Expr::FnCall(call, _) => self.function_call(call),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr),
            Expr::And(..) | Expr::Or(..) => {
                let [no, yes] = [false, true].map(|it| self.constant(Value::bool(it)));
                let (result, end) = (self.copied(no), self.label());
                self.jump_if(expr, false, end);
                self.copy(result, yes);
                self.place(end);
                Some(result)
            }
            Expr::Coalesce(choices, _) => {
                let (result, end) = (self.temporary(), self.label());
                for (choice, number) in choices.iter().zip(1..) {
                    let value = self.expression(choice);
                    self.copy(result, value);
                    if number < choices.len() {
                        self.emit(Step::JumpIfUnit(result, false, end));
                    }
                    self.grow().then_some(())?;
                }
                self.place(end);
                Some(result)
            }
            _ => None,
        }
    }

    fn list(&mut self, items: Vec<Register>, is_map: bool) -> Option<Register> {
        let (to, first) = (self.temporary(), self.code.lists.len() as u32);
        let count = u16::try_from(items.len()).ok()?;
        (items.iter()).for_each(|&item| self.pass_on_read_only(item, to));
        self.code.lists.extend(items);
        self.emit(Step::List {
            to,
            is_map,
            first,
            count,
        });
        Some(to)
    }

    /// Goes to `label` if `condition` is `wanted`.
    pub(super) fn jump_if(&mut self, condition: &Expr, wanted: bool, label: Label) {
        self.node(|this| {
            match condition {
                Expr::And(parts, _) | Expr::Or(parts, _) => {
                    // One part with this value decides the whole.
                    let decisive = matches!(condition, Expr::Or(..));
                    let ((last, others), end) = (parts.split_last()?, this.label());
                    for part in others {
                        this.jump_if(part, decisive, if decisive == wanted { label } else { end });
                        this.grow().then_some(())?;
                    }
                    this.jump_if(last, wanted, label);
                    this.place(end);
                }
                Expr::FnCall(call, _) => match (&*call.name, &call.args[..]) {
                    ("!", [opposite]) => this.jump_if(opposite, !wanted, label),
                    (sign @ ("==" | "!="), [value, Expr::Unit(_)]) => {
                        let value = this.glance(value);
                        this.emit(Step::JumpIfUnit(value, wanted == (sign == "=="), label));
                    }
                    _ => this.jump_on_value(condition, wanted, label),
                },
                _ => this.jump_on_value(condition, wanted, label),
            }
            Some(NOTHING)
        });
    }

    fn jump_on_value(&mut self, condition: &Expr, wanted: bool, label: Label) {
        let value = self.glance(condition);
        self.emit(Step::JumpIf(value, wanted, label));
    }

    /// The file that the one in hand has imported as `namespace`.
    pub(super) fn imported_file(&self, namespace: &Namespace) -> Option<usize> {
        let files = &self.program.files;
        (namespace.path.len() == 1).then_some(())?;
        let own = &files[self.hook.frames.last()?.file].module;
        let module = own.get_sub_module(namespace.root())?;
        (files.iter()).position(|file| std::ptr::eq(&*file.module, module))
    }

    /// `global::NAME`, or `module::NAME`.
    fn constant_of_file(&mut self, namespace: &Namespace, name: &str) -> Option<Register> {
        let (files, frames) = (&self.program.files, &self.hook.frames);
        let is_imported = |file: usize| files[file].module.contains_sub_module(namespace.root());
        if namespace.path.len() > 1
            || namespace.root() != "global"
            || frames.iter().any(|frame| is_imported(frame.file))
        {
            let mut exported = files[self.imported_file(namespace)?].module.iter_var();
            return self.read_only(exported.find(|&(other, _)| other == name)?.1);
        }
        let constants = files[frames.last()?.file].constants.as_ref()?.read();
        self.read_only(
            constants
                .unwrap_or_else(PoisonError::into_inner)
                .get(name)?,
        )
    }
}
