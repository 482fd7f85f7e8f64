//! Walking Rhai's syntax trees.

use std::sync::Arc;

use rhai::{
    AST, ASTFlags, ASTNode, Expr, FnCallExpr, ImmutableString, Module, Position, ScriptFuncDef,
    Stmt, StmtBlock,
};
use rustc_hash::FxHashSet;

/// The names that a mod's files may give to functions, found without compiling the files. It may
/// include too many.
#[derive(Default)]
pub(crate) struct DefinedNames {
    words_after_fn: FxHashSet<String>,
    /// A comment or a text after `fn` may have hidden a name.
    unsure: bool,
}

impl DefinedNames {
    pub(crate) fn in_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut names = Self::default();
        let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
        for piece in texts.flat_map(|text| text.split('(')) {
            let is_keyword = |&(at, _): &(usize, _)| {
                let after = &piece[at + 2..];
                after.is_empty() || after.starts_with(is_gap)
            };
            if let Some((at, _)) = piece.match_indices("fn").find(is_keyword) {
                let head = &piece[at + 2..];
                names.unsure |= head.contains(['/', '"', '`']) || !head.is_ascii();
                (names.words_after_fn).extend(head.split(is_gap).map(str::to_owned));
            }
        }
        names
    }

    pub(crate) fn may_include(&self, name: &str) -> bool {
        self.unsure || self.words_after_fn.contains(name)
    }
}

/// Visits every node of a file, in its functions too.
pub(crate) fn visit_all(ast: &AST, visitor: &mut dyn FnMut(&ASTNode)) {
    ast.walk(&mut |path: &[ASTNode]| {
        path.last().into_iter().for_each(&mut *visitor);
        true
    });
}

/// A file that holds only `function`. Rhai shows a function's body only by walking its file.
pub(crate) fn file_of(function: Arc<ScriptFuncDef>) -> AST {
    let mut module = Module::new();
    module.set_script_fn(function);
    AST::new_from_module(module)
}

/// Visits every node of one function, but not the bodies of the closures that it makes.
pub(crate) fn visit_function(function: &ScriptFuncDef, visitor: &mut dyn FnMut(&ASTNode)) {
    visit_all(&file_of(function.clone().into()), visitor);
}

/// The `a` of `a.b[c]`, or `expr` itself if it is no such chain.
pub(crate) fn root(expr: &Expr) -> &Expr {
    match expr {
        Expr::Dot(sides, ..) | Expr::Index(sides, ..) => &sides.lhs,
        other => other,
    }
}

/// One step of a chain such as `a.b[c].d(e)`, after its root.
pub(crate) enum Link<'a> {
    Property(&'a ImmutableString),
    Index(&'a mut Expr),
    Method(&'a mut FnCallExpr),
}

/// Visits the links of `chain` from left to right. Rhai nests a chain to the right, and flags the
/// index at which it ends, since that index may be a chain of its own.
pub(crate) fn visit_links(chain: &mut Expr, visitor: &mut dyn FnMut(Link)) {
    let is_index = matches!(chain, Expr::Index(..));
    let (Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _)) = chain else {
        return;
    };
    let goes_on = !flags.contains(ASTFlags::BREAK);
    let link = match &mut sides.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) if goes_on => &mut rest.lhs,
        last => return visit_link(last, is_index, visitor),
    };
    visit_link(link, is_index, visitor);
    visit_links(&mut sides.rhs, visitor);
}

fn visit_link(link: &mut Expr, is_index: bool, visitor: &mut dyn FnMut(Link)) {
    match link {
        Expr::Property(property, _) => visitor(Link::Property(&property.2)),
        Expr::MethodCall(call, _) => visitor(Link::Method(call)),
        index if is_index => visitor(Link::Index(index)),
        _ => {}
    }
}

/// What `expr` may come to, through its blocks and branches. `None` is a branch without a value.
pub(crate) fn results(expr: &Expr) -> Vec<Option<Expr>> {
    match expr {
        Expr::Stmt(block) => block_results(block),
        other => vec![Some(other.clone())],
    }
}

/// The same for the end of a function's body. A `return` is no result of it.
pub(crate) fn function_results(function: &ScriptFuncDef) -> Vec<Option<Expr>> {
    let mut results = vec![None];
    file_of(function.clone().into()).walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(statement)] = path {
            results = statement_results(Some(statement));
        }
        true
    });
    results
}

fn block_results(block: &StmtBlock) -> Vec<Option<Expr>> {
    statement_results(block.statements().last())
}

fn statement_results(statement: Option<&Stmt>) -> Vec<Option<Expr>> {
    match statement {
        Some(Stmt::Expr(expr)) => results(expr),
        Some(Stmt::FnCall(call, position)) => vec![Some(Expr::FnCall(call.clone(), *position))],
        Some(Stmt::Block(inner)) => block_results(inner),
        Some(Stmt::If(flow, _)) => [&flow.body, &flow.branch].map(block_results).concat(),
        Some(Stmt::Switch(switch, _)) => {
            let cases = switch.1.expressions.iter();
            let unmatched = switch.1.def_case.is_none().then_some(None);
            cases
                .flat_map(|case| results(&case.rhs))
                .chain(unmatched)
                .collect()
        }
        Some(Stmt::Return(..)) => Vec::new(),
        _ => vec![None],
    }
}

/// Those of `results` that are a text written out.
pub(crate) fn texts(results: Vec<Option<Expr>>) -> impl Iterator<Item = (String, Position)> {
    results.into_iter().filter_map(|result| match result? {
        Expr::StringConstant(text, position) => Some((text.to_string(), position)),
        _ => None,
    })
}

/// The call that `node` is, whether it is written `a.name()` or `module::name()`, and its place.
pub(crate) fn call_in<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, bool, Position)> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, position))
        | ASTNode::Expr(Expr::FnCall(call, position)) => {
            Some((call, call.is_qualified(), *position))
        }
        ASTNode::Expr(Expr::MethodCall(call, position)) => Some((call, true, *position)),
        _ => None,
    }
}
