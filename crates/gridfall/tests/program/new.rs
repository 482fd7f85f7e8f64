use crate::sandbox::Sandbox;

#[test]
fn a_new_mod_checks_passes_its_tests_and_plays() {
    let sandbox = Sandbox::with(&[]);
    assert!(
        sandbox
            .ok(&["new", "mod", "my-mod", "--data", "fresh"])
            .contains("fresh/scripts/my-mod/main.rhai\n")
    );
    sandbox.ok(&["check", "--strict", "fresh"]);
    assert!(
        sandbox
            .ok(&["test", "fresh/scripts/my-mod"])
            .ends_with("2 passed, 0 failed\n")
    );
    let game = sandbox.json(&[
        "run",
        "my-mod/try-it",
        "--data",
        "fresh",
        "--moves",
        "4,2-4,3",
        "--json",
    ]);
    assert!(
        game["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|event| event["type"] == "created")
    );
}

#[test]
fn a_new_level_of_each_mode_is_sound() {
    let sandbox = Sandbox::with(&[]);
    for mode in ["swap", "collapse", "slide"] {
        let name = format!("mine/l'été {mode}");
        assert_eq!(
            sandbox.ok(&["new", "level", &name, "--mode", mode]),
            format!("levels/{name}.toml\n")
        );
    }
    assert_eq!(
        sandbox.ok(&["check", "--strict", "mine"]),
        "checked 3 levels: no faults\n"
    );
}

#[test]
fn nothing_is_ever_overwritten_or_written_outside_the_data_folder() {
    let mine = [
        ("levels/a.toml", "mine"),
        ("scripts/m.rhai", "mine"),
        ("scripts/classic/main.rhai", "mine"),
        ("scripts/slide.rhai", "mine"),
    ];
    let sandbox = Sandbox::with(&mine);
    for arguments in [
        ["new", "level", "a"],
        ["new", "mod", "m"],
        ["new", "mod", "popstar"],
    ] {
        assert!(sandbox.fails(1, &arguments).contains("already exists"));
    }
    for arguments in [
        ["new", "level", "../a"],
        ["new", "level", "/a"],
        ["new", "level", "p/pack"],
        ["new", "mod", "../m"],
    ] {
        sandbox.fails(2, &arguments);
    }
    sandbox.ok(&["new", "stock", "scripts"]);
    assert!(mine.iter().all(|(name, text)| sandbox.read(name) == *text));
    assert!(
        sandbox.path("scripts/classic/mod.toml").exists()
            && !sandbox.path("scripts/slide").exists()
    );
}

#[test]
fn an_edit_to_a_copied_stock_script_changes_the_game() {
    let sandbox = Sandbox::with(&[(
        "levels/a.toml",
        "refill = false\nshuffle = false\nboard = ['R G R', 'G R G']",
    )]);
    let score = || sandbox.json(&["run", "a", "--moves", "1,0-1,1", "--json"])["score"].clone();
    sandbox.ok(&["new", "stock", "scripts/classic"]);
    assert_eq!(score(), 60);
    let script = sandbox.read("scripts/classic/main.rhai");
    sandbox.write(
        "scripts/classic/main.rhai",
        script.replace("10 * wave.cleared", "11 * wave.cleared"),
    );
    assert_eq!(score(), 66);
}

#[test]
fn a_new_level_has_an_id_of_its_own_even_under_a_name_used_before() {
    let sandbox = Sandbox::with(&[]);
    sandbox.ok(&["new", "level", "p/moat"]);
    assert!(
        sandbox
            .read("levels/p/moat.toml")
            .starts_with("format = 1\nid = \"moat-")
    );
    std::fs::rename(
        sandbox.path("levels/p/moat.toml"),
        sandbox.path("levels/p/old.toml"),
    )
    .unwrap();
    sandbox.ok(&["new", "level", "p/moat"]);
    sandbox.ok(&["check", "--strict", "p"]);
}

#[test]
fn a_mod_s_mode_starts_from_its_template_or_from_a_plain_level() {
    let sandbox = Sandbox::with(&[(
        "scripts/shift/template.toml",
        "name = \"{title}\"\nmode = 'shift'\nmoves = 33",
    )]);
    sandbox.ok(&["new", "level", "p/a", "--mode", "shift"]);
    sandbox.ok(&["new", "level", "p/b", "--mode", "chain"]);
    assert!(
        sandbox
            .read("levels/p/a.toml")
            .contains("name = \"A\"\nmode = 'shift'\nmoves = 33")
    );
    assert!(sandbox.read("levels/p/b.toml").contains("mode = \"chain\""));
    sandbox.ok(&["check", "--strict", "p"]);
    for (mode, advice) in [
        ("chian", "did you mean `chain`?"),
        ("jelly", "use one of `swap`"),
    ] {
        assert!(
            sandbox
                .fails(2, &["new", "level", "c", "--mode", mode])
                .contains(advice)
        );
    }
}
