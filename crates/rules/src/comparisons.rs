//! Finding a misspelt name in a comparison, which is no fault in play: it is just never true.
//!
//! A script's values have no types to read, so the kind of name is told from what is compared
//! (`p.color`, a variable set from it, a direction given to a hook), or from the other names that the
//! same variable is compared with. A text that is written anywhere but in a comparison is left alone,
//! since the script may well make that value itself.

use gridfall_core::{Color, Direction, Gesture, closest, is_slip_for};
use rhai::{ASTNode, Expr, ImmutableString, Position, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    args::CAUSES,
    check::Findings,
    errors::unknown,
    keys::{MoveHook, TurnHook},
    program::Program,
    syntax::{self, Link},
};

/// More are not looked at, since finding a near name is slow.
const MAX_SUSPECTS: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NameKind {
    Color,
    Thing,
    Cause,
    Direction,
}

/// A value, and a text that it is compared with.
struct Comparison {
    /// What the value plainly is.
    kind: Option<NameKind>,
    variable: Option<ImmutableString>,
    text: String,
    position: Position,
}

fn variable(expr: &Expr) -> Option<ImmutableString> {
    match expr {
        Expr::Variable(variable, ..) => Some(variable.1.clone()),
        _ => None,
    }
}

/// The kind of name that `expr` is, or that it is an array of.
fn kind_of(expr: &Expr) -> Option<NameKind> {
    let mut last = None;
    match expr {
        Expr::FnCall(call, _) => last = Some(call.name.clone()),
        Expr::Dot(..) | Expr::Index(..) => syntax::visit_links(&mut expr.clone(), &mut |link| {
            last = match link {
                Link::Property(name) => Some(name.clone()),
                Link::Method(call) => Some(call.name.clone()),
                Link::Index(_) => None,
            }
        }),
        _ => {}
    }
    match last?.as_str() {
        "color" | "color_at" | "commonest_color" | "colors" => Some(NameKind::Color),
        "name" | "piece" | "layer" => Some(NameKind::Thing),
        "cause" => Some(NameKind::Cause),
        "directions" => Some(NameKind::Direction),
        _ => None,
    }
}

fn text_in(expr: &Expr) -> Option<(String, Position)> {
    match expr {
        Expr::StringConstant(text, position) => Some((text.to_string(), *position)),
        _ => None,
    }
}

impl Program {
    pub(crate) fn lint_comparisons(&self, findings: &mut Findings) {
        let functions = self.files.iter().flat_map(|file| file.ast.iter_fn_def());
        let all: Vec<_> = functions.map(|it| self.comparisons_in(it)).collect();
        let compared: FxHashSet<_> = all.iter().flatten().map(|it| it.position).collect();
        let made = self.texts_outside(&compared);
        let kinds = [
            NameKind::Color,
            NameKind::Thing,
            NameKind::Cause,
            NameKind::Direction,
        ];
        let mut suspects = 0..MAX_SUSPECTS;
        for in_function in &all {
            let mut hinted = FxHashMap::default();
            for (one, kind) in in_function
                .iter()
                .flat_map(|one| kinds.map(|kind| (one, kind)))
            {
                if let Some(variable) = &one.variable
                    && self.names(kind).contains(&one.text.as_str())
                {
                    hinted.entry(variable).or_insert(kind);
                }
            }
            for one in in_function {
                let hint = || hinted.get(one.variable.as_ref()?).copied();
                let Some(kind) = one.kind.or_else(hint) else {
                    continue;
                };
                let is_known = |kind| self.names(kind).contains(&one.text.as_str());
                let is_fine = match one.kind {
                    Some(kind) => is_known(kind),
                    None => kinds.into_iter().any(is_known),
                };
                if !is_fine && !made.contains(&one.text) && suspects.next().is_some() {
                    self.report(one, kind, findings);
                }
            }
        }
    }

    /// A slip for a known name is an error. Any other piece may belong to a mod that is not loaded.
    fn report(&self, one: &Comparison, kind: NameKind, findings: &mut Findings) {
        let names = self.names(kind);
        let what = match kind {
            NameKind::Color => "colour",
            NameKind::Thing => "piece or layer",
            NameKind::Cause => "cause",
            NameKind::Direction => "direction",
        };
        let near = closest(&one.text, names.iter().copied());
        let list = if near.is_some_and(|near| is_slip_for(&one.text, near)) {
            &mut findings.errors
        } else if one.kind.is_some() && kind != NameKind::Thing && !one.text.is_empty() {
            &mut findings.warnings
        } else {
            return;
        };
        list.push(unknown(what, &one.text, names).at(self.sources.place(one.position)));
    }

