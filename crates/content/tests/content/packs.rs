use gridfall_content::{Data, LevelId, Pack};

use crate::{Folder, brief};

fn own_packs(folder: &Folder) -> Vec<Pack> {
    let stock = Data::stock().packs();
    folder
        .data()
        .packs()
        .into_iter()
        .filter(|pack| !stock.contains(pack))
        .collect()
}

#[test]
fn packs_list_their_levels_in_the_order_people_number_them() {
    let folder = Folder::with(&[
        (
            "levels/zoo/pack.toml",
            "name = 'The Zoo'\ndescription = 'Animals'\norder = -1",
        ),
        ("levels/zoo/10-last.toml", "mode = 'Collapse'"),
        ("levels/zoo/2-broken-one.toml", "= ="),
        ("levels/zoo/1.toml", "name = 'First'"),
        ("levels/zoo/.1.toml.swp", ""),
        ("levels/zoo/._1.toml", ""),
        ("levels/loose.toml", "moves = 1"),
        ("scripts/my-mod/main.rhai", ""),
        ("scripts/my-mod/levels/demo.toml", "moves = 1"),
    ]);
    let packs = own_packs(&folder);
    let names: Vec<_> = packs.iter().map(|pack| (&*pack.id, &*pack.name)).collect();
    assert_eq!(
        names,
        [("zoo", "The Zoo"), ("", "Levels"), ("my-mod", "My mod")]
    );
    let zoo: Vec<_> = packs[0]
        .levels
        .iter()
        .map(|level| (&*level.name, &*level.mode))
        .collect();
    assert_eq!(
        zoo,
        [
            ("First", "swap"),
            ("Broken one", "swap"),
            ("Last", "collapse")
        ]
    );
    assert_eq!(packs[2].levels[0].id, LevelId::Named("my-mod/demo".into()));
    assert_eq!(folder.level("my-mod/demo").unwrap().setup.moves, Some(1));
}

#[test]
fn a_faulty_manifest_is_reported_and_its_pack_still_listed() {
    let folder = Folder::with(&[
        ("levels/p/Pack.toml", "nmae = 'P'"),
        ("levels/p/a.toml", "moves = 1"),
    ]);
    let packs = own_packs(&folder);
    assert_eq!(packs[0].levels.len(), 1);
    assert_eq!(
        brief(&packs[0].faults),
        ["Pack.toml:1:1 unknown key `nmae` (did you mean `name`?)"]
    );
}

#[test]
fn a_snapshot_does_not_change_when_its_files_do() {
    let folder = Folder::with(&[("levels/a.toml", "moves = 1")]);
    let (data, id) = (folder.data(), LevelId::Named("a".into()));
    folder.write("levels/a.toml", "moves = 2");
    assert_eq!(data.level(&id).unwrap().setup.moves, Some(1));
    assert_eq!(data.refresh().level(&id).unwrap().setup.moves, Some(2));
}

#[test]
fn folders_too_deep_are_reported() {
    let folder = Folder::with(&[("levels/a/b/c/d/e/f/g/h/i.toml", "")]);
    assert_eq!(
        brief(folder.data().faults()),
        ["h folders may be at most 8 deep"]
    );
}

#[test]
fn chapters_share_out_the_levels_and_the_last_takes_the_rest() {
    let folder = Folder::with(&[
        (
            "levels/p/pack.toml",
            "order = 0\nchapters = [{ levels = 1 }, { levels = 1 }]",
        ),
        ("levels/p/a.toml", ""),
        ("levels/p/b.toml", "hard = true"),
        ("levels/p/c.toml", ""),
    ]);
    let (pack, journey) = folder.data().journeys().remove(0);
    let chapters: Vec<_> = journey
        .chapters
        .iter()
        .map(|it| it.levels.clone())
        .collect();
    assert_eq!(chapters, [0..1, 1..3]);
    assert_eq!(Vec::from_iter(journey.hard), [pack.levels[1].id.clone()]);
    assert!(pack.faults.is_empty() && !journey.in_order);
}

#[test]
fn each_slip_in_a_journey_is_reported_at_its_line() {
    let manifest = "in_order = 'yes'
theme = 'orchid'
rewards = [
{ stars = 1 },
{ stars = 9, boosters = { hamer = 1, row = 1 } },
]
chapters = [
{ scenery = 'nowhere', nmae = 'A' },
{ levels = 0 },
]";
    let folder = Folder::with(&[
        ("levels/p/pack.toml", manifest),
        ("levels/p/a.toml", "moves = 1"),
    ]);
    let mut faults = own_packs(&folder).remove(0).faults;
    faults.extend(folder.data().journey_faults("p"));
    let found = brief(&faults);
    let expected = [
        (1, "`in_order` must be true or false"),
        (4, "a reward needs `stars` and `boosters`"),
        (8, "this chapter needs `levels`"),
        (8, "unknown key `nmae`"),
        (9, "no level is left for this chapter"),
        (2, "there is no theme called `orchid`"),
        (8, "there is no scenery called `nowhere`"),
        (5, "no level of this pack has a booster called `hamer`"),
        (5, "this reward takes 9 stars, and the pack has 3"),
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (fault, (line, words)) in found.iter().zip(expected) {
        let is_at_line = fault.starts_with(&format!("pack.toml:{line}:"));
        assert!(is_at_line && fault.contains(words), "{fault}");
    }
}
