//! What `check` and `render` say of art that is not drawn as it should be.

use crate::sandbox::Sandbox;

const LINKED: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>\n<image href='far.png'/></svg>";

#[test]
fn what_an_svg_leaves_out_is_a_warning_of_check_and_render() {
    let sandbox = Sandbox::with(&[
        ("a.svg", LINKED),
        ("assets/themes/mine/theme.toml", "name = 'Mine'"),
        ("assets/themes/mine/gem-red.svg", LINKED),
    ]);
    for (arguments, file) in [
        (&["check", "a.svg"][..], "a.svg"),
        (&["render", "a.svg", "-o", "out.png"], "a.svg"),
        (&["check", "mine"], "gem-red.svg"),
        (
            &["render", "first-light", "--theme", "mine", "-o", "out.png"],
            "gem-red.svg",
        ),
    ] {
        let ran = sandbox.run(arguments);
        let expected = format!("{file}:2:1: warning: `far.png` is not drawn");
        assert!(
            ran.status == Some(0) && ran.err.contains(&expected),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_letter_that_no_font_has_is_a_warning() {
    let sandbox = Sandbox::with(&[
        ("levels/a.toml", "moves = 20\nname = 'Żółw \u{10fffd}'"),
        (
            "scripts/m.rhai",
            "// \u{10fffb}\nconst WORD = \"\u{10fffc}\";",
        ),
    ]);
    let missing = |code| {
        format!(
            "warning: no font on this computer has {} (U+{code:X})\n",
            char::from_u32(code).unwrap()
        )
    };
    for (arguments, expected) in [
        (
            &["check", "a"][..],
            format!("a.toml:2:14: {}", missing(0x10fffd)),
        ),
        (
            &["check", "m"],
            format!("m.rhai:2:15: {}", missing(0x10fffc)),
        ),
        (&["render", "a", "-o", "out.png"], missing(0x10fffd)),
    ] {
        let ran = sandbox.run(arguments);
        assert!(
            ran.status == Some(0) && ran.err.contains(&expected),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_file_that_nothing_reads_fails_a_strict_check() {
    let sandbox = Sandbox::with(&[
        ("scripts/m/main.rhai", ""),
        ("scripts/m/art/a.psd", ""),
        ("assets/themes/mine/theme.toml", ""),
        ("assets/themes/mine/sounds/music.m4a", ""),
    ]);
    for (name, file) in [("m", "a.psd"), ("mine", "music.m4a")] {
        let err = sandbox.fails(1, &["check", name, "--strict"]);
        assert!(
            err.contains(&format!("{file}: warning: nothing reads this file")),
            "{err}"
        );
    }
}