    fn names(&self, kind: NameKind) -> Vec<&str> {
        match kind {
            NameKind::Color => Color::ALL.map(Color::name).into(),
            NameKind::Thing => (self.catalog.pieces().map(|(_, of)| of.name.as_str()))
                .chain(self.catalog.layers().map(|(_, of)| of.name.as_str()))
                .collect(),
            NameKind::Cause => CAUSES.map(|cause| cause.name()).into(),
            NameKind::Direction => Direction::ALL.map(Direction::name).into(),
        }
    }

    /// The texts and keys in the scripts and the level, but for those at `compared`.
    fn texts_outside(&self, compared: &FxHashSet<Position>) -> FxHashSet<String> {
        let level = format!("{:?} {:?}", self.params, self.written_goals);
        let mut found: FxHashSet<_> = level.split('"').map(str::to_owned).collect();
        for file in &self.files {
            syntax::visit_all(&file.ast, &mut |node| match node {
                ASTNode::Expr(Expr::StringConstant(text, at)) if !compared.contains(at) => {
                    found.insert(text.to_string());
                }
                ASTNode::Expr(Expr::Map(map, _)) => {
                    found.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
                }
                _ => {}
            });
        }
        found
    }

    /// Whether `function` is a hook that is given a direction.
    fn gets_a_direction(&self, function: &ScriptFuncDef) -> bool {
        let hooks = [
            self.mode_hooks[MoveHook::Allows as usize],
            self.mode_hooks[MoveHook::Play as usize],
            self.turn_hooks[TurnHook::Forbids as usize],
        ];
        (self.catalog.modes.iter()).any(|mode| mode.gesture == Gesture::Direction)
            && (hooks.into_iter().flatten())
                .flat_map(|hook| &self.hooks[hook].definitions)
                .any(|definition| definition.takes_argument && definition.name == function.name)
    }

    fn comparisons_in(&self, function: &ScriptFuncDef) -> Vec<Comparison> {
        let mut kinds = FxHashMap::default();
        if let Some(argument) = function
            .params
            .last()
            .filter(|_| self.gets_a_direction(function))
        {
            kinds.insert(argument.clone(), Some(NameKind::Direction));
        }
        let mut found = Vec::new();
        syntax::visit_function(function, &mut |node| {
            let mut compare = |value: &Expr, texts: Vec<(String, Position)>| {
                let variable = variable(value);
                let kind = kind_of(value).or_else(|| *kinds.get(variable.as_ref()?)?);
                found.extend(texts.into_iter().map(|(text, position)| Comparison {
                    kind,
                    variable: variable.clone(),
                    text,
                    position,
                }));
            };
            let call = syntax::call_in(node).map(|(call, ..)| (call.name.as_str(), &call.args[..]));
            match (node, call) {
                (_, Some(("==" | "!=", [a, b]))) => {
                    compare(a, text_in(b).into_iter().collect());
                    compare(b, text_in(a).into_iter().collect());
                }
                (_, Some(("contains", [Expr::Array(items, _), value]))) => {
                    compare(value, items.iter().filter_map(text_in).collect());
                }
                (ASTNode::Stmt(Stmt::Switch(switch, _)), _) => {
                    let cases = switch.1.expressions.iter();
                    let texts = cases.flat_map(|case| self.case_texts(case.rhs.position()));
                    compare(&switch.0, texts.collect());
                }
                // A mod may have a function of its own by that name.
                (_, Some((name @ "neighbor", [.., way]) | (name @ "lines", [way])))
                    if !self.sources.contain(&format!("fn {name}")) =>
                {
                    kinds.extend(variable(way).map(|way| (way, Some(NameKind::Direction))));
                }
                (ASTNode::Stmt(Stmt::Var(parts, ..)), _) => {
                    kinds.insert(parts.0.name.clone(), kind_of(&parts.1));
                }
                (ASTNode::Stmt(Stmt::For(parts, _)), _) => {
                    kinds.insert(parts.0.name.clone(), kind_of(&parts.2.expr));
                }
                _ => {}
            }
        });
        found
    }

    /// The texts of the `switch` case whose result is at `result`. Rhai keeps only their hashes, so
    /// they are read off the line, backwards from its `=>`.
    fn case_texts(&self, result: Position) -> Vec<(String, Position)> {
        let (Some(line), Some(column)) = (result.line(), result.position()) else {
            return Vec::new();
        };
        let before: String = self.sources.line(result).chars().take(column).collect();
        let Some((head, _)) = before.rsplit_once("=>") else {
            return Vec::new();
        };
        let guard = head
            .rfind("\" if ")
            .filter(|&at| !head[at..].contains("=>"));
        let mut head = guard.map_or(head, |at| &head[..=at]);
        let mut found = Vec::new();
        while let Some((rest, text)) =
            (head.trim_end().strip_suffix('"')).and_then(|it| it.rsplit_once('"'))
        {
            let column = u16::try_from(rest.chars().count() + 1).unwrap_or(u16::MAX);
            found.push((text.to_owned(), Position::new(line as u16, column)));
            head = rest.trim_end().strip_suffix('|').unwrap_or_default();
        }
        found
    }
}
