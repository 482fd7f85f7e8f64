//! The limits on work and memory stop what runs away, and leave ordinary scripts alone.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use gridfall_rules::{Mod, Script};

use crate::support::*;

const LARGE: &str = "let a = []; a.pad(16000, 1); let s = \"\"; s.pad(32000, 'x');";

/// Each of these uses few operations, and would run for a long time.
#[test]
fn work_on_large_values_is_counted() {
    // This is quick, but is charged as nine tenths of the budget, which shortens the test.
    let head_start = format!("{LARGE} for i in 0..6500 {{ s.to_upper(); }}");
    assert_eq!(value_of(&head_start), 0);
    for body in [
        "loop { let copy = a; }",
        "loop { s[7] = 'x'; }",
        "loop { a.reverse(); }",
        "let m = #{ a: a }; loop { m.b = 1; }",
        "let one = [a]; loop { one[0]; }",
        "let f = Fn(\"missing\").curry(a); loop { try { f.call(); } catch {} }",
        "let many = []; many.pad(16000, 0); many.contains(a);",
        "let f = || a; loop { len(a); }",
    ] {
        assert_fails(
            &in_score(&format!("{head_start} {body}")),
            4,
            "steps of work",
        );
    }
}

#[test]
fn large_values_can_still_be_used() {
    let sieve = "let a = []; a.pad(16000, true);
        for i in 2..16000 { if a[i] { n += 1; for k in range(i * i, 16000, i) { a[k] = false; } } }";
    assert_eq!(value_of(sieve), 1862);
    assert_eq!(
        value_of("let a = []; for i in 0..6000 { a.push(i); } n = a.len();"),
        6000
    );
}

#[test]
fn probes_cost_no_operations() {
    let body = |rounds: u64| {
        format!("let a = [0]; for i in 0..{rounds} {{ try {{ a[i % 1] += n; }} catch {{}} }}")
    };
    let mut plain = rhai::Engine::new();
    plain.set_optimization_level(rhai::OptimizationLevel::None);
    let count = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&count);
    plain.on_progress(move |operations| {
        counter.store(operations, Ordering::Relaxed);
        None
    });
    let [few, more] = [1, 2].map(|rounds| {
        plain.run(&format!("let n = 0; {}", body(rounds))).unwrap();
        count.load(Ordering::Relaxed)
    });
    let most = 1_000_000 / (more - few);
    assert_eq!(value_of(&body(most - 20)), 0);
    assert_fails(&in_score(&body(most + 1)), 4, "million operations");
}

#[test]
fn a_limit_cannot_be_caught_through_a_built_in() {
    let body = "try { [1].map(|x| { let t = \"x\"; loop { t += t; } }); } catch {}";
    assert_fails(&in_score(body), 4, "too large");
}

/// Texts are counted as if each were a copy, so these take little memory to test.
const TEXT: &str = "let s = \"\"; s.pad(32000, 'x');";

#[test]
fn memory_is_capped_wherever_it_is_held() {
    for body in [
        "let m = #{}; for i in 0..9000 { m[`${i}`] = s; }",
        "let m = #{}; for i in 0..9000 { m[s.sub_string(0, 1) + i] = [s]; }",
        "let f = || 0; loop { let held = [f, s]; f = || held; }",
        "let m = #{}; [0, 1, 2].for_each(|k| for i in 0..3000 { m[`${k} ${i}`] = s; });",
    ] {
        assert_fails(&in_score(&format!("{TEXT} {body}")), 4, "256 MB");
    }
    let in_callers = format!(
        "fn down(s, depth) {{ let m = #{{}};\n for i in 0..200 {{ m[`${{i}}`] = s; }}\n down(s, depth + 1) }}
        fn score(wave) {{ {TEXT} down(s, 0) }}"
    );
    assert_fails(&in_callers, 2, "256 MB");
    let doubling = "let f = Fn(\"f\"); loop { f = curry(f, f); }";
    assert_fails(&in_score(doubling), 4, "too large");
}

#[test]
fn what_loading_keeps_counts_against_every_call() {
    let fill = |count| format!("{TEXT} let m = #{{}}; for i in 0..{count} {{ m[`${{i}}`] = s; }}");
    let hook = format!("fn score(wave) {{\n {} 1 }}", fill(3500));
    assert_eq!(after_the_move(&hook).state().score(), 1);
    assert_fails(
        &format!("{} const HOLD = || m; {hook}", fill(3500)),
        2,
        "256 MB",
    );
    assert_fails(&format!("\n{}", fill(9000)), 2, "256 MB");
    let hooks = format!("{TEXT}\nloop {{ piece(\"egg\", #{{ on_hit: || s }}); }}");
    assert_fails(&hooks, 2, "256 MB");
}

#[test]
fn memory_that_was_dropped_is_not_counted() {
    for body in [
        "for i in 0..20000 { let copy = s; n += 1; }",
        "let m = #{}; for i in 0..4000 { m[`${i}`] = s; } while n < 20000 { let copy = s; n += 1; }",
        "let a = []; a.pad(10000, 0); n = a.map(|x| { let two = s; let copy = s; 2 }).reduce(|x, y| x + y, 0);",
        "for i in 0..20000 { let copy = s; let f = || copy; n += 1; }",
    ] {
        assert_eq!(value_of(&format!("{TEXT} {body}")), 20_000, "{body}");
    }
}

#[test]
fn all_that_is_remembered_is_capped() {
    let body = "let a = []; a.pad(1300, #{ a: 1 }); for i in 0..256 { remember(`${i}`, a); }";
    assert_fails(&in_score(body), 4, "48 MB");
}

