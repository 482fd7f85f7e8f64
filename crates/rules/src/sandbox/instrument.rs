//! Putting probes into a script's syntax tree, wherever Rhai may copy a value, capture a
//! variable, call a function or go round a loop.

use std::{mem, sync::Arc};

use rhai::{
    AST, ASTFlags, ASTNode, Expr, FlowControl, FnCallExpr, FnCallHashes, ImmutableString, Module,
    Position, ScriptFuncDef, Stmt, StmtBlock, Token,
};
use rustc_hash::FxHashSet;

use super::{
    budget::charge_work,
    function,
    probes::{self, Probe},
};
use crate::{
    errors::ScriptResult,
    syntax::{self, DefinedNames, Link},
};

/// A shorter text is no more than an operation's worth of work.
const LONG_TEXT: usize = 64;

/// `written`, with probes. It does the same, in the same number of operations or fewer.
pub(super) fn with_probes(written: &AST, defined: &DefinedNames) -> ScriptResult<AST> {
    let mut rewriter = Rewriter {
        defined,
        captured_or_constant: FxHashSet::default(),
        holds_temporaries: false,
    };
    // Rhai walks a `switch` arm once for each of its values, which multiplies when they nest.
    written.walk(&mut |path: &[ASTNode]| {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Share(captured))) => {
                let names = captured.iter().map(|(variable, _)| variable.name.clone());
                rewriter.captured_or_constant.extend(names);
            }
            Some(ASTNode::Stmt(Stmt::Var(variable, flags, _)))
                if flags.contains(ASTFlags::CONSTANT) =>
            {
                let name = variable.0.name.clone();
                rewriter.captured_or_constant.insert(name);
            }
            _ => {}
        }
        charge_work(200).is_ok()
    });
    charge_work(0)?;
    let mut functions = Module::new();
    for function in written.iter_fn_def() {
        functions.set_script_fn(rewriter.function(function)?);
    }
    let statements = written.statements().iter().cloned();
    let mut top_level = StmtBlock::new(statements, Position::NONE, Position::NONE);
    rewriter.block(&mut top_level);
    for statement in top_level.statements_mut() {
        if let Stmt::Var(variable, flags, _) = statement
            && flags.contains(ASTFlags::CONSTANT)
        {
            wrap(&mut variable.1, probes::define_constant, []);
        }
    }
    let end = probes::place(probes::end_of_file, [], Position::NONE, 2);
    top_level.statements_mut().push(Stmt::Expr(end.into()));
    Ok(AST::new(top_level, functions))
}

fn fact(number: impl TryInto<i64>) -> Expr {
    Expr::IntegerConstant(number.try_into().unwrap_or(0), Position::NONE)
}

fn name(name: &ImmutableString) -> Expr {
    Expr::StringConstant(name.clone(), Position::NONE)
}

/// Puts `probe` around `expr`.
fn wrap<const N: usize>(expr: &mut Expr, probe: Probe, facts: [Expr; N]) {
    let position = expr.start_position();
    // A probe runs a block without the operation that Rhai counts for the block itself.
    let added = u8::from(!matches!(expr, Expr::Stmt(_)));
    let inputs = [expr.take()].into_iter().chain(facts);
    *expr = probes::place(probe, inputs, position, added);
}

/// The statement that runs `probe` around `block`.
fn around(block: StmtBlock, probe: Probe, facts: impl IntoIterator<Item = Expr>) -> Stmt {
    let position = block.position();
    let inputs = [Expr::Stmt(block.into())].into_iter().chain(facts);
    Stmt::Expr(probes::place(probe, inputs, position, 2).into())
}

fn wrap_statement(statement: &mut Stmt, probe: Probe, facts: impl IntoIterator<Item = Expr>) {
    let position = statement.position();
    let block = StmtBlock::new([statement.take()], position, position);
    *statement = around(block, probe, facts);
}

fn wrap_block(block: &mut StmtBlock, probe: Probe, facts: impl IntoIterator<Item = Expr>) {
    let span = block.span();
    let inner = mem::replace(block, StmtBlock::NONE);
    *block = StmtBlock::new_with_span([around(inner, probe, facts)], span);
}

