use gridfall_content::{Data, Diagnostics, Level, LevelId, TileShape, limits};
use gridfall_core::{Cell, Value};

use crate::{Folder, SQUARE, brief, only};

fn load(text: &str) -> Result<Level, Diagnostics> {
    let level = Data::stock().level_from_text("a.toml", text)?;
    level.game(0).map(|_| level)
}

fn rows(text: &str) -> Vec<String> {
    let game = load(text).unwrap().game(0).unwrap();
    game.catalog().rows(game.state().board())
}

#[test]
fn every_key_reaches_the_setup() {
    let level = load(
        r#"
        format = 1
        name = "All"
        lesson = "Look."
        mode = "swap"
        rules = ["classic"]
        size = [6, 5]
        colors = 4
        moves = 20
        time = 90
        seed = 7
        refill = false
        shuffle = false
        diagonals = false
        spawners = ["0,0", [1, 0]]
        exits = ["2, 4"]
        portals = [{ from = "3,4", to = "4,0" }]
        stars = [10, 20, 30]
        [[goals]]
        kind = "collect"
        color = "red"
        count = 10
        [params]
        Deep = { list = [1, 2.5, true, "x"] }
        "#,
    )
    .unwrap();
    let setup = &level.setup;
    assert_eq!(
        (&*level.name, level.lesson.as_deref(), level.seed),
        ("All", Some("Look."), Some(7))
    );
    assert_eq!(
        (setup.size, setup.colors, setup.moves, setup.time),
        (Some((6, 5)), Some(4), Some(20), Some(90))
    );
    assert!(!setup.refill && !setup.shuffle && !setup.diagonals);
    assert_eq!(setup.spawners, Some(vec![Cell::new(0, 0), Cell::new(1, 0)]));
    assert_eq!(setup.exits, Some(vec![Cell::new(2, 4)]));
    assert_eq!(setup.portals, [(Cell::new(3, 4), Cell::new(4, 0))]);
    assert_eq!(setup.stars, [10, 20, 30]);
    assert_eq!(setup.goals[0].keys["count"], Value::Int(10));
    assert_eq!(
        setup.params["Deep"].to_string(),
        "{ list = [1, 2.5, true, x] }"
    );
}

#[test]
fn a_board_reads_the_same_however_it_is_laid_out() {
    for board in [
        "\"\"\"\nR G R\nG R G\n# R .\n\"\"\"",
        "'''\n\n\t  R\tG\tR  \n\n  G   R G\n #  R .'''",
        "\"\"\"\nr g r\ng R g\n# r .\n\"\"\"",
        "\"\"\"\nRGR\n  grg\n#R.\n\"\"\"",
        "\"\"\"\nRed GREEN red\nG\u{a0}R\u{a0}G\n# R .\n\"\"\"",
        "\"R G R\\nG R G\\n# R .\"",
        "[\"R G R\", \"GRG\", \"# R .\"]",
    ] {
        let text = format!("MODE = \"Swap\"\nRules = \"CLASSIC\"\nrefill = false\nboard = {board}");
        assert_eq!(rows(&text), ["R G R", "G R G", "# R ."], "{board}");
    }
    assert_eq!(
        rows("mode = 'slide'\nboard = ['123', '4.5']"),
        ["1 2 3", "4 . 5"]
    );
}