#[test]
fn deep_values_do_not_overflow_the_stack() {
    for body in [
        "let a = []; loop { a = [[[[take(a)]]]]; }",
        "let f = Fn(\"f\"); loop { f = curry(Fn(\"f\"), [[take(f)]]); }",
    ] {
        assert_fails(&in_score(body), 4, "nested more than");
    }
    let deepest = "let a = []; for i in 0..399 { a = [[[[[take(a)]]]]]; }";
    assert_eq!(
        value_of(&format!("{deepest} n = a.to_string().len();")),
        3992
    );
    assert_eq!(value_of(&format!("{deepest} if a == a {{ n = 1; }}")), 1);
}

#[test]
fn a_long_chain_of_closures_is_never_followed() {
    let chain = "let f = || 0; for i in 0..40000 { let g = [[[f]]]; f = || g; }";
    let uses = "n = switch f { 1 => 1, _ => 2 } + `${[f]}`.len() + (\"\" + [f]).len();";
    assert_eq!(value_of(&format!("{chain} {uses}")), 2 + 2 * 27);
    let in_range = format!("{chain} let s = \"ab\"; s[0..1] = [f];");
    assert_fails(&in_score(&in_range), 4, "cannot be assigned");
    assert_fails(&in_score(&format!("{chain} throw [f];")), 4, "anon");
}

#[test]
fn waiting_for_a_captured_variable_is_charged() {
    let body = "let a = [1]; loop { try { a.map(|x| a); } catch {} }";
    assert_fails(&in_score(body), 4, "steps of work");
}

#[test]
fn scripts_that_are_too_much_to_compile_are_refused() {
    let names: String = (0..12_000).map(|n| format!("let v{n};")).collect();
    assert_fails(&format!("\n{names}"), 2, SPENT);
    let nested = (0..12).fold("1".to_owned(), |inner, _| {
        format!("switch 1 {{ 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 => {inner} }}")
    });
    assert!(fault_of(&nested).message().contains(SPENT));

    let imports = |file: usize| -> String {
        let import = |n| format!("import \"f{}\" as m{n};", file + 1);
        (0..40).filter(|_| file < 7).map(import).collect()
    };
    let mut diamond = Mod::new("mine", Script::new("main.rhai", imports(0)));
    for file in 1..=7 {
        let name = format!("f{file}.rhai");
        (diamond.others).insert(name.clone(), Script::new(name, imports(file)));
    }
    let fault = &try_start(&[diamond], &one_match(), 1).unwrap_err()[0];
    assert!(fault.message().contains(SPENT), "{fault}");
}

#[test]
fn the_deepest_value_in_the_deepest_expressions_and_calls_fits_the_stack() {
    let nested = (0..20).fold("down(n - 1)".to_owned(), |inner, _| format!("[{inner}][0]"));
    let source = format!(
        "fn down(n) {{
            if n > 0 {{ return {nested}; }}
            let a = []; for i in 0..399 {{ a = [[[[[take(a)]]]]]; }}
            `${{a}}`.len()
        }}
        fn score(wave) {{ down(44) }}"
    );
    assert_eq!(after_the_move(&source).state().score(), 3992);
}

#[test]
fn subtracting_from_a_text_is_charged_by_its_length() {
    for step in [
        "s - \"x\"",
        "(s + 1) - 'x'",
        "let t = s; t -= 'x'",
        "let t = [s]; t[n] -= \"x\"",
    ] {
        let body =
            format!("{TEXT} for i in 0..6500 {{ s.to_upper(); }} for i in 0..400 {{ {step}; }}");
        assert_fails(&in_score(&body), 4, "steps of work");
    }
    let short = "for i in 0..5000 { let t = \"a-b c\"; t -= '-'; n += (t - \" \").len(); }";
    assert_eq!(value_of(&format!("{TEXT} {short}")), 15_000);
}

#[test]
fn a_captured_variable_counts_while_a_method_works_on_a_part_of_it() {
    let source = format!(
        "fn hoard(depth) {{ {TEXT} let m = #{{ door: 0 }}; let f = || m; \
            for i in 0..1500 {{ m[`${{i}}`] = [s]; }} for i in 0..600 {{ let copy = s; }} \
            if depth > 0 {{ m[\"door\"].hoard(depth - 1); }} }} fn score(wave) {{ hoard(6); 1 }}"
    );
    assert_fails(&source, 1, "256 MB");
}

#[test]
fn what_callers_have_dropped_does_not_fill_memory() {
    let source = format!(
        "fn down(s, depth) {{ for i in 0..230 {{ let copy = s; }} if depth == 0 {{ 7 }} else {{ down(s, depth - 1) }} }}
        fn score(wave) {{ {TEXT} down(s, 42) }}"
    );
    assert_eq!(after_the_move(&source).state().score(), 7);
}

#[test]
fn assigning_by_key_does_not_look_through_the_map() {
    let body = "let m = #{ all: [], n: 0 }; m.all.pad(16000, 0); for i in 0..30000 { m[\"n\"] += 1; } n = m.n;";
    assert_eq!(value_of(body), 30_000);
}

#[test]
fn goals_and_modes_are_capped() {
    for declaration in [
        "goal(`g${i}`, #{ have: || 0 })",
        "mode(`m${i}`, #{ gesture: \"tap\", moves: || [], play: || () })",
    ] {
        assert_fails(
            &format!("\nfor i in 0..1100 {{ {declaration}; }}"),
            2,
            "at most 1024",
        );
    }
}
