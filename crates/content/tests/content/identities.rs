//! Level ids, and the order of a pack's levels.

use gridfall_content::LevelId;

use crate::{Folder, brief, only};

#[test]
fn a_level_s_identity_is_the_same_listed_or_loaded_and_needs_no_mods() {
    let folder = Folder::with(&[
        ("levels/p/a.toml", "id = ' moat '\nimage = 'fox.svg'"),
        (
            "levels/p/b.toml",
            "id = 'keep'\nname = 'Keep'\nrules = 'missing'",
        ),
        ("levels/p/c.toml", "id = 'gate'\nmoves = "),
    ]);
    let all = folder.data().level_identities();
    let find = |name: &str| {
        all.iter()
            .find(|one| one.level.to_string() == name)
            .unwrap()
    };
    assert_eq!(*find("p/a"), folder.level("p/a").unwrap().identity());
    let facts = |name| {
        (
            find(name).id.as_deref(),
            find(name).name.as_deref(),
            find(name).content.is_some(),
        )
    };
    assert_eq!(facts("p/a"), (Some("moat"), None, true));
    assert_eq!(facts("p/b"), (Some("keep"), Some("Keep"), true));
    assert_eq!(facts("p/c"), (Some("gate"), None, false));
}

#[test]
fn an_id_is_one_short_line() {
    let folder = Folder::with(&[("levels/a.toml", "id = 'file:a'")]);
    assert!(only(folder.level("a")).starts_with("a.toml:1:6 an `id` is one line"));
}

#[test]
fn a_level_older_than_the_key_may_use_its_name_in_a_table() {
    let text = "board = ['id ? ?', '? ? ?', '? ? ?']\n[legend]\nid = 'R'\n[params]\nid = 4";
    let level = Folder::with(&[("levels/a.toml", text)]).level("a").unwrap();
    assert!(level.warnings.is_empty() && level.identity().id.is_none());
}

#[test]
fn two_levels_with_one_id_are_a_fault_that_names_both_files() {
    let folder = Folder::with(&[
        ("levels/p/a.toml", "id = 'moat'"),
        ("levels/q/b.toml", "moves = 4\nid = 'moat'"),
        ("levels/q/c.toml", "id = 'q/d'"),
        ("levels/q/d.toml", "moves = 4"),
        ("levels/q/e.toml", "id = 'q/e'"),
    ]);
    let shared = folder.data().levels_sharing_an_id();
    let levels: Vec<_> = shared.iter().map(|(level, _)| level.to_string()).collect();
    assert_eq!(levels, ["p/a", "q/b", "q/d", "q/c"]);
    let fault = &shared[0].1;
    assert!(fault.place().unwrap().ends_with("b.toml:2:6"));
    assert!(fault.message.contains("a.toml and ") && fault.message.ends_with("b.toml"));
    assert!(folder.level("q/b").is_ok());
}

#[test]
fn a_pack_lists_the_levels_that_it_names_first() {
    let folder = Folder::with(&[
        (
            "levels/p/pack.toml",
            "order = 1\nlevels = ['Zoo', 'moat',\n'tower2', 'zoo.toml']",
        ),
        ("levels/p/10.toml", "moves = 1"),
        ("levels/p/2.toml", "moves = 1"),
        ("levels/p/7.toml", "id = 'moat'"),
        ("levels/p/tower.toml", "moves = 1"),
        ("levels/p/zoo.toml", "moves = 1"),
    ]);
    let pack = &folder.data().packs()[0];
    let ids: Vec<_> = pack.levels.iter().map(|level| level.id.clone()).collect();
    assert_eq!(
        ids,
        ["zoo", "7", "2", "10", "tower"].map(|name| LevelId::Named(format!("p/{name}")))
    );
    let faults = brief(&pack.faults);
    assert_eq!(
        faults[0],
        "pack.toml:3:1 this pack has no level `tower2` (did you mean `tower`?)"
    );
    assert!(faults[1].contains("listed twice") && !pack.faults.has_errors());
}
