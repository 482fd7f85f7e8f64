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

impl Program {
    /// Such a closure in a constant is an error, since it looks as if it worked. As a hook it is
    /// a warning, since it may be using the variable as a scratch value.
    pub(crate) fn lint_closure_state(&self, findings: &mut Findings) {
        let in_constants: FxHashSet<_> = self.loaded.closures_in_constants.iter().collect();
        let definitions = self.hooks.iter().flat_map(|hook| &hook.definitions);
        let hooks: FxHashSet<_> = definitions.map(|definition| &definition.name).collect();
        let functions: Vec<_> = (self.files.iter())
            .flat_map(|file| file.ast.iter_fn_def().map(|function| &**function))
            .collect();
        let search = Search {
            change_this: (functions.iter().copied())
                .filter(|function| changes_this(function))
                .map(|function| function.name.as_str())
                .collect(),
            functions: &functions,
        };
        for closure in functions.iter().filter(|it| it.name.starts_with("anon$")) {
            let list = match &closure.name {
                name if in_constants.contains(name) => &mut findings.errors,
                name if hooks.contains(name) => &mut findings.warnings,
                _ => continue,
            };
            if let Some((variable, position)) = search.changed_capture(closure) {
                list.push(state_fault(&variable).at(self.sources.place(position)));
            }
        }
    }
}

fn state_fault(variable: &str) -> Fault {
    unplaced_fault(format!(
        "this closure changes `{variable}`, but a closure cannot keep state between calls: each \
         call of a hook starts from the value that `{variable}` had when the mod loaded"
    ))
    .with_help(format!(
        "keep it in the game with `remember(\"{variable}\", value)`, and read it with `recall`"
    ))
}

struct Search<'a> {
    functions: &'a [&'a ScriptFuncDef],
    /// The functions that change the value that they are called on.
    change_this: Vec<&'a str>,
}

impl Search<'_> {
    /// The first captured variable that `closure` changes, itself or through a closure inside it.
    fn changed_capture(&self, closure: &ScriptFuncDef) -> Option<(String, Position)> {
        let is_changing_method = |name: &str| {
            // A method in a map is a closure, so its name there does not tell which one.
            let unknown = || !crate::api::API.function_names().any(|known| known == name);
            changes_first_argument(name)
                || (self.change_this.iter())
                    .any(|&it| it == name || it.starts_with("anon$") && unknown())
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
                .filter_map(|function| self.changed_capture(function))
                .find(|(variable, _)| captured.iter().any(|name| name == variable))
        })
    }
}

fn changes_this(function: &ScriptFuncDef) -> bool {
    let mut changes = false;
    syntax::visit_function(function, &mut |node| {
        changes |= matches!(
            changed_by(node, &changes_first_argument),
            Some(Expr::ThisPtr(_))
        );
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
