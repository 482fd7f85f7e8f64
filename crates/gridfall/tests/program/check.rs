use crate::sandbox::Sandbox;

#[test]
fn faults_in_an_achievements_script_are_placed() {
    for (script, message) in [
        (r#"statistic("a", #{ game: |it| it.made.bmob });"#, "bmob"),
        (r#"statistic("a", #{ level: |it| it.wno });"#, "wno"),
        (
            r#"statistic("a", #{ game: || 1, icon: "prsim" });"#,
            "did you mean `prism`",
        ),
        (r#"statistic("a", #{ label: "A" });"#, "needs either"),
        (
            r#"statistic("a", #{ game: || 1, mode: "sawp" });"#,
            "no level counts",
        ),
        (
            r#"achievement("a", #{ statistic: "b" });"#,
            "no statistic called `b`",
        ),
        (r#"piece("a", #{});"#, "belongs in a mod's rules"),
    ] {
        let manifest = "depends = ['classic']\nachievements = 'a.rhai'";
        let sandbox = Sandbox::with(&[
            ("scripts/own/main.rhai", ""),
            ("scripts/own/mod.toml", manifest),
            ("scripts/own/a.rhai", script),
        ]);
        let ran = sandbox.run(&["check", "--strict", "own"]);
        assert_eq!(ran.status, Some(1), "{script}");
        assert!(
            ran.err.contains(message) && ran.err.contains("a.rhai:1:"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn the_stock_files_have_no_faults() {
    let out = Sandbox::with(&[]).ok(&["check", "--strict"]);
    assert!(out.ends_with("2 themes: no faults\n"), "{out}");
}

#[test]
fn every_faulty_file_in_a_folder_is_reported_on_standard_error() {
    let sandbox = Sandbox::with(&[
        (
            "levels/p/a.toml",
            "colours = 5\nboard = ['? ? ?', '? ?', '? ? ?']",
        ),
        ("levels/p/b.toml", "image = 'b.png'"),
        ("levels/p/b.png", "not a picture"),
        ("levels/p/good.toml", "moves = 3"),
        ("levels/p/notes.txt", "not ours"),
        ("levels/p/pack.toml", "ordre = 1"),
    ]);
    let ran = sandbox.run(&["check", "levels"]);
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (Some(1), "checked 3 levels, 2 files: 4 errors\n")
    );
    insta::assert_snapshot!(ran.err);
}

#[test]
fn a_goal_that_cannot_be_met_is_a_warning() {
    let sandbox = Sandbox::with(&[(
        "levels/a.toml",
        "colors = 3\n[[goals]]\nkind = 'collect'\ncolor = 'white'\ncount = 3",
    )]);
    let ran = sandbox.run(&["check", "levels/a.toml"]);
    assert_eq!(ran.status, Some(0));
    assert!(
        ran.err
            .starts_with("levels/a.toml:3:8: warning: this goal cannot be met: white never spawns"),
        "{}",
        ran.err
    );
    sandbox.fails(1, &["check", "a", "--strict"]);
}

#[test]
fn hit_points_need_art_that_shows_them() {
    let level = "rules = ['classic', 'jelly', 'locks']\nboard = ['jelly:2 ? ? ?', '? jelly:3 ? ?', '? ? lock:2 ?']";
    let err = Sandbox::with(&[("levels/a.toml", level)]).fails(1, &["check", "a"]);
    assert!(
        err.contains("a.toml:2:30: error: there is no art called `jelly-3`"),
        "{err}"
    );
    assert_eq!(
        err.matches("+lock:2` takes extra hits, but looks no different")
            .count(),
        1,
        "{err}"
    );
}

#[test]
fn a_mod_that_no_level_uses_has_its_hooks_run_all_the_same() {
    let scripts = [
        "fn score(wave) { 1 +* 2 }",
        "fn speical_for(m) { () }",
        "fn special_for(m) { if m.longest == 5 { \"prsim\" } }",
        "fn score(wave) { \"ten\" }",
        "piece(\"nova\", #{ badge: \"nova\", sound: \"bom\" });",
        "fn after_move() { if moves_used() == 9 { throw \"late\"; } }",
    ];
    let errors = scripts.map(|script| {
        Sandbox::with(&[("scripts/m.rhai", script)]).fails(1, &["check", "scripts/m.rhai"])
    });
    insta::assert_snapshot!(errors.join("\n"));
    let sound = Sandbox::with(&[(
        "scripts/m.rhai",
        "fn special_for(m) { if m.crossed { \"bomb\" } }",
    )]);
    assert_eq!(sound.ok(&["check", "m"]), "checked 1 mod: no faults\n");
}

#[test]
fn a_mod_a_theme_or_a_whole_data_folder_can_lie_anywhere() {
    let sandbox = Sandbox::with(&[
        ("gift/nova/mod.toml", "depends = ['classic']"),
        (
            "gift/nova/main.rhai",
            "piece(\"nova\", #{ badge: \"nova\" });",
        ),
        (
            "gift/nova/art/nova.svg",
            "<svg xmlns='http://www.w3.org/2000/svg'><image href='../../other.png'/></svg>",
        ),
        ("gift/nova/stray.toml", "colours = 3"),
        ("gift/night/theme.toml", "[colors]\ntext = 'whte'"),
        ("other/levels/a.toml", "rules = ['classic', 'theirs']"),
        ("other/scripts/theirs.rhai", "fn score(wave) { 1 }"),
    ]);
    assert!(
        sandbox
            .fails(1, &["check", "--strict", "gift/nova"])
            .starts_with("gift/nova/art/nova.svg:1:41: warning: ")
    );
    assert!(
        sandbox
            .fails(1, &["check", "gift/night"])
            .starts_with("gift/night/theme.toml:2:8: error: ")
    );
    assert!(
        sandbox
            .fails(1, &["check", "gift/nova/stray.toml"])
            .contains("`colours`")
    );
    assert_eq!(
        sandbox.ok(&["check", "other"]),
        "checked 1 level, 1 mod: no faults\n"
    );
    assert!(
        sandbox
            .fails(1, &["check", "missing.toml"])
            .contains("there is no level")
    );
}

/// The first line of each warning that `check --strict` gives for `level`.
fn warnings(level: &str) -> Vec<String> {
    let ran = Sandbox::with(&[("levels/a.toml", level)]).run(&["check", "a", "--strict"]);
    assert!(!ran.err.contains("error:"), "{}", ran.err);
    let lines = ran.err.lines().filter(|line| line.contains("warning:"));
    let lines: Vec<_> = lines
        .map(|line| line.replace("levels/a.toml:", "").replace(" warning:", ""))
        .collect();
    assert_eq!(ran.status, Some(i32::from(!lines.is_empty())));
    lines
}

#[test]
fn a_level_that_cannot_be_won_is_a_warning() {
    let walled_in = "rules = ['classic', 'acorns', 'crates']\nexits = ['4,3']\ngoals.kind = 'acorns'\n\
        board = ['acorn stone ? ? ?', '? stone ? ? ?', '? stone ? ? acorn', '? stone ? ? ?']";
    for (level, expected) in [
        (
            "board = ['R G', 'B Y']",
            "1:1: this level has no first move",
        ),
        (
            "mode = 'collapse'\nrules = 'samegame'\nboard = ['R G', 'G R']",
            "3:1: this level has no first move",
        ),
        (
            "mode = 'slide'\nboard = ['1 2', '3 .']",
            "2:1: this level is won before the first move",
        ),
        (walled_in, "4:11: the acorn at 0,0 cannot reach an exit"),
        (
            "moves = 2\n[[goals]]\nkind = 'collect'\ncolor = 'blue'\ncount = 700",
            "3:8: sample games come nowhere near",
        ),
        (
            "time = 2\ngoals = { kind = 'score', count = 500000 }",
            "2:18: sample games come nowhere near",
        ),
        (
            "mode = 'collapse'\nsize = [4, 4]\nparams.stage = 30",
            "2:8: sample games come nowhere near",
        ),
        (
            "mode = 'slide'\nsize = [3, 3]\nrules = 'classic'",
            "3:9: nothing wins this level",
        ),
        (
            "mode = 'collapse'\nrefill = true",
            "2:10: `refill` does nothing",
        ),
    ] {
        let found = warnings(level);
        assert!(
            found.len() == 1 && found[0].starts_with(expected),
            "{level}: {found:?}"
        );
    }
}

#[test]
fn a_level_that_is_only_long_or_hard_is_not() {
    for level in [
        "goals = { kind = 'score', count = 90000000 }",
        "mode = 'slide'\nsize = [7, 7]",
        "mode = 'collapse'\nrules = 'samegame'",
        "moves = 10\ngoals = { kind = 'collect', color = 'red', count = 50 }",
    ] {
        assert_eq!(warnings(level), [""; 0], "{level}");
    }
}

#[test]
fn shared_ids_and_slips_in_a_pack_s_list_are_reported() {
    let sandbox = Sandbox::with(&[
        ("levels/p/a.toml", "id = 'moat'"),
        ("levels/p/b.toml", "id = 'moat'"),
        ("levels/p/pack.toml", "levels = ['b', 'ghost']"),
    ]);
    let err = sandbox.fails(1, &["check", "p/a"]);
    assert!(
        err.contains("the id `moat`: levels/p/a.toml and levels/p/b.toml"),
        "{err}"
    );
    for part in ["p", "levels"] {
        let ran = sandbox.run(&["check", part]);
        assert!(ran.out.ends_with("1 error, 1 warning\n"), "{}", ran.err);
    }
}

#[test]
fn a_mod_s_declarations_are_checked() {
    let blocker =
        "[[blockers]]\nmodes = ['swap']\nadjective = 'Icy'\ngoal = 'ice'\ntoken = \"ise\"";
    let sandbox = Sandbox::with(&[
        (
            "scripts/ice/main.rhai",
            "layer(\"ice\", #{ art: \"lock\" });",
        ),
        ("scripts/ice/generate.toml", blocker),
        ("scripts/ice/help.toml", "[[lines]]\ntext = 4"),
        ("scripts/ice/template.toml", "moves = 0"),
    ]);
    let err = sandbox.fails(1, &["check", "ice"]);
    for place in ["generate.toml:5:9", "help.toml:2:8", "template.toml:1:9"] {
        assert!(err.contains(place), "{err}");
    }
}

#[test]
fn the_names_in_a_mod_s_declarations_must_exist() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>";
    let sandbox = Sandbox::with(&[
        ("scripts/ice/main.rhai", ""),
        ("scripts/ice/art/frost.svg", svg),
        (
            "scripts/ice/generate.toml",
            "[[blockers]]\nmodes = ['swop']\nadjective = 'Icy'\ntoken = 'R'\ngoal = 'scor'",
        ),
        (
            "scripts/ice/help.toml",
            "always = true\n[[lines]]\ntext = 'Ice'\nsprites = ['gem-red', 'prisn', 'frost']",
        ),
    ]);
    let faults = sandbox.fails(1, &["check", "ice"]);
    for part in [
        "generate.toml:2:10",
        "generate.toml:5:8",
        "help.toml:4:23",
        "help.toml:4:32",
    ] {
        assert!(faults.contains(part), "{part}: {faults}");
    }
    assert_eq!(faults.matches("error:").count(), 4, "{faults}");
}
