use crate::sandbox::Sandbox;

#[test]
fn the_stock_mods_pass_their_own_tests() {
    let out = Sandbox::with(&[]).ok(&["test"]);
    assert!(
        out.contains(" ... ok\n") && out.ends_with(" passed, 0 failed\n"),
        "{out}"
    );
}

#[test]
fn a_failing_test_is_shown_at_its_line_and_the_others_still_run() {
    let tests = r#"
fn test_wrong() {
    level(#{ refill: false, shuffle: false, board: "R G R\nG R G" });
    play("1,0-1,1");
    assert_eq(score(), 60);
}

fn test_right() {
    level(#{ refill: false, shuffle: false, board: "R G R\nG R G" });
    play("1,0-1,1");
    assert_eq(score(), 42);
}"#;
    let sandbox = Sandbox::with(&[
        ("scripts/m.rhai", "fn score(wave) { 7 * wave.cleared }"),
        ("scripts/m/tests/a.rhai", tests),
    ]);
    let ran = sandbox.run(&["test", "m"]);
    assert_eq!(ran.status, Some(1));
    assert_eq!(
        ran.out,
        "m: test_wrong ... FAILED\nm: test_right ... ok\n1 passed, 1 failed\n"
    );
    assert!(
        ran.err
            .starts_with("scripts/m/tests/a.rhai:5:5: error: expected 60, but got 42"),
        "{}",
        ran.err
    );
    sandbox.ok(&["test", "scripts/m.rhai", "--filter", "right"]);
    assert!(
        sandbox
            .fails(1, &["test", "clasic"])
            .contains("did you mean `classic`?")
    );
}

#[test]
fn a_test_takes_every_form_that_a_level_file_does() {
    let tests = r#"
fn test_forms() {
    level(#{
        rules: "classic", refill: false, shuffle: false, legend: #{ x: "R" },
        board: ["x G x", "G x G"], spawners: [[0, 0]], portals: [#{ from: "0,1", to: "2,0" }],
    });
    assert_eq(count("red"), 3);
}

fn test_slip() { level(#{ movs: 3 }); }"#;
    let sandbox = Sandbox::with(&[("scripts/m.rhai", ""), ("scripts/m/tests/a.rhai", tests)]);
    let ran = sandbox.run(&["test", "m"]);
    assert!(ran.out.starts_with("m: test_forms ... ok\n"), "{}", ran.err);
    assert!(
        ran.err.contains("a.rhai:10:") && ran.err.contains("`moves`?"),
        "{}",
        ran.err
    );
}
