//! What can be told from a script's syntax tree without running it.

use gridfall_core::{Control, Fault, Gesture, did_you_mean};
use rhai::{AST, ASTNode, Expr, FnCallExpr, Position};

use crate::{
    api::API,
    check::Findings,
    convert::Thing,
    errors::{missing_function, unknown, unplaced_fault},
    hooks::GLOBALS,
    program::Program,
    syntax::{self, call_in},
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
        if self.is_apart_from_rules {
            return None;
        }
        let catalog = &self.catalog;
        let (text, position) = match call.name.as_str() {
            "collected" | "count" | "strength" | "distance_to_exits" | "cells_of" | "can_spawn"
            | "spawns_left" => call.texts.first(),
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

    /// The texts that are written out as the first argument of the API's `function`.
    pub(crate) fn texts_given_to(&self, function: &str) -> Vec<(String, Position)> {
        let mut found = Vec::new();
        for file in &self.files {
            let is_own = |call: &FnCallExpr| {
                (file.ast.iter_functions())
                    .any(|own| own.name == function && own.params.len() == call.args.len())
            };
            syntax::visit_all(&file.ast, &mut |node| {
                if let Some((call, false, _)) = call_in(node)
                    && call.name == function
                    && !is_own(call)
                    && let Some(first) = call.args.first()
                {
                    found.extend(syntax::texts(syntax::results(first)));
                }
            });
        }
        found
    }

    /// Where `text` is first written out.
    pub(crate) fn position_of_text(&self, text: &str) -> Option<Position> {
        self.sources.find(&format!("\"{text}\""))
    }

    /// Warns of actions that the player cannot reach as they were declared.
    pub(crate) fn lint_controls(&self, gesture: Gesture, findings: &mut Findings) {
        let actions = &self.catalog.actions;
        for (index, action) in actions.iter().enumerate() {
            let mut warn = |message: String, help: &str| {
                let fault = Fault::new(self.action_place(index), message);
                findings.warnings.push(fault.with_help(help.to_owned()));
            };
            // Cards shut out all else, and two conditions may well exclude each other.
            let is_rival = |&other: &usize| {
                actions[other].key == action.key
                    && (actions[other].control == Control::Card)
                        == (action.control == Control::Card)
                    && (self.actions[other].when.is_none() || self.actions[index].when.is_none())
            };
            if let (Some(key), Some(other)) = (&action.key, (0..index).find(is_rival)) {
                let names = format!("`{}` and `{}`", actions[other].name, action.name);
                warn(
                    format!("{names} both have the key `{key}`"),
                    "give one of them another `key`",
                );
            }
            if action.control == Control::Click && gesture != Gesture::Direction {
                warn(
                    format!(
                        "`{}` is a `click`, but here a click is the mode's own move",
                        action.name
                    ),
                    "`click` is for games of directions: use `right_click` or `button`",
                );
            }
        }
    }
}

impl Program {
    /// Warns of a secret or a price whose key the scripts spell nowhere else. A misspelt secret
    /// hides nothing from bots, and a misspelt price can never be paid.
    pub(crate) fn lint_remembered_keys(&self, findings: &mut Findings) {
        // Such a script may put its keys together from parts.
        if self.sources.contain("remember(`") {
            return;
        }
        let secrets = (self.catalog.secrets.iter().zip(&self.guesses))
            .filter_map(|(key, guess)| Some(("secret", key.to_string(), self.place((*guess)?))));
        let prices = self.actions.iter().enumerate().flat_map(|(index, hooks)| {
            let keys = match &hooks.price {
                crate::program::Given::Value(gridfall_core::Value::Map(price)) => {
                    price.keys().cloned().collect()
                }
                _ => Vec::new(),
            };
            keys.into_iter()
                .map(move |key| ("price", key, self.action_place(index)))
        });
        for (what, key, place) in secrets.chain(prices) {
            let quoted = format!("\"{key}\"");
            let is_declared = |start: &str| self.sources.contain(&format!("{start}{quoted}"));
            let declarations =
                usize::from(is_declared("secret(")) + self.sources.count(&format!("{quoted}:"));
            if self.sources.count(&quoted) <= declarations {
                let fault = Fault::new(
                    place,
                    format!("nothing remembers the key `{key}` of this {what}"),
                );
                findings
                    .warnings
                    .push(fault.with_help("spell it as `remember` does".to_owned()));
            }
        }
    }
}
