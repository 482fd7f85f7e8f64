//! Compiling statements. Each gives the register of its value, which is `()` unless it is `wanted`.

use rhai::{ASTFlags, Expr, FlowControl, Ident, RangeCase, Stmt, SwitchCasesCollection};

use super::{
    code::{Label, NOTHING, Register, Step},
    compiler::{Compiler, Loop},
    natives::{CASE_OF, IN_RANGE, case_value},
    value::Value,
};

/// The two ends of `a..b` or `a..=b`, and whether it includes the last.
pub(super) fn range_in(expr: &Expr) -> Option<(&[Expr], bool)> {
    match expr {
        Expr::FnCall(call, _) if call.args.len() == 2 && matches!(&*call.name, ".." | "..=") => {
            Some((&call.args, call.name == "..="))
        }
        _ => None,
    }
}

impl Compiler<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt], wanted: bool) -> Register {
        let outer = self.frame().map_or(0, |frame| frame.variables.len());
        let mut value = NOTHING;
        for (statement, number) in statements.iter().zip(1..) {
            let wanted = wanted && number == statements.len();
            value = self.node(|this| this.statement(statement, wanted));
            if !self.grow() {
                break;
            }
        }
        if let Some(frame) = self.frame() {
            frame.variables.truncate(outer);
        }
        value
    }

    fn result_if(&mut self, wanted: bool) -> Register {
        if wanted { self.temporary() } else { NOTHING }
    }

    fn statement(&mut self, statement: &Stmt, wanted: bool) -> Option<Register> {
        match statement {
            Stmt::Noop(_) => {}
            Stmt::Expr(expr) => return Some(self.expression(expr)),
            Stmt::FnCall(call, _) => return self.function_call(call),
            Stmt::Block(block) => return Some(self.block(block.statements(), wanted)),
            // An error gives up, so only Rhai ever catches one.
            Stmt::TryCatch(flow, _) => return Some(self.block(flow.body.statements(), wanted)),
            Stmt::If(flow, _) => return Some(self.branches(flow, wanted)),
            Stmt::Switch(switch, _) => return self.switch(&switch.0, &switch.1, wanted),
            Stmt::For(parts, _) => {
                return self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, wanted);
            }
            Stmt::While(flow, _) => {
                return self.repeat(wanted, |this, done| {
                    if !matches!(flow.expr, Expr::Unit(_) | Expr::BoolConstant(true, _)) {
                        this.leave_loop_if(&flow.expr, false, done);
                    }
                    this.block(flow.body.statements(), false);
                });
            }
            // In Rhai, `continue` skips the condition of such a loop.
            Stmt::Do(flow, flags, _) => {
                return self.repeat(wanted, |this, done| {
                    this.block(flow.body.statements(), false);
                    this.leave_loop_if(&flow.expr, flags.contains(ASTFlags::NEGATED), done);
                });
            }
            Stmt::Var(variable, flags, _) => {
                let value = self.expression(&variable.1);
                let variable = self.declare(&variable.0.name, value);
                self.set_read_only(variable, flags.contains(ASTFlags::CONSTANT));
            }
            Stmt::Assignment(parts) => {
                let sign = parts.0.get_op_assignment_info().map(|(.., sign)| sign);
                self.assignment(&parts.1.lhs, sign, &parts.1.rhs)?;
            }
            Stmt::BreakLoop(value, flags, _) => {
                let innermost = *self.frame()?.loops.last()?;
                let value = value.as_ref().map_or(NOTHING, |it| self.expression(it));
                if flags.contains(ASTFlags::BREAK) {
                    self.copy(innermost.result, value);
                    self.emit(Step::Jump(innermost.end));
                } else {
                    self.emit(Step::Jump(innermost.again));
                }
            }
            Stmt::Return(value, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                let value = value.as_ref().map_or(NOTHING, |it| self.expression(it));
                let exit = self.frame()?.exit;
                let (result, end) = exit.unwrap_or_else(|| (self.temporary(), self.label()));
                self.frame()?.exit = Some((result, end));
                self.copy(result, value);
                self.emit(Step::Jump(end));
            }
            _ => return None,
        }
        Some(NOTHING)
    }

    fn branches(&mut self, flow: &FlowControl, wanted: bool) -> Register {
        let (result, otherwise, end) = (self.result_if(wanted), self.label(), self.label());
        self.jump_if(&flow.expr, false, otherwise);
        let value = self.block(flow.body.statements(), wanted);
        self.copy(result, value);
        if wanted || !flow.branch.is_empty() {
            self.emit(Step::Jump(end));
        }
        self.place(otherwise);
        let value = self.block(flow.branch.statements(), wanted);
        self.copy(result, value);
        self.place(end);
        result
    }

    /// As in Rhai, the single values are tried first, then the ranges.
    fn switch(
        &mut self,
        subject: &Expr,
        switch: &SwitchCasesCollection,
        wanted: bool,
    ) -> Option<Register> {
        let subject = self.expression(subject);
        let subject = self.own(subject);
        let (result, end) = (self.result_if(wanted), self.label());
        let arms: Vec<_> = switch.expressions.iter().map(|_| self.label()).collect();
        let try_arms = |this: &mut Self, fits: Register, numbers: &[usize]| {
            let next = this.label();
            this.emit(Step::JumpIf(fits, false, next));
            for &number in numbers {
                this.jump_if(&switch.expressions[number].lhs, true, arms[number]);
            }
            this.place(next);
            this.grow().then_some(())
        };
        self.grow().then_some(())?;
        let mut cases: Vec<_> = switch.cases.iter().collect();
        cases.sort_by_key(|&(&hash, case)| (case.blocks.first().copied(), hash));
        let own_case = self.call(CASE_OF, &[subject])?;
        for (&hash, case) in cases {
            let value = self.constant(case_value(hash));
            let fits = self.call("==", &[own_case, value])?;
            try_arms(self, fits, &case.blocks)?;
        }
        for range in &switch.ranges {
            let (first, last, name, number) = match range {
                RangeCase::ExclusiveInt(it, number) => (it.start, it.end, IN_RANGE[0], number),
                RangeCase::InclusiveInt(it, number) => {
                    (*it.start(), *it.end(), IN_RANGE[1], number)
                }
            };
            let (first, last) = (self.import(&first.into())?, self.import(&last.into())?);
            let fits = self.call(name, &[first, last, subject])?;
            try_arms(self, fits, &[*number])?;
        }
        self.copy(result, NOTHING);
        self.emit(Step::Jump(switch.def_case.map_or(end, |it| arms[it])));
        for (arm, &label) in switch.expressions.iter().zip(&arms) {
            self.place(label);
            let value = self.expression(&arm.rhs);
            self.copy(result, value);
            self.emit(Step::Jump(end));
        }
        self.place(end);
        Some(result)
    }

    /// A loop around `round`, which gets the label that ends it.
    pub(super) fn repeat(
        &mut self,
        wanted: bool,
        round: impl FnOnce(&mut Self, Label),
    ) -> Option<Register> {
        let (result, again, end) = (self.result_if(wanted), self.label(), self.label());
        let outer = self.frame()?.variables.len();
        self.frame()?.loops.push(Loop { result, again, end });
        self.copy(result, NOTHING);
        self.place(again);
        round(self, end);
        self.emit(Step::Jump(again));
        self.place(end);
        self.frame()?.loops.pop();
        self.frame()?.variables.truncate(outer);
        Some(result)
    }

    /// A `break` in a loop's condition means the loop around that one.
    fn leave_loop_if(&mut self, condition: &Expr, wanted: bool, done: Label) {
        let own = self.frame().and_then(|frame| frame.loops.pop());
        self.jump_if(condition, wanted, done);
        if let Some(frame) = self.frame() {
            frame.loops.extend(own);
        }
    }

    /// A register that starts at -1, for [`count_up`](Self::count_up).
    pub(super) fn counter(&mut self) -> Register {
        let start = self.constant(Value::small(-1));
        self.own(start)
    }

    pub(super) fn count_up(&mut self, counter: Register) {
        let one = self.constant(Value::small(1));
        self.call_into(counter, "+", &[counter, one]);
    }

    fn for_loop(
        &mut self,
        variable: &Ident,
        index: Option<&Ident>,
        flow: &FlowControl,
        wanted: bool,
    ) -> Option<Register> {
        let to = self.temporary();
        let mut next = self.iterator(&flow.expr, to)?;
        let counter = index.map(|index| (index, self.counter()));
        self.repeat(wanted, |this, done| {
            next.label_mut().into_iter().for_each(|it| *it = done);
            this.emit(next);
            if let Some((index, counter)) = counter {
                this.count_up(counter);
                this.declare(&index.name, counter);
            }
            this.declare(&variable.name, to);
            this.block(flow.body.statements(), false);
        })
    }

    /// Makes ready to go through `expr`, and gives the step that fetches each item.
    fn iterator(&mut self, expr: &Expr, to: Register) -> Option<Step> {
        let written_out = match expr {
            Expr::FnCall(call, _) if call.name == "range" && self.is_built_in(call) => {
                Some((&call.args[..], false))
            }
            _ => range_in(expr),
        };
        let Some((parts, includes_end)) = written_out else {
            let (from, items) = (self.expression(expr), self.temporary());
            self.pass_on_read_only(from, to);
            self.emit(Step::Items {
                to: items,
                from,
                allows_set: true,
            });
            return Some(Step::NextItem { to, items, done: 0 });
        };
        let one = self.constant(Value::small(1));
        let (start, mut end, stride) = match self.operands(parts)?[..] {
            [start, end] => (start, end, one),
            [start, end, stride] => (start, end, self.own(stride)),
            _ => return None,
        };
        if includes_end {
            end = self.call("+", &[end, one])?;
        }
        let range = [self.own(start), self.own(end), stride];
        Some(Step::NextNumber { to, range, done: 0 })
    }
}
