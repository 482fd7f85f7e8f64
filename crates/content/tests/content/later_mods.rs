//! Stock mods that came after the first release keep clear of what users have named alike.

use std::path::Path;

use gridfall_content::{DEFAULT_THEME, Data, LevelId};

use crate::{Folder, SQUARE};

fn pack_size(data: &Data, id: &str) -> usize {
    let pack = data.packs().into_iter().find(|pack| pack.id == id);
    pack.map_or(0, |pack| pack.levels.len())
}

#[test]
fn a_users_mod_hides_a_later_stock_one_whole() {
    let first = Data::stock()
        .packs()
        .into_iter()
        .find(|pack| pack.id == "merge");
    let first = first.unwrap().levels.remove(0).id;
    for path in [
        "scripts/merge/main.rhai",
        "scripts/Merge/Main.rhai",
        "scripts/merge.rhai",
    ] {
        let data = Folder::with(&[(path, "fn score(wave) { 1 }")]).data();
        let mods = data.mods(&["merge"]).unwrap();
        assert_eq!((mods.len(), &mods[0].description), (1, &None));
        assert!(
            !data
                .assets_with(DEFAULT_THEME, &mods)
                .sprites
                .contains_key("block")
        );
        assert!(data.file("scripts/merge/help.toml").is_none());
        assert!(
            data.in_each_mod("help.toml")
                .iter()
                .all(|(name, _)| name != "merge")
        );
        assert!(pack_size(&data, "merge") == 0 && data.level(&first).is_err());
    }
}

#[test]
fn files_are_laid_over_a_first_mod_and_over_a_later_one_without_a_main_script() {
    let files = [
        ("scripts/blaze/main.rhai", ""),
        ("scripts/merge/art/block.svg", SQUARE),
    ];
    let data = Folder::with(&files).data();
    assert!(pack_size(&data, "blaze") > 0 && pack_size(&data, "merge") > 0);
    let assets = data.assets_with(DEFAULT_THEME, &data.mods(&["blaze", "merge"]).unwrap());
    assert!(assets.sprites["flame"].is_stock() && !assets.sprites["block"].is_stock());
}

#[test]
fn a_users_pack_takes_in_no_stock_levels_unless_it_is_for_that_game() {
    let own = Folder::with(&[("levels/merge/a.toml", "moves = 5")]).data();
    assert_eq!(pack_size(&own, "merge"), 1);
    let more = Folder::with(&[("levels/merge/a.toml", "mode = 'merge'")]).data();
    assert_eq!(
        pack_size(&more, "merge"),
        pack_size(&Data::stock(), "merge") + 1
    );
}

#[test]
fn a_short_name_keeps_the_level_that_it_meant() {
    let stock = Data::stock();
    assert_eq!(
        stock.find_level(Path::new("endless")).unwrap(),
        LevelId::Named("arcade/endless".into())
    );
    let boxes = stock.packs().into_iter().find(|pack| pack.id == "boxes");
    let name = boxes.unwrap().levels[0]
        .id
        .to_string()
        .replace("boxes/", "");
    let data = Folder::with(&[(&format!("levels/mine/{name}.toml"), "")]).data();
    assert_eq!(
        data.find_level(Path::new(&name)).unwrap(),
        LevelId::Named(format!("mine/{name}"))
    );
}
