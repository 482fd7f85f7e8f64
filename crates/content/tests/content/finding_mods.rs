//! The mods that a level gets from the names that it uses.

use std::collections::BTreeMap;

use gridfall_content::{Data, Level};

use crate::{Folder, brief};

const BOARD: &str = "board = ['? ? ? ?', '? X ? ?', '? ? ? ?', '? ? ? ?']";
const PLIERS: &str =
    r#"action("pliers", #{ booster: true, gesture: "tap", play: |cells| hit(cells) });"#;

fn mods(level: &Level) -> Vec<&str> {
    level.mods().iter().map(|it| it.name.as_str()).collect()
}

fn faults(data: &Data, text: &str) -> Vec<String> {
    let game = (data.level_from_text("a.toml", text)).and_then(|level| level.game(0));
    brief(&game.unwrap_err())
}

#[test]
fn tokens_goals_and_spawns_bring_in_their_stock_mods() {
    let cases = [
        (BOARD.replace('X', "?"), &["classic"][..]),
        (BOARD.replace('X', "Crate:2"), &["classic", "crates"]),
        (
            format!("{BOARD}\nlegend = {{ X = '?+jelly+lock' }}"),
            &["classic", "jelly", "locks"],
        ),
        ("goals = [{ kind = 'moss' }]".into(), &["classic", "moss"]),
        (
            "spawns = [{ piece = 'acorn', most = 1 }]".into(),
            &["classic", "acorns"],
        ),
        (
            "goals = [{ kind = 'collect', piece = 'crate', count = 1 }]".into(),
            &["classic", "crates"],
        ),
        (
            format!("mode = 'collapse'\n{}", BOARD.replace('X', "crate")),
            &["tiles", "popstar", "crates"],
        ),
    ];
    for (text, wanted) in cases {
        let level = Data::stock().level_from_text("a.toml", &text).unwrap();
        assert_eq!(mods(&level), wanted, "{text}");
        assert!(level.game(0).is_ok(), "{text}");
    }
}

#[test]
fn a_list_that_lacks_a_mod_is_told_which() {
    let text = format!("rules = ['classic']\n{}", BOARD.replace('X', "crate"));
    let faults = faults(&Data::stock(), &text);
    assert!(
        faults[0].ends_with("(`crate` comes from the mod `crates`: add \"crates\" to `rules`)"),
        "{faults:?}"
    );
}

#[test]
fn a_user_s_mod_never_joins_unasked_but_is_named() {
    let folder = Folder::with(&[("scripts/ice.rhai", "layer(\"frost\", #{});")]);
    let faults = faults(&folder.data(), &BOARD.replace('X', "?+frost"));
    assert!(
        faults[0].ends_with("add rules = [\"classic\", \"ice\"])"),
        "{faults:?}"
    );
}

#[test]
fn no_two_stock_mods_declare_one_name() {
    let mut owners = BTreeMap::new();
    for add_on in Data::stock().add_on_mods("swap") {
        let declares = &add_on.declares;
        let sorts = [&declares.things, &declares.goals, &declares.boosters];
        for (sort, names) in sorts.into_iter().enumerate() {
            for name in names {
                let earlier = owners.insert((sort, name.clone()), add_on.name.clone());
                assert_eq!(earlier, None, "`{}` also declares `{name}`", add_on.name);
            }
        }
    }
    assert_eq!(owners[&(0, "crate".to_owned())], "crates");
}

#[test]
fn a_level_has_its_pack_s_boosters_unless_it_gives_its_own() {
    let rules = "rules = ['classic', 'tools']";
    let folder = Folder::with(&[
        ("scripts/tools.rhai", PLIERS),
        ("levels/p/pack.toml", "boosters = { pliers = 2 }"),
        ("levels/p/a.toml", rules),
        ("levels/p/b.toml", &format!("{rules}\nboosters = {{}}")),
        ("levels/p/c.toml", "moves = 5"),
    ]);
    let [a, b, c] = ["p/a", "p/b", "p/c"].map(|name| folder.level(name).unwrap());
    assert_eq!(a.setup.boosters, [("pliers".to_owned(), 2)].into());
    assert!(b.setup.boosters.is_empty() && c.setup.boosters.is_empty());
    assert!(brief(&c.warnings)[0].contains("`p/c` has no booster called `pliers`"));
    let alone = (folder.data()).level_from_text("a.toml", &a.standalone_text());
    assert_eq!(alone.unwrap().setup, a.setup);
}
