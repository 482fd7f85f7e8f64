//! What can be told from a script's syntax tree without running it.

use gridfall_core::{Fault, did_you_mean};
use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use crate::{
    api::API,
    check::Findings,
    convert::Thing,
    errors::{missing_function, unknown, unplaced_fault},
    hooks::GLOBALS,
    program::Program,
    syntax,
};

/// A call that a script makes.
struct WrittenCall {
    name: String,
    /// It is written `a.name()` or `module::name()`.
    indirect: bool,
    /// Each argument, where it is a text written out.
    texts: Vec<Option<(String, Position)>>,
    position: Position,
}

fn call_in<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, bool, Position)> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, position))
        | ASTNode::Expr(Expr::FnCall(call, position)) => {
            Some((call, call.is_qualified(), *position))
        }
        ASTNode::Expr(Expr::MethodCall(call, position)) => Some((call, true, *position)),
        _ => None,
    }
}

fn calls(ast: &AST) -> Vec<WrittenCall> {
    let mut found = Vec::new();
    let mut note = |node: &ASTNode| {
        if let Some((call, indirect, position)) =
            call_in(node).filter(|(call, ..)| call.op_token.is_none())
        {
            let text = |argument: &Expr| match argument {
                Expr::StringConstant(text, position) => Some((text.to_string(), *position)),
                _ => None,
            };
            found.push(WrittenCall {
                name: call.name.to_string(),
                indirect,
                texts: call.args.iter().map(text).collect(),
                position,
            });
        }
    };
    syntax::visit_all(ast, &mut note);
    found
}

impl Program {
    /// Finds misspelt hooks and functions, and names that nothing declares.
    pub(crate) fn lint(&self, findings: &mut Findings) {
        let calls: Vec<_> = self.files.iter().map(|file| calls(&file.ast)).collect();
        for (file, own_calls) in self.files.iter().zip(&calls) {
            let own = |name: &str| {
                file.ast
                    .iter_functions()
                    .any(|function| function.name == name)
            };
            for call in own_calls
                .iter()
                .filter(|call| !call.indirect && !own(&call.name))
            {
                if !API.function_names().any(|known| known == call.name) {
                    let known = API.function_names().map(str::to_owned).chain(
                        file.ast
                            .iter_functions()
                            .map(|function| function.name.to_owned()),
                    );
                    let fault =
                        missing_function(&call.name).with_help(did_you_mean(&call.name, known));
                    findings
                        .errors
                        .push(fault.at(self.sources.place(call.position)));
                } else if let Some((fault, position)) = self.unknown_name(call, own_calls) {
                    findings.errors.push(fault.at(self.sources.place(position)));
                }
            }
            let in_mod = || {
                self.files
                    .iter()
                    .zip(&calls)
                    .filter(|(other, _)| other.owner == file.owner)
                    .flat_map(|(_, calls)| calls)
            };
            for function in file
                .ast
                .iter_fn_def()
                .filter(|function| !function.name.starts_with("anon$"))
            {
                let name = function.name.as_str();
                let used = in_mod().any(|call| call.name == name)
                    || self
                        .hooks
                        .iter()
                        .flat_map(|hook| &hook.definitions)
                        .any(|definition| definition.name == name)
                    || [
                        format!("\"{name}\""),
                        format!("({name})"),
                        format!(": {name}"),
                    ]
                    .iter()
                    .any(|text| self.sources.contain(text));
                if used {
                    continue;
                }
                let fault = unplaced_fault(format!("`{name}` is not a hook, and nothing calls it"))
                    .at(self.sources.place(function.body.start_position()));
                match did_you_mean(name, GLOBALS.iter().map(|hook| hook.name)) {
                    Some(near)
                        if GLOBALS
                            .iter()
                            .any(|hook| gridfall_core::is_slip_for(name, hook.name)) =>
                    {
                        findings.errors.push(fault.with_help(near))
                    }
                    hooks => findings
                        .warnings
                        .push(fault.with_help(hooks.map(|list| format!("remove it, or {list}")))),
                }
            }
        }
    }

    /// The fault in a piece, layer or colour that `call` names outright. A name that the
    /// file also passes to `declared` belongs to a mod that it can do without.
    fn unknown_name(
        &self,
        call: &WrittenCall,
        in_file: &[WrittenCall],
    ) -> Option<(Fault, Position)> {
        let catalog = &self.catalog;
        let (text, position) = match call.name.as_str() {
            "collected" | "count" | "strength" | "distance_to_exits" | "cells_of" | "can_spawn" => {
                call.texts.first()
            }
            "put" | "leave_behind" | "put_layer" | "erase_layer" | "layer_at" => call.texts.get(1),
            _ => None,
        }?
        .as_ref()?;
        let mut optional = in_file
            .iter()
            .filter(|call| call.name == "declared")
            .filter_map(|call| call.texts.first()?.as_ref());
        if optional.any(|(name, _)| text.split(':').any(|part| part.eq_ignore_ascii_case(name))) {
            return None;
        }
        let fault = match call.name.as_str() {
            "put" | "leave_behind" => catalog.parse_piece(text).err(),
            "put_layer" | "erase_layer" | "layer_at" => {
                let name = text.split(':').next().unwrap_or_default();
                catalog
                    .find_layer(name)
                    .is_none()
                    .then(|| unknown("layer", name, catalog.layers().map(|(_, of)| &of.name)))
            }
            _ => Thing::named(catalog, text).err(),
        };
        Some((fault?, *position))
    }

    /// Each sound that a script plays by a name written out.
    pub(crate) fn played_sounds(&self) -> Vec<(String, Position)> {
        let all = self.files.iter().flat_map(|file| calls(&file.ast));
        all.filter(|call| call.name == "sound")
            .filter_map(|call| call.texts.into_iter().next()?)
            .collect()
    }
}
