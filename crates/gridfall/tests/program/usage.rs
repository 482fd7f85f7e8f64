use crate::sandbox::Sandbox;

#[test]
fn wrong_usage_is_status_2_and_a_missing_level_status_1() {
    let sandbox = Sandbox::with(&[]);
    for arguments in [
        &["run"][..],
        &["run", "a", "--seed", "x"],
        &["--frobnicate"],
        &["check", "--data", "nowhere"],
    ] {
        assert!(sandbox.fails(2, arguments).starts_with("error: "));
    }
    assert!(
        sandbox
            .fails(2, &["chek"])
            .contains("did you mean `gridfall check`?")
    );
    assert!(
        sandbox
            .fails(1, &["run", "first-lihgt"])
            .contains("did you mean `classic/01-first-light`?")
    );
}

#[test]
fn the_stock_files_work_from_a_folder_that_has_none() {
    let sandbox = Sandbox::with(&[]);
    std::fs::remove_dir(sandbox.path("levels")).unwrap();
    for name in [
        "classic/01-first-light",
        "levels/classic/01-first-light.toml",
    ] {
        assert_eq!(sandbox.json(&["run", name, "--json"])["moves_left"], 20);
    }
}

#[test]
fn every_command_has_its_manual_page_its_completion_and_its_place_in_the_docs() {
    let sandbox = Sandbox::with(&[]);
    let help = sandbox.ok(&["--help"]);
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(commands.len() >= 10, "{help}");
    sandbox.ok(&["man", "--output", "man"]);
    let completions = sandbox.ok(&["completions", "bash"]);
    for name in commands {
        assert!(
            sandbox
                .read(&format!("man/gridfall-{name}.1"))
                .contains("\\-\\-data")
        );
        assert!(completions.contains(&format!("gridfall,{name})")));
        assert!(
            include_str!("../../../../docs/commands.md").contains(&format!("gridfall {name}")),
            "{name}"
        );
    }
}

#[test]
fn output_never_replaces_a_source_file() {
    let sandbox = Sandbox::with(&[
        ("mine.toml", "moves = 5"),
        ("photo.jpg", "photo"),
        ("photo.png", "photo"),
    ]);
    sandbox.fails(2, &["playtest", "--report", "mine.toml", "first-light"]);
    sandbox.fails(2, &["render", "first-light", "-o", "photo.jpg"]);
    sandbox.fails(2, &["render", "photo.png", "-o", "./photo.png"]);
    let kept = ["mine.toml", "photo.jpg", "photo.png"].map(|name| sandbox.read(name));
    assert_eq!(kept, ["moves = 5", "photo", "photo"]);
}

#[test]
fn keys_and_rules_that_do_nothing_are_warned_of() {
    let sandbox = Sandbox::with(&[
        ("picture.toml", "mode = 'swap'\nimage = 'harbour.jpg'"),
        ("bare.toml", "rules = ['jelly']"),
    ]);
    assert_eq!(
        sandbox.json(&["run", "picture.toml", "--json"])["status"],
        "playing"
    );
    for (level, warning) in [
        ("picture.toml", "`image` does nothing"),
        ("bare.toml", "none of the level's mods scores"),
    ] {
        assert!(
            sandbox
                .fails(1, &["check", "--strict", level])
                .contains(warning)
        );
    }
}