#[test]
fn a_level_and_its_script_read_the_same_in_every_encoding() {
    let level = "name = \"Crème\"\nrules = [\"classic\", \"plain\"]\nboard = \"\"\"\nR G R\nG R G\n\"\"\"\n";
    let script = "// Zoë's\nfn score(wave) { 7 * wave.cleared }\n";
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let hashes = encodings.map(|encode| {
        let folder = Folder::with(&[]);
        folder.write("levels/a.toml", encode(level));
        folder.write("scripts/Plain.RHAI", encode(script));
        let level = folder.level("a").unwrap();
        let mut game = level.game(1).unwrap();
        let events = game.play(&"1,0-1,1".parse().unwrap()).unwrap();
        assert!(
            events
                .iter()
                .any(|event| matches!(event, gridfall_core::Event::Scored { points: 42, .. }))
        );
        assert_eq!(level.name, "Crème");
        (level.rules_hash(), level.setup_hash())
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn the_legend_names_tokens_and_its_case_counts_only_where_it_must() {
    let level = |board: &str, legend: &str| format!("board = {board}\n[legend]\n{legend}");
    assert_eq!(
        rows(&level("['XGr', 'G x G']", "X = 'R:bomb'")),
        ["R:bomb G R", "G R:bomb G"]
    );
    assert_eq!(
        rows(&level("['b G B', 'G B G']", "b = 'R:bomb'")),
        ["R:bomb G B", "G B G"]
    );
    assert!(
        only(load(&level("['R G R', 'G B G']", "b = 'R:bomb'")))
            .contains("could be the legend's `b` or blue")
    );
    assert_eq!(
        only(load(&level("['X G R', 'G X G']", "X = 'R:bmob'"))),
        "a.toml:3:5 there is no piece called `bmob` (did you mean `bomb`?)"
    );
}

#[test]
fn one_pass_reports_every_fault_in_reading_order() {
    let text = r#"name = “Curly”
colours = 5
moves = "20"
refill = False
board = """
? ? ? ?
? ? ?
? Q ? R:bmob
"""
[[goals]]
kind = "colect"
"#;
    insta::assert_snapshot!(load(text).unwrap_err());
}

#[test]
fn each_slip_gets_its_place_cause_and_mend() {
    let slips = [
        "",
        "format = 2\nhologram = true",
        "mode = \"swop\"",
        "mode = \"tetris\"",
        "mode = swap",
        "mode: swap",
        "// note",
        "rules = [\"clasic\"]\nboard = ['? ? ?', '? ?', '? ? ?']",
        "rules = [7]",
        "size = \"8x8\"",
        "size = [8]",
        "size = [8, 17]",
        "size = [2, 2]",
        "size = [4, 4]\nboard = ['????', '????', '????']",
        "colors = 9",
        "moves = 20.5",
        "moves = 0",
        "moves = 1,000",
        "moves = 3\nMoves = 4",
        "moves = 3\nmoves = 4",
        "moves\u{a0}= 3",
        "seed = -1",
        "name = \"Open",
        "name = \"Half”",
        "image = \"C:\\Users\\me\\a.png\"",
        "image = \"harbor.svg\"",
        "image = \"fox.svg\"\ntile_shape = \"jigsw\"",
        "board = \"\"\"\n? ? ?\n? ? ?",
        "board = ['R,G,B', 'G,B,R']",
        "board = ['R R R', '? ? ?', '? ? ?']",
        "board = \"\"",
        "mode = 'slide'\nboard = ['2 1', '3 .']",
        "spawners = ['9,9']",
        "spawners = ['a']",
        "portals = [{ from = '1,1', too = '2,2' }]",
        "[[goals]]\ntype = 'score'",
        "[[goals]]\nkind = 'collect'\ncolor = 'rde'\ncount = 3",
        "[[goals]]\nkind = 'collect'\ncolor = 'red'\ncount = 3\nmoves = 20",
        "[[goal]]\nkind = 'score'",
        "[params]\nx = inf",
        "[legend]\nboard = '? ?'",
        "rules = ['samegame']",
        "```toml\nmoves = 3",
    ];
    let report = slips.map(|text| {
        format!(
            "{text:?}\n  {}\n",
            brief(&load(text).expect_err(text)).join("\n  ")
        )
    });
    insta::assert_snapshot!(report.concat());
}

#[test]
fn a_level_key_that_strays_into_params_is_a_warning() {
    let warnings = |text| brief(&load(text).unwrap().warnings);
    assert!(
        warnings("[params]\nmoves = 20")[0].starts_with("a.toml:2:1 this `moves` is a parameter")
    );
    assert!(warnings("moves = 5\n[params]\nmoves = 20").is_empty());
}

#[test]
fn oversized_levels_are_refused_by_name() {
    let deep = |depth| format!("[params]\nx = {}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(load(&deep(limits::VALUE_DEPTH)).is_ok());
    for depth in [limits::VALUE_DEPTH + 1, 100_000] {
        assert!(brief(&load(&deep(depth)).unwrap_err())[0].contains("at most 16 deep"));
    }
    assert!(load(&format!("[params]\n{}x = 1", "a.".repeat(100_000))).is_err());
    assert!(
        only(load(&format!("board = '''{}'''", "? ?\n".repeat(100_000)))).contains("too large")
    );
    assert!(
        only(load(&"[[goals]]\nkind = 'score'\ncount = 1\n".repeat(9))).contains("at most 8 goals")
    );
    let unknown: String = (0..20_000).map(|n| format!("key{n} = 1\n")).collect();
    assert_eq!(load(&unknown).unwrap_err().len(), limits::FAULTS);
    assert!(only(load(&format!("[params]\n{unknown}"))).contains("at most 256 keys"));

    let folder = Folder::with(&[(
        "levels/big.toml",
        &"#".repeat(limits::TEXT_BYTES as usize + 1),
    )]);
    assert_eq!(
        only(folder.level("big")),
        "big.toml this file is too large: 1.1 MiB, and the limit is 1 MiB"
    );
}

#[test]
fn pictures_and_sounds_are_found_beside_the_level_and_then_in_assets() {
    let folder = Folder::with(&[
        (
            "levels/p/own.toml",
            "image = 'Fox.svg'\nmove_sound = 'pop'\ntile_shape = 'Jigsaw'\ncaption = 'Hi'",
        ),
        ("levels/p/fox.svg", SQUARE),
        ("levels/stock.toml", "image = 'fox.svg'"),
        ("levels/assets.toml", "image = 'mine/a.svg'"),
        ("assets/mine/a.svg", SQUARE),
        ("levels/bare.toml", "image = 'photo'"),
        ("levels/photo", SQUARE),
        ("elsewhere/level.toml", "image = 'sub\\a.svg'"),
        ("elsewhere/sub/a.svg", SQUARE),
    ]);
    let own = folder.level("p/own").unwrap();
    let picture = own.picture.unwrap();
    assert_eq!(
        (own.setup.mode.as_str(), picture.tile_shape),
        ("slide", TileShape::Jigsaw)
    );
    assert_eq!(
        picture.image.path().unwrap(),
        folder.path("levels/p/fox.svg")
    );
    assert!(picture.move_sound.unwrap().name().contains("sounds/pop."));
    assert_eq!(
        picture.tile_mask.unwrap().name(),
        "<stock>/assets/masks/jigsaw.svg"
    );
    let image = |level: Result<Level, Diagnostics>| level.unwrap().picture.unwrap().image;
    assert!(image(folder.level("stock")).is_stock());
    let outside = folder
        .data()
        .level(&LevelId::File(folder.path("elsewhere/level.toml")));
    for level in [folder.level("assets"), folder.level("bare"), outside] {
        assert_eq!(*image(level).bytes().unwrap(), *SQUARE.as_bytes());
    }
}

#[test]
fn an_argument_is_a_path_a_name_or_a_picture() {
    let folder = Folder::with(&[
        ("levels/mine/07-zebra.toml", "moves = 3"),
        ("levels/mine/twin.toml", "moves = 3"),
        ("levels/more/twin.toml", "moves = 3"),
        ("loose.toml", "moves = 3"),
        ("photo.dat", SQUARE),
    ]);
    let data = folder.data();
    let find = |typed: &str| data.find_level(typed.as_ref());
    let zebra = LevelId::Named("mine/07-zebra".into());
    for typed in [
        "mine/07-zebra",
        "MINE/07-Zebra",
        "levels/mine/07-zebra.toml",
        "zebra",
    ] {
        assert_eq!(find(typed).unwrap(), zebra);
    }
    assert_eq!(
        data.find_level(&folder.path("levels/mine/07-zebra.toml"))
            .unwrap(),
        zebra
    );
    assert_eq!(data.level(&zebra).unwrap().name, "Zebra");
    for (name, kind) in [
        ("loose.toml", LevelId::File as fn(_) -> _),
        ("photo.dat", LevelId::Picture),
    ] {
        let id = data.find_level(&folder.path(name)).unwrap();
        assert_eq!(id, kind(folder.path(name)));
        assert_eq!(LevelId::from(String::from(id.clone())), id);
        data.level(&id).unwrap().game(0).unwrap();
    }
    assert!(only(find("zebar")).ends_with("(did you mean `mine/07-zebra`?)"));
    assert!(only(find("zebra.toml")).ends_with("(did you mean `mine/07-zebra`?)"));
    assert!(only(find("twin")).contains("`mine/twin` or `more/twin`"));
}
