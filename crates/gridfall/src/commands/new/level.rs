//! The text of a new level.

use std::hash::{BuildHasher, RandomState};

use gridfall_content::{Data, Diagnostic, Edit, edit_level, level_toml};
use gridfall_core::{Setup, Value, did_you_mean};

use crate::cli::Failure;

/// The file in which a mod gives the level to start from, for the mode of its own name.
pub(in crate::commands) const TEMPLATE: &str = "template.toml";

/// The level to start from in `mode`: its mod's or its mechanic's, or else a plain one.
pub(super) fn template(data: &Data, mode: &str) -> Result<String, Failure> {
    let mode = mode.to_lowercase();
    if let Some(file) = data.mod_file(&mode, TEMPLATE) {
        return Ok(file.text()?.text().to_owned());
    }
    if let Some(mechanic) = data.mechanics().get(&mode) {
        return Ok(mechanic
            .level_template()
            .map_or_else(|| plain(&mode), Into::into));
    }
    let mods = data.mod_names();
    if mods.contains(&mode) && data.level_for_mod(&mode)?.setup.mode == mode {
        return Ok(plain(&mode));
    }
    let defines_mode = |name: &&String| {
        let level = data.level_for_mod(name);
        level.is_ok_and(|level| level.setup.mode == **name && data.mechanics().get(name).is_none())
    };
    let of_mods = mods.iter().filter(defines_mode).map(String::as_str);
    let help = did_you_mean(&mode, data.mechanics().names().chain(of_mods));
    let help = help.map(|help| format!(": {help}")).unwrap_or_default();
    Err(Failure::usage(format!(
        "there is no mode called `{mode}`{help}"
    )))
}

fn plain(mode: &str) -> String {
    let mut setup = Setup::default();
    (setup.mode, setup.moves) = (mode.to_owned(), Some(20));
    level_toml("{title}", &setup, None)
}

/// `text` with an id made of the file's `stem` and a random number, so that neither a later file
/// of that name nor a stranger's level will have the same.
pub(super) fn with_new_id(text: &str, stem: &str) -> Result<String, Diagnostic> {
    let words: String = stem.to_lowercase().chars().take(40).collect();
    let number = RandomState::new().hash_one(stem) & 0xff_ffff;
    let id = format!("{}-{number:06x}", words.replace(' ', "-"));
    let table = text.parse::<toml::Table>().unwrap_or_default();
    let mut text = text.to_owned();
    if !table.keys().any(|key| key.eq_ignore_ascii_case("id")) {
        // An edit would put a new key last, under the board.
        let after_format = text.find('\n').filter(|_| text.starts_with("format"));
        let line = "id = \"\"  # progress and saves follow this; give a copy of the file another\n";
        text.insert_str(after_format.map_or(0, |end| end + 1), line);
    }
    edit_level(&text, &[Edit::Key("id".into(), Value::Text(id))])
}
