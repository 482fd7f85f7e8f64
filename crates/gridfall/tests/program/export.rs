//! `gridfall export`, and the game that it makes.

use std::fs;
use std::process::Command;

use gridfall_content::{DEFAULT_THEME, Data, Standalone};

use crate::format_1::FROZEN;
use crate::sandbox::{Ran, Sandbox};

const RED: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>\
                   <rect width='2' height='1' fill='#f00'/></svg>";

/// A pack that needs a mod and a picture from elsewhere, among things that it does not need.
fn author() -> Sandbox {
    let main = "fn score(wave) { 7 * wave.cleared }";
    Sandbox::with(&[
        (
            "levels/comet/pack.toml",
            "name = 'Comet \"Rush\"'\ndescription = 'By the {tail}'",
        ),
        (
            "levels/comet/1.toml",
            "rules = ['classic', 'sevens']\nmoves = 9",
        ),
        (
            "levels/comet/2.toml",
            "mode = 'slide'\nsize = [3, 3]\nimage = 'flag'",
        ),
        ("levels/comet/icon.svg", RED),
        ("levels/secret/1.toml", "moves = 5"),
        ("scripts/sevens/main.rhai", main),
        ("scripts/sevens/LICENSE", "The author's terms"),
        ("scripts/sevens/levels/demo.toml", "moves = 5"),
        ("scripts/unused.rhai", main),
        ("assets/pictures/flag.svg", RED),
        ("assets/pictures/private.svg", RED),
    ])
}

/// A stand-in for the program, which is too large to copy in every test.
fn small_program(sandbox: &Sandbox, start: &[u8]) {
    sandbox.write("program", [start, Standalone::mark(), b"code"].concat());
}

const EXPORT: [&str; 6] = ["export", "comet", "-o", "out", "--program", "program"];

fn pack_ids(data: &Data) -> Vec<String> {
    data.packs().into_iter().map(|pack| pack.id).collect()
}

#[test]
fn it_takes_what_its_levels_need_and_nothing_else() {
    let sandbox = author();
    small_program(&sandbox, b"\x7fELF");
    assert_eq!(
        sandbox.ok(&EXPORT),
        "exported Comet \"Rush\", with 2 levels: out/comet\n"
    );
    let data = Data::open(sandbox.path("out/data"));
    assert_eq!(pack_ids(&data), ["comet"]);
    assert!(data.find_level("classic/01-first-light".as_ref()).is_err());
    for (file, is_there) in [
        ("scripts/sevens/LICENSE", true),
        ("assets/pictures/flag.svg", true),
        ("assets/art/logo.png", true),
        ("assets/pictures/private.svg", false),
        ("scripts/unused.rhai", false),
    ] {
        assert_eq!(
            sandbox.path("out/data").join(file).exists(),
            is_there,
            "{file}"
        );
    }
    let (lang, faults) = gridfall_ui::Lang::load(&data.language("en", None));
    assert!(faults.is_empty(), "{faults:?}");
    assert_eq!(lang.get("menu.tagline"), "By the {tail}");
    let help = data.help_pages(None);
    let sprites: Vec<_> = (help.iter().flat_map(|page| &page.lines))
        .flat_map(|line| line.sprites.iter().map(String::as_str))
        .collect();
    assert!(sprites.contains(&"card-swap") && sprites.contains(&"card-slide"));
    assert!(
        !sprites
            .iter()
            .any(|it| it.contains("collapse") || it.contains("crate"))
    );
    let licenses = sandbox.read("out/licenses/third-party.txt");
    for words in [
        "SIL OPEN FONT LICENSE",
        "Bitstream",
        "Sam Lantinga",
        "\nrhai 1.",
    ] {
        assert!(licenses.contains(words), "{words}");
    }
    assert!(sandbox.read("out/licenses/gridfall.txt").contains("MIT"));

    sandbox.ok(&[&EXPORT[..], &["--with", "levels/secret/"]].concat());
    assert_eq!(pack_ids(&data.refresh()), ["comet", "secret"]);
}

#[test]
fn a_stock_game_and_a_theme_of_its_name_go_along() {
    let sandbox = Sandbox::with(&[("assets/themes/boxes/theme.toml", "name = 'Yard'")]);
    small_program(&sandbox, b"\x7fELF");
    sandbox.ok(&["export", "boxes", "-o", "out", "--program", "program"]);
    let data = Data::open(sandbox.path("out/data"));
    assert_eq!(pack_ids(&data), ["boxes"]);
    assert_eq!(data.themes(), ["boxes"]);
    let (scripts, _) = data.achievement_scripts();
    let owners: Vec<_> = scripts.iter().map(|it| it.declared.owner()).collect();
    assert_eq!(owners, [Some("boxes")]);
    let assets = data.assets(DEFAULT_THEME, None);
    assert!(assets.warnings.is_empty() && assets.theme.path().is_some());
    let lines = data
        .help_pages(None)
        .into_iter()
        .flat_map(|page| page.lines);
    let sprites: Vec<_> = lines.flat_map(|line| line.sprites).collect();
    assert!(!sprites.is_empty() && sprites.iter().all(|it| assets.sprites.contains_key(it)));
}

#[test]
fn the_theme_that_its_pack_asks_for_goes_along() {
    let sandbox = author();
    sandbox.write("levels/comet/pack.toml", "theme = 'night'");
    sandbox.write("assets/themes/night/theme.toml", "name = 'Night'");
    small_program(&sandbox, b"\x7fELF");
    sandbox.ok(&EXPORT);
    assert_eq!(Data::open(sandbox.path("out/data")).themes(), ["night"]);
    assert!(sandbox.path("out/data/assets/themes/night").is_dir());
}

