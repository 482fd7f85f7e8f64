use super::terminal::OnTerminal;
use super::{LEVEL, words};
use crate::sandbox::Sandbox;

/// An escape sequence, a bell, a carriage return, a C1 code, a delete and a bidi override.
const CODES: [char; 6] = ['\x1b', '\x07', '\r', '\u{9b}', '\x7f', '\u{202e}'];
const RAW: &str = "x\x1b[2J\x07\r\u{9b}1m\x7f\u{202e}y";
/// The same in a string of TOML or of Rhai.
const QUOTED: &str = r"x\u001b[2J\u0007\u000d\u009b1m\u007f\u202ey";

fn hostile() -> Sandbox {
    let level = format!(
        "name = \"{QUOTED}\"\nrules = ['classic', 'm']\nsize = [5, 5]\nmoves = 3\n\
         goals = [{{ kind = 'odd', count = 300 }}]"
    );
    let script = format!(
        "print(\"{QUOTED}\");\n\
         goal(\"odd\", #{{ keys: #{{ count: \"count\" }}, have: |g| score(), label: |g| \"{QUOTED}\" }});"
    );
    let test = format!("fn test_a() {{ print(\"{QUOTED}\"); throw \"{QUOTED}\"; }}");
    Sandbox::with(&[
        (&format!("levels/p/{RAW}.toml"), &level),
        (
            &format!("bad/{RAW}.toml"),
            &format!("\"{QUOTED}\" = 1 # \u{202e}"),
        ),
        ("scripts/m/main.rhai", &script),
        ("scripts/m/tests/a.rhai", &test),
    ])
}

#[test]
fn no_command_passes_on_a_control_code() {
    let sandbox = hostile();
    for line in [
        "run p/NAME",
        "run p/NAME --moves NAME",
        "run NAME-2",
        "playtest p --games 3 --report NAME.html",
        "tune p --games 20",
        "solve p --time 0.02",
        "check bad",
        "test m",
        "replay NAME",
        "new mod NAME",
    ] {
        let ran = sandbox.run(&words(&line.replace("NAME", RAW)));
        let said = ran.out + ran.err.as_str();
        assert!(
            said.contains("[2J") && !said.contains(CODES),
            "{line}: {said:?}"
        );
    }
    assert!(!sandbox.read(&format!("{RAW}.html")).contains(CODES));
}

#[test]
fn json_holds_no_raw_control_code_and_keeps_its_values() {
    let (sandbox, name) = (hostile(), format!("p/{RAW}"));
    let line = sandbox.ok(&["run", &name, "--json"]);
    let position: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert!(!line.contains(CODES));
    assert_eq!(position["level"], name);
    assert_eq!(position["goals"][0]["label"], RAW);
}

#[test]
fn a_terminal_gets_no_control_code_from_a_progress_line_or_a_usage_error() {
    let sandbox = hostile();
    let command = sandbox.command(&words("playtest p --games 1000000000 --threads 1"));
    let mut running = OnTerminal::start(command, "xterm");
    running.wait_for(r"p/x\u001b[2J");

    let command = sandbox.command(&["run", "a", RAW]);
    let (status, shown) = OnTerminal::start(command, "xterm").finish();
    assert!(status.code() == Some(2) && shown.contains("unexpected argument"));
    assert!(!shown.replace("\r\n", "").contains(CODES), "{shown:?}");
}

#[test]
fn a_dumb_terminal_gets_no_colour_and_no_progress_line() {
    let long = LEVEL
        .replace("moves = 4", "moves = 90")
        .replace("400", "4000000");
    let sandbox = Sandbox::with(&[("levels/bad.toml", "colours = 5"), ("levels/a.toml", &long)]);
    for line in ["check bad", "run --what", "solve a --time 0.4 --threads 1"] {
        let shown = |kind| {
            OnTerminal::start(sandbox.command(&words(line)), kind)
                .finish()
                .1
        };
        // It is given time enough to show its progress, however busy the machine is.
        let patient = line.replace("0.4", "600");
        OnTerminal::start(sandbox.command(&words(&patient)), "xterm").wait_for("\x1b");
        assert!(!shown("dumb").replace("\r\n", "").contains(CODES), "{line}");
    }
}
