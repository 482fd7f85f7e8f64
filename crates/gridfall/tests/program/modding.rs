//! docs/modding.md, docs/games.md and docs/elements.md, followed step by step.
//!
//! A comment in front of each code block says what the reader does with it: `write PATH`,
//! `append PATH` or `run`.

use crate::sandbox::Sandbox;

const MANUAL: &str = include_str!("../../../../docs/modding.md");
const GAMES: &str = include_str!("../../../../docs/games.md");
const ELEMENTS: &str = include_str!("../../../../docs/elements.md");
const DATA: [&str; 2] = ["--data", "playground"];

/// Each block of code, after the line in front of it. Blocks of plain text are left out.
fn snippets(page: &str) -> Vec<(&str, String)> {
    let (mut found, mut lines, mut before) = (Vec::new(), page.lines(), "");
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let code: Vec<_> = lines.by_ref().take_while(|&line| line != "```").collect();
            if language != "text" {
                found.push((before, code.join("\n") + "\n"));
            }
        }
        before = line;
    }
    found
}

fn follow(page: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for (marker, code) in snippets(page) {
        match marker.split(' ').collect::<Vec<_>>()[..] {
            ["<!--", "write", path, "-->"] => sandbox.write(&format!("playground/{path}"), code),
            ["<!--", "append", path, "-->"] => {
                let path = format!("playground/{path}");
                sandbox.write(&path, sandbox.read(&path) + code.as_str());
            }
            ["<!--", "run", "-->"] => {
                for line in code.lines() {
                    // There is no display here, and `run` loads a level just as `play` does.
                    let line = line.replace(" play ", " run ");
                    let words: Vec<_> = line.split(' ').collect();
                    assert_eq!(words[0], "gridfall");
                    sandbox.ok(&words[1..]);
                }
            }
            _ => panic!("nothing says what to do with this snippet:\n{code}"),
        }
    }
    sandbox
}

#[test]
fn the_example_of_elements_needs_no_rules() {
    let game = follow(ELEMENTS).json(&[&DATA[..], &["run", "cove", "--json"]].concat());
    assert_eq!(game["goals"].as_array().unwrap().len(), 3);
}

#[test]
fn the_tutorial_and_every_example_do_what_the_manual_says() {
    let sandbox = follow(MANUAL);
    let ok = |arguments: &[&str]| sandbox.ok(&[&DATA, arguments].concat());
    let events_of = |one_move: &str| {
        let game =
            sandbox.json(&[&DATA[..], &["run", "sky", "--json", "--moves", one_move]].concat());
        game["events"].to_string()
    };
    assert!(events_of("4,2-4,3").contains("arcs"), "the comet fires");
    assert!(
        events_of("4,5-4,6").contains("R:comet"),
        "four reds leave a comet"
    );

    let checked = sandbox.run(&["check", "playground"]);
    assert_eq!(checked.status, Some(0), "{}", checked.err);
    assert!(!checked.err.contains("warning"), "{}", checked.err);

    sandbox.write(
        "playground/scripts/comet/tests/examples.rhai",
        include_str!("modding.rhai"),
    );
    assert!(ok(&["test", "comet"]).contains("11 passed, 0 failed"));
}

#[test]
fn the_new_game_and_every_idea_do_what_the_manual_says() {
    let sandbox = follow(GAMES);
    let checked = sandbox.run(&["check", "playground"]);
    assert!(!checked.err.contains("warning"), "{}", checked.err);

    sandbox.write(
        "playground/scripts/lanterns/tests/examples.rhai",
        include_str!("games.rhai"),
    );
    let tested = sandbox.ok(&[&DATA[..], &["test", "lanterns"]].concat());
    assert!(tested.contains("10 passed, 0 failed"), "{tested}");
}
