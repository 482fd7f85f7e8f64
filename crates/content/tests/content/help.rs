//! Help pages, and the other things that mods declare or share.

use gridfall_content::{Data, HelpPage};

use crate::{Folder, brief};

fn outline(pages: &[HelpPage]) -> Vec<String> {
    let page = |page: &HelpPage| {
        let texts: Vec<_> = page.lines.iter().map(|line| &*line.text).collect();
        format!("{}: {}", page.title, texts.join(" ")).replace("help.", "")
    };
    pages.iter().map(page).collect()
}

#[test]
fn the_stock_mechanics_and_mods_fill_three_pages() {
    let pages = Data::stock().help_pages(None);
    assert_eq!(
        outline(&pages),
        [
            "games: swap collapse slide",
            "specials: line bomb prism pair",
            "blockers: jelly crate lock moss countdown acorn"
        ]
    );
    assert_eq!(pages[0].lines[1].sprites, ["card-collapse"]);
}

#[test]
fn a_mod_s_help_shows_while_it_is_in_play_and_a_full_page_runs_on() {
    let help = "[[lines]]\npage = 'help.blockers'\ntext = 'Ice'\n[[lines]]\ntxt = 'Snow'";
    let folder = Folder::with(&[
        ("scripts/ice/main.rhai", ""),
        ("scripts/ice/help.toml", help),
        ("levels/a.toml", "rules = ['classic', 'ice']"),
    ]);
    let (data, level) = (folder.data(), folder.level("a").unwrap());
    assert_eq!(data.help_pages(None).len(), 3);
    assert_eq!(outline(&data.help_pages(Some(&level)))[3], "blockers: Ice");
    assert!(
        brief(&data.help_faults("ice"))
            .contains(&"help.toml:5:1 unknown key `txt` (did you mean `text`?)".into())
    );
}

#[test]
fn a_script_that_hides_a_stock_mod_hides_its_help() {
    let pages = Folder::with(&[("scripts/moss.rhai", "")])
        .data()
        .help_pages(None);
    assert_eq!(
        outline(&pages)[2],
        "blockers: jelly crate lock countdown acorn"
    );
}

#[test]
fn the_rules_say_whether_stars_are_scores() {
    let scores = |script: &str| {
        let level = "rules = ['classic', 'mine']\nstars = [1, 2]";
        let folder = Folder::with(&[("scripts/mine.rhai", script), ("levels/a.toml", level)]);
        folder
            .level("a")
            .unwrap()
            .game(0)
            .unwrap()
            .star_scores()
            .len()
    };
    assert_eq!(scores(""), 2);
    assert_eq!(scores("hud(#{ stars: \"other\" });"), 0);
    assert_eq!(scores("hud(#{ score: false });"), 0);
    assert_eq!(scores("hud(#{ score: false, stars: \"score\" });"), 2);
}

#[test]
fn a_misspelt_key_in_a_manifest_does_not_hide_an_unknown_dependency() {
    let folder = Folder::with(&[
        ("scripts/m/main.rhai", ""),
        ("scripts/m/mod.toml", "autor = 'me'\ndepends = ['jely']"),
    ]);
    assert_eq!(
        brief(&folder.data().mods(&["m"]).unwrap_err()),
        [
            "mod.toml:1:1 unknown key `autor` (did you mean `author`?)",
            "mod.toml:2:12 unknown mod `jely` (did you mean `jelly`?)"
        ]
    );
}
