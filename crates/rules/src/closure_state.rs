//! Finding closures that try to keep state from one call to the next.
//!
//! Each call gets its own copy of what a closure captured while its mod loaded, so a change to it
//! is lost when the hook returns. That is seldom what the author meant.

use gridfall_core::Fault;
use rhai::{ASTNode, Expr, FnPtr, Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashSet;

use crate::{
    check::Findings,
    errors::unplaced_fault,
    program::Program,
    sandbox::changes_first_argument,
    syntax::{self, Link},
};

/// How far a change is followed through methods that call each other.
const METHOD_DEPTH: usize = 4;

impl Program {
    /// Such a closure in a constant is an error, since it looks as if it worked. As a hook it is
    /// a warning, since it may be using the variable as a scratch value. A method that cannot
    /// be told from its name gives only a warning, since it may be one that reads.
    pub(crate) fn lint_closure_state(&self, findings: &mut Findings) {
        let in_constants: FxHashSet<_> = self.loaded.closures_in_constants.iter().collect();
        let definitions = self.hooks.iter().flat_map(|hook| &hook.definitions);
        let hooks: FxHashSet<_> = definitions.map(|definition| &definition.name).collect();
        let functions: Vec<_> = (self.files.iter())
            .flat_map(|file| file.ast.iter_fn_def().map(|function| &**function))
            .collect();
        let search = Search::new(&functions);
        for closure in functions.iter().filter(|it| it.name.starts_with("anon$")) {
            let list = match &closure.name {
                name if in_constants.contains(name) => &mut findings.errors,
                name if hooks.contains(name) => &mut findings.warnings,
                _ => continue,
            };
            if let Some((variable, position)) = search.changed_capture(closure, false) {
                list.push(state_fault("changes", &variable).at(self.sources.place(position)));
            } else if let Some((variable, position)) = search.changed_capture(closure, true) {
                let fault = state_fault("may change", &variable);
                findings
                    .warnings
                    .push(fault.at(self.sources.place(position)));
            }
        }
    }
}

fn state_fault(changes: &str, variable: &str) -> Fault {
    unplaced_fault(format!(
        "this closure {changes} `{variable}`, but a closure cannot keep state between calls: each \
         call of a hook starts from the value that `{variable}` had when the mod loaded"
    ))
    .with_help(format!(
        "keep it in the game with `remember(\"{variable}\", value)`, and read it with `recall`"
    ))
}

struct Search<'a> {
    functions: &'a [&'a ScriptFuncDef],
    /// The functions that change the value that they are called on.
    change_this: FxHashSet<&'a str>,
    a_closure_changes_this: bool,
}

impl<'a> Search<'a> {
    fn new(functions: &'a [&'a ScriptFuncDef]) -> Self {
        let mut change_this = FxHashSet::<&str>::default();
        // Each round finds the methods that call those of the round before.
        for _ in 0..METHOD_DEPTH {
            let is_changing =
                |name: &str| changes_first_argument(name) || change_this.contains(name);
            let found: Vec<_> = (functions.iter().copied())
                .filter(|it| {
                    !change_this.contains(it.name.as_str()) && changes_this(it, &is_changing)
                })
                .map(|function| function.name.as_str())
                .collect();
            if found.is_empty() {
                break;
            }
            change_this.extend(found);
        }
        Self {
            functions,
            a_closure_changes_this: change_this.iter().any(|name| name.starts_with("anon$")),
            change_this,
        }
    }

    /// The first captured variable that `closure` changes, itself or through a closure inside it.
    /// With `guess`, a call that may run some closure on the variable counts as a change.
    fn changed_capture(&self, closure: &ScriptFuncDef, guess: bool) -> Option<(String, Position)> {
        let is_changing_method = |name: &str| {
            // A method in a map is a closure, so its name there does not tell which one.
            let unknown = || !crate::api::API.function_names().any(|known| known == name);
            changes_first_argument(name)
                || self.change_this.contains(name)
                || guess && self.a_closure_changes_this && (name == "for_each" || unknown())
        };
        let (mut captured, mut found) = (Vec::new(), None);
        let mut inner = Vec::new();
        syntax::visit_function(closure, &mut |node| {
            // Of a closure's variables, only the captured ones have no place in its scope.
            if let ASTNode::Expr(Expr::Variable(variable, None, _)) = node
                && variable.0.is_none()
                && variable.2.is_empty()
            {
                captured.push(variable.1.clone());
            }
            if let ASTNode::Expr(Expr::DynamicConstant(value, _)) = node {
                let pointer = value.read_lock::<FnPtr>();
                inner.extend(pointer.map(|it| it.fn_name().to_owned()));
            }
            if let Some(Expr::Variable(variable, None, position)) =
                changed_by(node, &is_changing_method)
                && variable.0.is_none()
                && variable.2.is_empty()
            {
                found.get_or_insert((variable.1.to_string(), *position));
            }
        });
        found.or_else(|| {
            (self.functions.iter())
                .filter(|function| inner.iter().any(|name| function.name == name))
                .filter_map(|function| self.changed_capture(function, guess))
                .find(|(variable, _)| captured.iter().any(|name| name == variable))
        })
    }
}

fn changes_this(function: &ScriptFuncDef, is_changing: &dyn Fn(&str) -> bool) -> bool {
    let mut changes = false;
    syntax::visit_function(function, &mut |node| {
        changes |= matches!(changed_by(node, is_changing), Some(Expr::ThisPtr(_)));
    });
    changes
}

/// The variable that `node` changes, if it is an assignment or a call that changes one.
fn changed_by<'a>(node: &ASTNode<'a>, is_changing: &dyn Fn(&str) -> bool) -> Option<&'a Expr> {
    match *node {
        ASTNode::Stmt(Stmt::Assignment(parts)) => Some(syntax::root(&parts.1.lhs)),
        ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => {
            (call.args.first()).filter(|_| changes_first_argument(&call.name))
        }
        ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => {
            // Only the first method works on the variable; later ones get its result.
            let mut first_changes = None;
            syntax::visit_links(&mut chain.clone(), &mut |link| {
                if let Link::Method(call) = link {
                    first_changes.get_or_insert_with(|| is_changing(&call.name));
                }
            });
            (first_changes == Some(true)).then(|| syntax::root(chain))
        }
        _ => None,
    }
}