struct Rewriter<'a> {
    defined: &'a DefinedNames,
    /// The names of all such variables in the file.
    captured_or_constant: FxHashSet<ImmutableString>,
    /// Whether, at the statement in hand, Rhai may be holding values that are in no variable,
    /// such as the arguments worked out so far.
    holds_temporaries: bool,
}

impl Rewriter<'_> {
    /// Spares Rhai the search for a script function that cannot exist, which pays for the probes.
    fn mark_if_built_in(&self, call: &mut FnCallExpr) {
        if !self.defined.may_include(&call.name) {
            call.hashes = FnCallHashes::from_native_only(call.hashes.native());
        }
    }

    fn function(&mut self, written: &Arc<ScriptFuncDef>) -> ScriptResult<ScriptFuncDef> {
        let mut body = StmtBlock::empty(written.body.start_position());
        syntax::file_of(Arc::clone(written)).walk(&mut |path: &[ASTNode]| {
            if let [ASTNode::Stmt(statement)] = path {
                body.statements_mut().push((*statement).clone());
            }
            true
        });
        self.block(&mut body);
        function::with_body(written, body)
    }

    fn amid_temporaries(&mut self, holds: bool, rewrite: impl FnOnce(&mut Self)) {
        let outer = self.holds_temporaries;
        self.holds_temporaries |= holds;
        rewrite(self);
        self.holds_temporaries = outer;
    }

    fn block(&mut self, block: &mut StmtBlock) {
        let statements = block.statements_mut();
        // A closure that captures is a block of two: one boxes the variables, one curries them.
        if let Some(Stmt::Share(captured)) = statements.first() {
            let position = captured.first().map_or(Position::NONE, |(it, _)| it.pos);
            let names = captured.iter().map(|(variable, _)| name(&variable.name));
            let capture = probes::place(probes::capture, names, position, 2);
            statements.insert(0, Stmt::Expr(capture.into()));
            return;
        }
        // Rhai keeps each statement's value until the next has run.
        let mut after_value = false;
        for mut statement in mem::take(statements) {
            if after_value && matches!(statement, Stmt::For(..) | Stmt::While(..) | Stmt::Do(..)) {
                let nothing = probes::place(probes::nothing, [], statement.position(), 2);
                statements.push(Stmt::Expr(nothing.into()));
                after_value = false;
            }
            let has_value = !matches!(statement, Stmt::Var(..) | Stmt::Assignment(..));
            self.amid_temporaries(after_value, |this| this.statement(&mut statement));
            statements.push(statement);
            after_value = has_value;
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) => {
                self.value(&mut flow.expr);
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
            }
            Stmt::Switch(switch, _) => {
                self.value(&mut switch.0);
                wrap(&mut switch.0, probes::switched, []);
                for case in &mut switch.1.expressions {
                    self.value(&mut case.lhs);
                    self.value(&mut case.rhs);
                }
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.loop_parts(flow);
                wrap_statement(
                    statement,
                    probes::whole_loop,
                    [fact(self.holds_temporaries)],
                );
            }
            Stmt::For(parts, _) => {
                self.loop_parts(&mut parts.2);
                wrap(&mut parts.2.expr, probes::iterated, []);
                wrap_statement(
                    statement,
                    probes::whole_loop,
                    [fact(self.holds_temporaries)],
                );
            }
            Stmt::TryCatch(flow, _) => {
                self.block(&mut flow.body);
                wrap_block(&mut flow.body, probes::attempt, []);
                self.amid_temporaries(true, |this| this.block(&mut flow.branch));
            }
            Stmt::Assignment(..) => self.assignment(statement),
            Stmt::FnCall(call, position) => {
                let mut expr = Expr::FnCall(call.clone(), *position);
                self.value(&mut expr);
                *statement = match expr {
                    Expr::FnCall(call, position) => Stmt::FnCall(call, position),
                    probed => Stmt::Expr(probed.into()),
                };
            }
            Stmt::Block(block) => self.block(block),
            Stmt::Var(variable, ..) => self.value(&mut variable.1),
            Stmt::Import(import, _) => self.value(&mut import.0),
            Stmt::Expr(expr) | Stmt::BreakLoop(Some(expr), ..) | Stmt::Return(Some(expr), ..) => {
                self.value(expr);
            }
            _ => {}
        }
    }

    fn loop_parts(&mut self, flow: &mut FlowControl) {
        self.value(&mut flow.expr);
        self.block(&mut flow.body);
        // A round of an empty loop must still cost an operation.
        let added = if flow.body.is_empty() { 1 } else { 2 };
        let round = probes::place(probes::round, [], flow.body.position(), added);
        (flow.body.statements_mut()).insert(0, Stmt::Expr(round.into()));
    }

    fn assignment(&mut self, statement: &mut Stmt) {
        let Stmt::Assignment(parts) = statement else {
            return;
        };
        let (operator, sides) = &mut **parts;
        self.value(&mut sides.rhs);
        let variable = match syntax::root(&sides.lhs) {
            Expr::Variable(variable, _, position) if !variable.2.is_empty() => {
                let inputs = [name(&variable.1)];
                let refusal = probes::place(probes::assign_to_constant, inputs, *position, 0);
                *statement = Stmt::Expr(refusal.into());
                return;
            }
            Expr::Variable(variable, ..) => name(&variable.1),
            _ => Expr::Unit(Position::NONE),
        };
        let (mut links, mut ends_in_property) = (Vec::new(), false);
        syntax::visit_links(&mut sides.lhs, &mut |link| {
            ends_in_property = matches!(link, Link::Property(_));
            links.push(match link {
                Link::Property(property) => name(property),
                Link::Index(index @ (Expr::IntegerConstant(..) | Expr::StringConstant(..))) => {
                    index.clone()
                }
                Link::Index(index) => {
                    self.value(index);
                    wrap(index, probes::assigned_index, []);
                    Expr::Unit(Position::NONE)
                }
                Link::Method(call) => {
                    call.args.iter_mut().for_each(|expr| self.value(expr));
                    fact(i64::MAX)
                }
            });
        });
        if links.iter().any(Expr::is_unit) {
            wrap(&mut sides.rhs, probes::assigned_value, []);
        }
        let token = (operator.get_op_assignment_info()).map(|(_, _, token, ..)| token);
        if matches!(token, Some(Token::MinusAssign)) && !is_number(&sides.rhs) {
            let whole = if links.is_empty() {
                variable.clone()
            } else {
                Expr::Unit(Position::NONE)
            };
            wrap(&mut sides.rhs, probes::subtracted, [whole]);
        }
        let can_grow_or_shrink = matches!(token, Some(Token::PlusAssign | Token::MinusAssign));
        if can_grow_or_shrink || !links.is_empty() {
            let facts = [fact(ends_in_property), variable].into_iter().chain(links);
            wrap_statement(statement, probes::assignment, facts);
        }
    }

    /// Rewrites an expression whose value is used, and so copied if it is a variable.
    fn value(&mut self, expr: &mut Expr) {
        self.amid_temporaries(true, |this| match expr {
            Expr::Variable(variable, ..) if variable.2.is_empty() => wrap(expr, probes::copy, []),
            Expr::Variable(variable, ..) => {
                if variable.2.path.len() == 1 && variable.2.root() == "global" {
                    let (position, constant) = (variable.2.position(), name(&variable.1));
                    let inputs = [expr.take(), constant];
                    *expr = probes::place(probes::global_constant, inputs, position, 0);
                } else {
                    wrap(expr, probes::module_constant, []);
                }
            }
            Expr::ThisPtr(_) => wrap(expr, probes::copy, []),
            Expr::StringConstant(text, _) if text.len() > LONG_TEXT => wrap(expr, probes::copy, []),
            Expr::Array(..) | Expr::Map(..) if is_written_out(expr) => {
                let position = expr.position();
                *expr = probes::place(probes::literal, [expr.take()], position, 0);
            }
            Expr::Array(items, _) => {
                items.iter_mut().for_each(|item| this.value(item));
                wrap(expr, probes::copy, []);
            }
            Expr::Map(map, _) => {
                map.0.iter_mut().for_each(|(_, item)| this.value(item));
                wrap(expr, probes::copy, []);
            }
            Expr::InterpolatedString(parts, _) => {
                for part in parts
                    .iter_mut()
                    .filter(|part| !matches!(part, Expr::StringConstant(..)))
                {
                    this.value(part);
                    wrap(part, probes::printed, []);
                }
                wrap(expr, probes::copy, []);
            }
            Expr::And(operands, _) | Expr::Or(operands, _) | Expr::Coalesce(operands, _) => {
                operands.iter_mut().for_each(|operand| this.value(operand));
            }
            Expr::Stmt(block) => this.block(block),
            Expr::FnCall(call, _) if may_subtract_from_text(call) => {
                this.mark_if_built_in(call);
                if !matches!(&call.args[0], Expr::Variable(variable, ..) if variable.2.is_empty()) {
                    this.value(&mut call.args[0]);
                }
                wrap(&mut call.args[0], probes::subtracted_from, []);
                this.value(&mut call.args[1]);
            }
            Expr::FnCall(call, _) => {
                if let Some(variable) = this.arguments(call) {
                    wrap(expr, probes::first_argument, [variable]);
                } else if call.name == "curry" {
                    wrap(expr, probes::copy, []);
                }
            }
            Expr::Dot(..) | Expr::Index(..) => this.chain(expr),
            _ => {}
        });
    }

    /// A variable that comes first is passed as itself, so that `push(a, 1)` changes `a`, and
    /// must stay bare. Returns its name if Rhai may copy it all the same.
    fn arguments(&mut self, call: &mut FnCallExpr) -> Option<Expr> {
        self.mark_if_built_in(call);
        let first = match call.name.as_str() {
            _ if call.is_operator_call() || call.capture_parent_scope => None,
            "curry" | "Fn" | "is_shared" | "is_def_var" => None,
            "call" => Some(1),
            _ => Some(0),
        };
        let mut copied = None;
        for (index, argument) in call.args.iter_mut().enumerate() {
            match argument {
                Expr::Variable(variable, ..) if Some(index) == first && variable.2.is_empty() => {
                    let may_copy = self.captured_or_constant.contains(&variable.1);
                    copied = may_copy.then(|| name(&variable.1));
                }
                Expr::ThisPtr(_) if Some(index) == first => {}
                _ => self.value(argument),
            }
        }
        copied
    }

    /// `a.b[c].d(e)` works on `a` itself, and copies only the part that it arrives at.
    fn chain(&mut self, expr: &mut Expr) {
        if let Expr::Dot(sides, ..) | Expr::Index(sides, ..) = expr {
            match &mut sides.lhs {
                Expr::Variable(variable, ..) if variable.2.is_empty() => {}
                Expr::ThisPtr(_) => {}
                root => self.value(root),
            }
        }
        let (mut probe, mut curries) = (None::<Probe>, 0);
        syntax::visit_links(expr, &mut |link| match link {
            Link::Property(_) => probe = Some(probes::copy),
            Link::Index(index) => {
                self.value(index);
                probe = Some(probes::index);
            }
            Link::Method(call) => {
                call.args.iter_mut().for_each(|expr| self.value(expr));
                self.mark_if_built_in(call);
                curries += usize::from(call.name == "curry");
                // The function or its guard has charged for the result.
                probe = None;
            }
        });
        if curries > 0 {
            wrap(expr, probes::curry, [fact(curries)]);
        } else if let Some(probe) = probe {
            wrap(expr, probe, []);
        }
    }
}

fn is_number(expr: &Expr) -> bool {
    matches!(expr, Expr::IntegerConstant(..) | Expr::FloatConstant(..))
}

fn may_subtract_from_text(call: &FnCallExpr) -> bool {
    call.name == "-" && call.args.len() == 2 && !call.args.iter().any(is_number)
}

/// Whether `expr` is a constant, or an array or a map of nothing else.
fn is_written_out(expr: &Expr) -> bool {
    match expr {
        Expr::Array(items, _) => items.iter().all(is_written_out),
        Expr::Map(map, _) => map.0.iter().all(|(_, item)| is_written_out(item)),
        Expr::InterpolatedString(..) => false,
        other => other.is_constant(),
    }
}