#[test]
fn it_replaces_only_an_export_that_is_unchanged() {
    let sandbox = author();
    small_program(&sandbox, b"\x7fELF");
    sandbox.write("out/.git/HEAD", "kept");
    sandbox.ok(&EXPORT);
    fs::remove_file(sandbox.path("levels/comet/2.toml")).unwrap();
    sandbox.ok(&EXPORT);
    assert!(!sandbox.path("out/data/levels/comet/2.toml").exists());
    assert_eq!(sandbox.read("out/.git/HEAD"), "kept");

    sandbox.write("out/data/.notes", "mine");
    assert!(sandbox.fails(1, &EXPORT).contains("has been changed"));
    fs::remove_file(sandbox.path("out/data/.notes")).unwrap();
    sandbox.write("out/data/levels/comet/1.toml", "moves = 1");
    assert!(sandbox.fails(1, &EXPORT).contains("has been changed"));
    assert_eq!(sandbox.read("out/data/levels/comet/1.toml"), "moves = 1");
    let into_own = ["export", "comet", "-o", ".", "--program", "program"];
    assert!(sandbox.fails(1, &into_own).contains("holds other files"));
}

#[test]
fn a_fault_is_named_and_nothing_is_written() {
    let sandbox = author();
    sandbox.write("program", "MZ another program");
    assert!(
        sandbox
            .fails(1, &EXPORT)
            .contains("not the program of Gridfall")
    );
    small_program(&sandbox, b"\x7fELF");
    for (name, words) in [
        ("comit", "did you mean `comet`"),
        ("unused", "has no levels"),
    ] {
        assert!(
            sandbox
                .fails(1, &["export", name, "-o", "out"])
                .contains(words)
        );
    }
    sandbox.write("scripts/sevens/main.rhai", "fn score(wave) { wave.clered }");
    assert!(sandbox.fails(1, &EXPORT).contains("main.rhai:1:"));
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_windows_program_gets_the_title_and_the_icon() {
    let (sandbox, icons) = (author(), include_bytes!("../../windows/icon.ico"));
    small_program(&sandbox, &[b"MZ", &icons[..]].concat());
    sandbox.ok(&[&EXPORT[..], &["--title", "Comète 2"]].concat());
    let program = fs::read(sandbox.path("out/Comète 2.exe")).unwrap();
    let number = |at: usize| u32::from_le_bytes(icons[at..at + 4].try_into().unwrap()) as usize;
    for index in 0..usize::from(icons[4]) {
        let start = number(6 + 16 * index + 12);
        let side = number(start + 4);
        let pixels = &program[2 + start + 40..][..4 * side * side];
        // Rows go upwards, and only the top half is red.
        assert_eq!(
            (pixels[3], &pixels[pixels.len() - 4..]),
            (0, &[0, 0, 255, 255][..])
        );
    }
    // Windows keeps that name for a device.
    sandbox.ok(&[&EXPORT[..], &["--title", "Aux"]].concat());
    assert!(sandbox.path("out/comet.exe").exists());
}

#[test]
fn the_frozen_manifest_is_read_and_a_later_one_is_refused() {
    let data = Data::open(format!("{FROZEN}-export/data"));
    let game = data.standalone().unwrap();
    assert_eq!((&*game.id, &*game.title), ("comet", "Comet Rush"));
    assert_eq!(game.tagline, "Catch it by the tail.");
    assert!(game.faults.is_empty() && game.mods == ["classic"]);
    assert_eq!(
        (pack_ids(&data), data.themes()),
        (vec!["comet".into()], vec!["orchard".into()])
    );
    for (text, words) in [
        ("format = 2", "standalone.toml:1"),
        ("id = '../x'", "needs an `id`"),
    ] {
        let sandbox = Sandbox::with(&[("standalone.toml", text)]);
        assert!(sandbox.fails(1, &["check"]).contains(words));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_is_played_in_a_window_of_its_own_and_saves_apart() {
    use crate::desktop::{Desktop, eventually};

    let sandbox = author();
    fs::remove_file(sandbox.path("levels/comet/1.toml")).unwrap();
    sandbox.ok(&["export", "comet", "-o", "out", "--title", "Zephyr"]);
    let program = || Command::new(sandbox.path("out/comet"));
    let with = |arguments: &[&str]| {
        let mut command = program();
        command.args(arguments).current_dir(sandbox.path(""));
        Ran::of(command)
    };
    let help = with(&["--help"]).out;
    assert!(
        help.starts_with("Play Zephyr") && !help.contains("install"),
        "{help}"
    );
    for arguments in [&["pack", "comet"][..], &["edit"], &["a.gridfall"]] {
        assert_eq!(with(arguments).status, Some(2), "{arguments:?}");
    }
    // The current folder has levels of its own, which must not show.
    let mut desktop = Desktop::open(program(), &sandbox.path(""), "playing the title", "^Zephyr");
    eventually(|| {
        desktop.xdotool("key Return\nsleep 0.2");
        desktop
            .has_said(|line| line.starts_with("playing comet/2"))
            .then_some(())
    });
    let saves = sandbox.path("home/gridfall-comet/saves/games");
    eventually(|| {
        desktop.xdotool("key F2 Return Up Left Down Right\nsleep 0.2");
        fs::read_dir(&saves).ok()?.next()
    })
    .unwrap();
    assert!(
        !desktop
            .quit()
            .iter()
            .any(|line| line.starts_with("editing"))
    );
    assert!(!sandbox.path("home/saves").exists());

    fs::remove_dir_all(sandbox.path("out/data")).unwrap();
    let ran = Ran::of(program());
    assert!(
        ran.status == Some(1) && ran.err.contains("unpack the whole folder"),
        "{ran:?}"
    );
}
