//! Any text as a written board, in each mode.

#![no_main]

use std::sync::LazyLock;

use gridfall_fuzz::{LoadedScripts, STOCK, check_refusal, compile, deal, play};

/// Each mode, with its mods.
const HEADS: [(&str, &str); 4] = [
    ("swap", "'classic'"),
    (
        "swap",
        "'classic', 'jelly', 'crates', 'locks', 'moss', 'countdown', 'acorns'",
    ),
    ("collapse", "'popstar'"),
    ("slide", "'slide'"),
];

static SCRIPTS: LazyLock<[LoadedScripts; 4]> = LazyLock::new(|| {
    HEADS.map(|(mode, mods)| compile(&format!("mode = '{mode}'\nrules = [{mods}]")).1)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&mode, board)) = bytes.split_first() else {
        return;
    };
    let mode = usize::from(mode) % HEADS.len();
    let (name, board) = (HEADS[mode].0, String::from_utf8_lossy(board));
    // The reader compiles a faulty level's mods to look for more faults, so it is given none.
    let text = format!(
        "mode = '{name}'\nrules = []\nlegend = {{ X = 'R:gem', b = '.' }}\nboard = '''\n{board}\n'''"
    );
    let level = STOCK.level_from_text("fuzz.toml", &text);
    let level = level.map_err(check_refusal).ok();
    let Some(mut game) = level.and_then(|level| deal(&level, &SCRIPTS[mode], bytes)) else {
        return;
    };
    let (catalog, board) = (game.catalog(), game.state().board());
    for cell in board.cells() {
        let token = catalog
            .parse_token(&catalog.token(board, cell))
            .expect("a written token can be read");
        assert_eq!(token.piece, board.piece(cell));
    }
    play(&mut game, [3, 1, 4]);
});
