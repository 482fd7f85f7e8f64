//! `./dev test` must reuse what `./dev play` has compiled.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// The depth, and the name, version and features, of each line of `cargo tree`.
fn tree(arguments: &str) -> Vec<(usize, String)> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--offline", "--prefix=depth"])
        .arg("--format={p} [{f}]")
        .args(arguments.split(' '))
        .current_dir(root())
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    let lines = String::from_utf8(output.stdout).unwrap();
    let parse = |line: &str| {
        let (depth, package) = line.split_at(line.find(char::is_alphabetic)?);
        Some((depth.parse().ok()?, package.replace(" (*)", "")))
    };
    lines.lines().filter_map(parse).collect()
}

/// Each use of another project's crate, as "user -> crate [features]". The user is part of it
/// because a crate can be compiled twice: for build scripts and macros, and for the program.
fn uses(arguments: &str) -> BTreeSet<String> {
    let (mut above, mut uses) = (Vec::<String>::new(), BTreeSet::new());
    for (depth, package) in tree(arguments) {
        above.truncate(depth);
        if let Some(user) = above.last().filter(|_| !package.starts_with("gridfall")) {
            uses.insert(format!("{user} -> {package}"));
        }
        above.extend(package.split(' ').next().map(str::to_owned));
    }
    uses
}

#[test]
fn the_tests_turn_on_no_feature_that_the_game_lacks() {
    let game = uses("--package=gridfall --edges=no-dev");
    let tests = uses("--workspace");
    let rebuilt: Vec<_> = game.difference(&tests).collect();
    assert!(game.len() > 100, "{game:#?}");
    assert!(
        rebuilt.is_empty(),
        "the tests would compile these again, and all that uses them, with more features. Find \
         those with `cargo tree --workspace -e features -i NAME`, and turn them on for the game \
         too: {rebuilt:#?}"
    );
}

#[test]
fn the_test_profile_checks_our_crates_and_leaves_the_games_dependencies_alone() {
    let text = std::fs::read_to_string(root().join(".cargo/test.toml")).unwrap();
    let config: toml::Table = text.parse().unwrap();
    let release = config["profile"]["release"].as_table().unwrap();
    assert_eq!(release.len(), 1, "a setting for all would rebuild all");
    let profiles = release["package"].as_table().unwrap();
    let names = |arguments| -> BTreeSet<_> {
        let name = |(_, package): (_, String)| package.split(' ').next().map(str::to_owned);
        tree(arguments).into_iter().filter_map(name).collect()
    };
    let ours = names("--workspace --depth=0");
    for name in &ours {
        for check in ["debug-assertions", "overflow-checks"] {
            let setting = profiles.get(name).and_then(|profile| profile.get(check));
            assert_eq!(setting, Some(&true.into()), "{name}: {check}");
        }
    }
    for name in names("--package=gridfall --edges=no-dev").difference(&ours) {
        assert!(!profiles.contains_key(name), "{name} would be rebuilt");
    }
    assert!(!profiles.contains_key("*"));
}

#[test]
fn the_list_of_licences_is_current() {
    let list = std::fs::read_to_string(root().join("THIRD-PARTY.txt")).unwrap();
    for (_, package) in tree("--package=gridfall --edges=normal,no-proc-macro") {
        let (name, rest) = package.split_once(" v").unwrap();
        let line = format!("\n{name} {}: ", rest.split(' ').next().unwrap());
        assert!(
            name.starts_with("gridfall") || list.contains(&line),
            "THIRD-PARTY.txt lacks {package}: run ./dev docs"
        );
    }
}
