//! Saved games and replays hold a level's fingerprints, so no release may change them.

use gridfall_content::{Data, level_schema};

/// A key, a level that sets it, and the level's `setup_hash` and `board_hash`. The values are
/// those of the first release that had the key. Add rows for a new key, and never change one.
#[rustfmt::skip]
const PINNED: &[(&str, &str, u64, u64)] = &[
    ("format", "format = 1", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("id", "id = 'x'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("name", "name = 'x'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("lesson", "lesson = 'x'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("hard", "hard = true", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("mode", "mode = 'Collapse'", 0xb39a9c449d9dd0c2, 0xb39a9c449d9dd0c2),
    ("rules", "rules = ['classic', 'jelly']", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("image", "image = 'fox.svg'", 0x4dd6c45dd013d979, 0x4dd6c45dd013d979),
    ("caption", "caption = 'x'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("move_sound", "move_sound = 'pop'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("tile_shape", "tile_shape = 'plain'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("tile_mask", "tile_mask = 'jigsaw.svg'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("size", "size = [7, 5]", 0xe4852d82f325a20c, 0xe4852d82f325a20c),
    ("colors", "colors = 6", 0xf740aea07fd5f057, 0xf740aea07fd5f057),
    ("moves", "moves = 17", 0x5c219a8d1240dbd9, 0x847f93c0544112e1),
    ("time", "time = 45", 0xb63f0f1e4348c46d, 0x847f93c0544112e1),
    ("move_time", "move_time = 3.5", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("seed", "seed = 3", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("stars", "stars = [-1, 20, 300]", 0x17810756999d2bd9, 0x847f93c0544112e1),
    ("refill", "refill = false", 0x11c7db8e88c16db8, 0x11c7db8e88c16db8),
    ("shuffle", "shuffle = false", 0xde4ed69c8c28ee11, 0xde4ed69c8c28ee11),
    ("diagonals", "diagonals = false", 0x157f999459187fd7, 0x157f999459187fd7),
    ("spawners", "spawners = ['0,0', [12, 1]]", 0x0bb94f24a454166e, 0x0bb94f24a454166e),
    ("spawners", "spawners = []", 0x87c3cadfaa562be8, 0x87c3cadfaa562be8),
    ("exits", "exits = ['3,7']", 0xab44dedf143bbdc9, 0xab44dedf143bbdc9),
    ("portals", "portals = [['1,2', '3,4'], { from = '5,5', to = '6,0' }]", 0x4a1a5ef45abd9e7d, 0x4a1a5ef45abd9e7d),
    ("colors", "colors = ['red', 'C']", 0xa20cdf1d7b1b03fd, 0xa20cdf1d7b1b03fd),
    ("gravity", "gravity = 'down'", 0x847f93c0544112e1, 0x847f93c0544112e1),
    ("gravity", "gravity = 'up'", 0xf88be666fc2778e4, 0xf88be666fc2778e4),
    ("gravity", "gravity = ['v<', '^#']", 0xefbdbde04ede0e4c, 0xefbdbde04ede0e4c),
    ("walls", "walls = ['2,3-3,3']", 0x0fc9c55925412b17, 0x0fc9c55925412b17),
    ("conveyors", "conveyors = ['0,4-1,4-2,4']", 0xe00b7e8036db909e, 0xe00b7e8036db909e),
    ("boosters", "boosters = { Hammer = 2 }", 0x940d20439f6c2b40, 0x847f93c0544112e1),
    ("spawns", "spawns = [{ at = ['0,0'], queue = 'R G', weights = { B = 2 } }, { piece = 'R', every = 4, most = 2 }]", 0x1950e44780421e8f, 0x847f93c0544112e1),
    ("tutorial", "tutorial = [{ text = 'x', move = '1,1-2,1' }, { cells = ['0,0'] }]", 0x376e4ee8f42a1ffe, 0x847f93c0544112e1),
    ("legend", "board = ['X ?', '? ?']\nlegend.X = 'R:Bomb'", 0x9f9472e8b22dadad, 0x9f9472e8b22dadad),
    ("board", "board = ['R:bomb ? é', '# Green .']", 0xedc76c2ea7a4afb8, 0xedc76c2ea7a4afb8),
    ("goals", "goals = [{ kind = 'collect', count = 5, color = 'Red' }, { kind = 'jelly' }]", 0x0f33387cad7aeede, 0x847f93c0544112e1),
    ("params", "params = { a = [1, 2.0, -0.0, 1e-7, 1e21, true], 'b c' = { d = {}, e = [] } }", 0xe3bc97689dfd66f5, 0x847f93c0544112e1),
    ("params", "params.'\"\\' = [\"a\\\"b\", \"a'\\\"\", \"\\\\\", \"a\\nb\", \"\\t\\u0001\\r\", \"\\\"\\\"\\\"\\\"\\n'''\", \"\\\\'\"]", 0xa5266c7b279bde3c, 0x847f93c0544112e1),
];

#[test]
fn each_key_gives_the_fingerprints_that_it_always_has() {
    for &(_, text, setup, board) in PINNED {
        let level = Data::stock().level_from_text("a", text).unwrap();
        assert_eq!(
            (level.setup_hash(), level.board_hash()),
            (setup, board),
            "{text}"
        );
    }
}

#[test]
fn every_key_has_a_pinned_fingerprint() {
    let schema: serde_json::Value = serde_json::from_str(&level_schema()).unwrap();
    for key in schema["properties"].as_object().unwrap().keys() {
        let is_pinned = PINNED
            .iter()
            .any(|(pinned, text, ..)| pinned == key && text.contains(key));
        assert!(
            is_pinned,
            "decide what `{key}` does to the fingerprints, and pin that here"
        );
    }
}

#[test]
fn the_hash_of_a_level_s_content_is_frozen_too() {
    let content = |text| {
        Data::stock()
            .level_from_text("a", text)
            .unwrap()
            .identity()
            .content
            .unwrap()
    };
    assert_eq!(content("id = 'x'\nname = 'y'"), PINNED[0].2);
    assert_eq!(content("move_time = 3.5\nhard = true"), PINNED[0].2);
    let others = ["seed = 3", "seed = 'daily'", "image = 'fox.svg'"].map(content);
    assert_eq!(
        others,
        [
            3639118470464528960,
            8461516959688481418,
            17372694601546353325
        ]
    );
}
