//! Rhai's built-in functions: the reviewed list, and those that needed mending.

use std::{
    any::TypeId,
    collections::{BTreeMap, BTreeSet},
    env, fs,
    ops::{Range, RangeInclusive},
};

use rhai::{Array, Blob, Dynamic, Engine, FnPtr, ImmutableString, Map};

use crate::support::*;

fn type_name(id: TypeId) -> &'static str {
    let names = [
        (TypeId::of::<()>(), "unit"),
        (TypeId::of::<bool>(), "bool"),
        (TypeId::of::<char>(), "char"),
        (TypeId::of::<i64>(), "int"),
        (TypeId::of::<f64>(), "float"),
        (TypeId::of::<f32>(), "f32"),
        (TypeId::of::<ImmutableString>(), "string"),
        (TypeId::of::<Array>(), "array"),
        (TypeId::of::<Map>(), "map"),
        (TypeId::of::<Blob>(), "blob"),
        (TypeId::of::<FnPtr>(), "fn"),
        (TypeId::of::<Range<i64>>(), "range"),
        (TypeId::of::<RangeInclusive<i64>>(), "inclusive"),
        (TypeId::of::<Dynamic>(), "any"),
    ];
    let found = names.into_iter().find(|&(known, _)| known == id);
    found.map_or("other", |(_, name)| name)
}

/// `./dev docs` does not rewrite this list: a change to it needs a person's review.
#[test]
fn rhai_has_exactly_the_built_ins_that_were_reviewed() {
    let mut forms = BTreeMap::<String, BTreeSet<String>>::new();
    let signatures = Engine::new().collect_fn_metadata(
        None,
        |found| {
            let types = found.metadata.param_types.iter().copied().map(type_name);
            Some((found.metadata.name.to_string(), Vec::from_iter(types)))
        },
        true,
    );
    for (name, types) in signatures {
        let form = format!("({})", types.join(", "));
        forms.entry(name).or_default().insert(form);
    }
    let line = |(name, forms)| format!("{name}: {}\n", Vec::from_iter(forms).join(" | "));
    let present: String = forms.into_iter().map(line).collect();
    let reviewed = include_str!("built_ins.txt").replace("\r\n", "\n");
    if present != reviewed {
        let path = format!("{}/built_ins.txt", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&path, present).unwrap();
        panic!("review what is new in {path}, as src/sandbox/built_ins.rs says, and copy it here");
    }
}

#[test]
fn sorting_puts_nan_last() {
    let fill = "let a = []; for i in 0..90 { a.push(if i % 3 == 1 { 0.0 / 0.0 } else { (i * 7 % 90).to_float() }); }";
    let read =
        "n = a[0].to_int() * 1000 + a[59].to_int() * 10 + if `${a[60]}` == `NaN` { 1 } else { 0 };";
    for (sort, expected) in [
        ("a.sort();", 891),
        ("a = a.order();", 891),
        ("a.sort_desc();", 89_001),
        ("a = a.order_desc();", 89_001),
    ] {
        assert_eq!(
            value_of(&format!("{fill} {sort} {read}")),
            expected,
            "{sort}"
        );
    }
}

#[test]
fn a_comparer_s_error_is_the_script_s() {
    for call in [
        "order(|a, b| a.size)",
        "order_by(|a, b| a.size)",
        "sort(|a, b| a.size)",
        "dedup(|a, b| a.size)",
        "sort(\"by_size\")",
        "dedup(\"by_size\")",
    ] {
        let source = format!("fn by_size(a, b) {{ a.size }} fn score(wave) {{ [5, 4].{call}; 0 }}");
        assert_fails(&source, 1, "no property called `size`");
    }
}

#[test]
fn replaced_built_ins_give_what_rhai_s_own_do() {
    let samples = [
        "[[2, 'a'], [1, 'b'], [2, 'c'], [1, 'd']].order(|x, y| x[0] < y[0])",
        "[[2, 'a'], [1, 'b'], [2, 'c'], [1, 'd']].order_by(|x, y| y[0] - x[0])",
        "[[\"b\", \"\", \"a\"].order(), ['x', 'z'].order_desc(), [true, false].order(), [(), ()].order()]",
        "let a = [1, 1, \"1\", || 1, || 1, [2], [2], 1.0, 1]; a.dedup(); a.len()",
        "let a = [1, 2, 4, 5, 9]; a.dedup(|kept, next| next == kept + 1); a",
        "let k = [7]; #{ f: || k, g: Fn(\"g\").curry(1) }.to_json().len()",
        "let k = 1; let a = [Fn(\"g\").curry(|| k), #{ b: blob(2) }]; `${a}` + a + a.to_debug()",
        "let k = 1; switch Fn(\"g\").curry(|| k) { 1 => 1, _ => 2 }",
        "let a = [1]; push(a, 2); call(Fn(\"push\"), a, 3); let f = || a.push(4); f.call(); a",
        "const K = [1]; let f = || K.push(2); let r = 0; try { f.call() } catch { r = 1 } [r, K]",
        "let s = \"abc\"; s[1] = 'x'; s[0..1] = 12; let g = [[0]]; g[0][-1] += 2; [s, g]",
    ];
    let mut plain = Engine::new();
    plain.set_optimization_level(rhai::OptimizationLevel::None);
    for sample in samples {
        let expected = plain.eval::<String>(&format!("let v = {{ {sample} }}; `${{v}}`"));
        let ours = fault_of(&in_score(&format!(
            "let v = {{ {sample} }}; throw `${{v}}`;"
        )));
        assert_eq!(ours.message(), expected.unwrap(), "{sample}");
    }
}

#[test]
fn json_of_a_value_that_holds_itself_is_a_fault() {
    let cycle = "let box = #{}; box.own = || box;";
    assert_fails(
        &in_score(&format!("{cycle} to_json(#{{ all: [box] }});")),
        4,
        "holds itself",
    );
    assert_fails(&in_score(&format!("{cycle} box.to_json();")), 4, "race");
    let doubling = "let f = || 0; for i in 0..60 { let a = f; let b = f; f = || [a, b]; }";
    assert_fails(
        &in_score(&format!("{doubling} #{{ f: f }}.to_json();")),
        4,
        "too large",
    );
}

#[test]
fn padding_is_refused_before_it_is_made() {
    for body in [
        "[[1]].pad(9223372036854775807, [1]);",
        "let a = []; a.pad(9000, 0); [].pad(16000, Fn(\"f\").curry(a));",
    ] {
        assert_fails(&in_score(body), 4, "too large");
    }
}

#[test]
fn order_takes_nothing_for_a_tie_and_compares_as_rhai_does() {
    for body in [
        "let a = [5, 2, 5, 9, 2].order_by(|x, y| if x < y { -1 } else if x > y { 1 }); for x in a { n = 10 * n + x; }",
        "let a = []; for i in 0..20 { a.push(i); } let seen = 1;
        a = a.order(|x, y| { seen = (seen * 31 + x * 7 + y) % 10007; seen % 3 - 1 });
        n = seen; for x in a { n = (n * 3 + x) % 100003; }",
    ] {
        let expected: i64 = rhai::Engine::new()
            .eval(&format!("let n = 0; {body} n"))
            .unwrap();
        assert_eq!(value_of(body), expected, "{body}");
    }
}
