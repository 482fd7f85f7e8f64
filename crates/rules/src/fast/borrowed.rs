//! Calling one of Rhai's functions, or of the game's, that the fast path has no short way for.
//!
//! Such a function is like a small hook: what it does follows from its arguments and the answers
//! that it gets. So if the arguments are plain, a hook cache remembers it, with a tree for each
//! way that it has been called.

use gridfall_core::Table;
use rhai::{Dynamic, NativeCallContext, Position};
use rustc_hash::FxHashMap;

use super::{
    code::MAX_ARGUMENTS,
    machine::{Arguments, Machine},
    value::{ARRAY, MAP, TEXT, Value},
};
use crate::{
    api::{API, engine},
    args::Args,
    cache::HookCache,
    call::{self, CallLog, HookCall, Phase},
    hook_result::HookResult,
    hooks::Access,
    program::HookId,
    request::HookRequest,
    sandbox::{
        self,
        budget::{self, Budget},
    },
};

/// Those of Rhai's own functions that do the same when they are called from outside a script.
const BUILT_INS: &str = "! != % & * ** + - / < << <= == > >= >> ^ | abs append clear contains dedup \
    ends_with extract get get$is_empty get$is_even get$is_odd get$len index_of insert is_empty \
    is_even is_odd keys len max min order order_desc pad parse_int pop push remove reverse shift \
    sign sort sort_desc split starts_with sub_string to_lower to_string to_upper truncate values";

/// Whether the built-in `name` does more with `arguments` than it would with others.
fn is_out_of_the_ordinary(name: &str, arguments: &[Value]) -> bool {
    match arguments {
        [list, second, ..] if list.tag() == ARRAY => match name {
            // The text names one of the script's functions.
            "dedup" | "index_of" | "order" | "sort" => second.tag() == TEXT,
            // It shortens the array.
            _ => name == "split",
        },
        _ => false,
    }
}

/// Whether Rhai refuses to call the built-in `name` on a constant.
pub(super) fn refuses_a_constant(name: &str) -> bool {
    sandbox::changes_first_argument(name) || matches!(name, "extract" | "get")
}

pub(super) fn can_be_borrowed(name: &str) -> bool {
    let is_the_games = |other: &str| match other.split_once('.') {
        Some((_, property)) => name.strip_prefix("get$") == Some(property),
        None => other == name && !matches!(name, "previous" | "print" | "debug"),
    };
    BUILT_INS.split(' ').any(|other| other == name)
        || API.entries.iter().any(|entry| is_the_games(entry.name()))
}

pub(super) struct Borrowed {
    trees: FxHashMap<(HookId, u16, u8, Arguments), usize>,
    cache: HookCache,
}

impl Default for Borrowed {
    fn default() -> Self {
        Self {
            trees: FxHashMap::default(),
            cache: HookCache::growing(),
        }
    }
}

impl Borrowed {
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        64 * self.trees.len() + self.cache.bytes()
    }
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn borrow(&mut self, function: u16, arguments: &[Value]) -> Option<Value> {
        if let Some(key) = self.program.code.functions[usize::from(function)].key
            && arguments[0].tag() == MAP
        {
            return self.index(arguments[0], key);
        }
        self.has_room()?;
        let (made, mut cost) = (self.heap.made, Budget::default());
        // What is imported must count the same, whether the cache has it or not.
        self.heap.made = 0;
        let result = if arguments.iter().all(|it| it.is_plain()) {
            self.call_through_cache(function, arguments, &mut cost)?
        } else {
            let (result, _) = self.call(function, arguments, &mut CallLog::default(), &mut cost)?;
            self.heap.import(&result, &self.program.catalog)?
        };
        self.heap.made = made;
        self.pay(cost, arguments);
        Some(result)
    }

    /// The first argument as it is afterwards, and the result.
    #[inline(never)]
    pub(super) fn borrow_to_edit(
        &mut self,
        function: u16,
        arguments: &[Value],
    ) -> Option<(Value, Value)> {
        let (mut cost, catalog) = (Budget::default(), &self.program.catalog);
        self.has_room()?;
        let (result, values) =
            self.call(function, arguments, &mut CallLog::default(), &mut cost)?;
        self.pay(cost, arguments);
        let edited = self.heap.import(values.first()?, catalog)?;
        Some((edited, self.heap.import(&result, catalog)?))
    }

    /// The sandbox has charged twelve steps of work for each item of the result.
    fn pay(&mut self, cost: Budget, arguments: &[Value]) {
        let exported: usize = arguments.iter().map(|it| it.weight()).sum();
        self.heap.made += 8 + exported + (cost.work / 12) as usize;
        self.used = self.used + cost;
    }

    fn call_through_cache(
        &mut self,
        function: u16,
        arguments: &[Value],
        cost: &mut Budget,
    ) -> Option<Value> {
        let mut padded = [Value::UNIT; MAX_ARGUMENTS];
        padded[..arguments.len()].copy_from_slice(arguments);
        let Borrowed { trees, cache } = &mut *self.borrowed;
        let key = (self.hook, function, arguments.len() as u8, padded);
        let tree = *trees.entry(key).or_insert_with(|| cache.add_tree());
        let prepare = |table: &Table, request: &HookRequest| {
            self.changed_board |= request.changes_board();
            if !std::mem::replace(&mut self.has_checkpoint, true) {
                table.save(self.checkpoint);
            }
        };
        let miss = match cache.follow(tree, self.table, self.args, prepare, cost) {
            Ok(HookResult::Number(word)) => return Some(Value(word as u64)),
            Ok(_) => return None,
            Err(miss) => miss,
        };
        let mut log = CallLog::default();
        log.known_answers = cache.answers(miss, &Args::None);
        let (result, _) = self.call(function, arguments, &mut log, cost)?;
        let result = self.heap.import(&result, &self.program.catalog)?;
        if !(log.new_requests.incomplete || result.is_plain()) {
            self.heap.keep();
        }
        let word = HookResult::Number(result.0 as i64);
        (self.borrowed.cache).record(miss, &Args::None, log.new_requests, word, *cost);
        Some(result)
    }

    /// The result, and the arguments as they are afterwards.
    fn call(
        &mut self,
        function: u16,
        arguments: &[Value],
        log: &mut CallLog,
        cost: &mut Budget,
    ) -> Option<(Dynamic, Vec<Dynamic>)> {
        let program = self.program;
        let function = &program.code.functions[usize::from(function)];
        if !function.can_be_borrowed || is_out_of_the_ordinary(&function.name, arguments) {
            return None;
        }
        // A hook that may not change the game needs no checkpoint.
        let _ = self.prepare_to_change(Access::Remember);
        let export = |&value: &Value| match value {
            Value::ARGUMENT => self.args.value(program),
            _ => self.heap.export(value),
        };
        let mut values = arguments.iter().map(export).collect::<Option<Vec<_>>>()?;
        let hook_call = HookCall {
            program,
            hook: &program.hooks[self.hook],
            definition: 0,
            args: *self.args,
            table: Some(self.table),
            log,
            monitor: None,
        };
        let call = || {
            let (name, global) = (&function.name, engine().new_global_runtime_state());
            NativeCallContext::new_with_all_fields(engine(), name, None, &global, Position::NONE)
                .call_native_fn_raw(name, true, &mut values.iter_mut().collect::<Vec<_>>())
        };
        let result = budget::without_counting_as_finished(|| {
            sandbox::run(&program.loaded, cost, || {
                call::enter(Phase::Hook(hook_call), call)
            })
        });
        self.changed_board |= log.changed_board;
        Some((result.ok()?, values))
    }
}
