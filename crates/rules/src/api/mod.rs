//! The functions that scripts can call, each registered together with its documentation.

mod arguments;
mod cells;
mod changes;
mod declarations;
mod game;
mod printing;
mod showing;
mod testing;
mod testing_achievements;
mod testing_shown;

use std::sync::{LazyLock, OnceLock};

use rhai::{Engine, Module, RhaiNativeFunc, Variant};

pub(crate) use self::{
    cells::clamp_offset,
    changes::{room_to_remember, rotation_of},
    game::matched_after,
};
use crate::{call, load::Importer, sandbox};

/// The engine holds no state of any game, so one serves all levels and threads.
pub(crate) static API: LazyLock<Api> = LazyLock::new(Api::new);

pub(crate) fn engine() -> &'static Engine {
    &API.engine
}

/// Built into Rhai's parser, so they are in no package.
const KEYWORDS: [&str; 10] = [
    "print",
    "debug",
    "type_of",
    "Fn",
    "call",
    "curry",
    "is_shared",
    "is_def_var",
    "is_def_fn",
    "contains",
];

/// One line of the reference.
pub(crate) struct ReferenceEntry {
    pub(crate) section: &'static str,
    /// `name(argument: type) -> type`, `Type.property -> type` or `Type + Type -> type`.
    pub(crate) signature: &'static str,
    pub(crate) doc: &'static str,
}

impl ReferenceEntry {
    /// The function's name, the operator, or `Type.property`.
    pub(crate) fn name(&self) -> &'static str {
        let head = self.signature.split(" -> ").next().unwrap_or_default();
        head.split_once('(')
            .map_or_else(|| head.split(' ').nth(1).unwrap_or(head), |(name, _)| name)
    }

    pub(crate) fn property_of(&self, owner: &str) -> Option<&'static str> {
        self.name().strip_prefix(owner)?.strip_prefix('.')
    }
}

pub(crate) struct Api {
    /// A function registered here directly has no guard, so it may take and give only values of
    /// a fixed size.
    engine: Engine,
    /// The guarded functions, until they are all there.
    functions: Module,
    pub(crate) entries: Vec<ReferenceEntry>,
    section: &'static str,
    names: OnceLock<Vec<String>>,
}

impl Api {
    fn new() -> Self {
        let (mut engine, functions) = sandbox::new_engine();
        engine
            .set_module_resolver(Importer)
            .on_print(call::print)
            .on_debug(|text, _, _| call::print(text));
        let mut api = Self {
            engine,
            functions,
            entries: Vec::new(),
            section: "",
            names: OnceLock::new(),
        };
        declarations::register(&mut api);
        arguments::register(&mut api);
        printing::register(&mut api);
        cells::register(&mut api);
        game::register(&mut api);
        changes::register(&mut api);
        showing::register(&mut api);
        testing::register(&mut api);
        testing_shown::register(&mut api);
        testing_achievements::register(&mut api);
        let functions = std::mem::take(&mut api.functions);
        api.engine.register_global_module(functions.into());
        api
    }

    /// Every function that a script can call without defining it.
    pub(crate) fn function_names(&self) -> impl Iterator<Item = &str> {
        let names = self.names.get_or_init(|| {
            let mut names = self.engine.collect_fn_metadata(
                None,
                |found| Some(found.metadata.name.to_string()),
                true,
            );
            names.retain(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
            names.extend(KEYWORDS.map(str::to_owned));
            names.sort_unstable();
            names.dedup();
            names
        });
        names.iter().map(String::as_str)
    }

    fn section(&mut self, title: &'static str) {
        self.section = title;
    }

    /// Registers `function` under the name in `signature`. The sandbox charges for the size of
    /// its arguments and its result; for any other work it must call `charge_work` itself.
    fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + Send + Sync + 'static,
    ) {
        let entry = ReferenceEntry {
            section: self.section,
            signature,
            doc,
        };
        let name = entry.name().split_once('.').map_or_else(
            || entry.name().to_owned(),
            |(_, property)| format!("get${property}"),
        );
        sandbox::register(&mut self.functions, &name, function);
        self.entries.push(entry);
    }
}
