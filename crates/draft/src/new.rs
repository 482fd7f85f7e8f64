//! Starting a new level.

use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::ops::Range;

use gridfall_content::{Data, Diagnostic, LevelId, level_toml, title, write_new};
use gridfall_core::Setup;
use toml_edit::Value;

use crate::Document;

/// The file in which a mod gives the level to start from, for the mode of its own name.
pub const TEMPLATE: &str = "template.toml";

/// Every mode that a level can be started in: the native ones, and then those of mods. It runs
/// each mod that has no template, which is too slow for a frame.
pub fn modes(data: &Data) -> Vec<String> {
    let is_mode = |name: &String| {
        data.mechanics().get(name).is_none() && matches!(template(data, name), Ok(Some(_)))
    };
    let native = data.mechanics().names().map(str::to_owned);
    native
        .chain(data.mod_names().into_iter().filter(is_mode))
        .collect()
}

/// The text of a new level whose file is called `stem`, or `None` if there is no such `mode`.
pub fn new_level_text(data: &Data, mode: &str, stem: &str) -> Result<Option<String>, Diagnostic> {
    let Some(template) = template(data, &mode.to_lowercase())? else {
        return Ok(None);
    };
    let name = Value::from(title(stem)).to_string();
    let mut text = template
        .replace("{name}", stem)
        .replace("\"{title}\"", &name);
    if Document::new(&text).get("id").is_none() {
        let after_format = text.find('\n').filter(|_| text.starts_with("format"));
        let line = "id = \"\"  # progress and saves follow this; give a copy of the file another\n";
        text.insert_str(after_format.map_or(0, |end| end + 1), line);
    }
    let mut document = Document::new(&text);
    if !document.is_readable() {
        let fault = Diagnostic::error(format!("the {TEMPLATE} of `{mode}` is not TOML"));
        return Err(fault.with_help(format!("`gridfall check {mode}` says where")));
    }
    document.set("id", new_id(stem));
    Ok(Some(document.text().to_owned()))
}

/// An id made of a file's `stem` and a random number, so that neither a later file of that name
/// nor a stranger's level will have the same.
pub fn new_id(stem: &str) -> String {
    let words: String = stem.to_lowercase().chars().take(40).collect();
    let number = RandomState::new().hash_one(stem) & 0xff_ffff;
    format!("{}-{number:06x}", words.replace(' ', "-"))
}

/// Writes a new level of `mode` into the folder `levels/PACK`, under the first name that is free.
pub fn new_level(data: &Data, mode: &str, pack: &str) -> Result<LevelId, Diagnostic> {
    let dir = data.dir().ok_or_else(|| {
        Diagnostic::error("there is no data folder for a new level")
            .with_help("name one with --data")
    })?;
    let mut number = 0;
    loop {
        number += 1;
        let stem = format!("level-{number}");
        let name = format!("{pack}/{stem}").trim_start_matches('/').to_owned();
        let key = format!("levels/{name}.toml");
        if data.file(&key).is_some() {
            continue;
        }
        let text = blank_level_text(data, mode, &stem)?;
        let path = gridfall_content::join_path(dir, &key);
        match write_new(&path, text.as_bytes()) {
            Ok(()) => return Ok(LevelId::Named(name)),
            Err(error)
                if error.kind() == ErrorKind::AlreadyExists && path.symlink_metadata().is_ok() => {}
            Err(error) => {
                return Err(
                    Diagnostic::error(format!("cannot write this file: {error}"))
                        .in_file(path.display()),
                );
            }
        }
    }
}

/// The text of a new level to paint on, whose file is called `stem`.
pub fn blank_level_text(data: &Data, mode: &str, stem: &str) -> Result<String, Diagnostic> {
    let text = new_level_text(data, mode, stem)?
        .ok_or_else(|| Diagnostic::error(format!("there is no mode called `{mode}`")))?;
    Ok(without_holes(&text))
}

/// A template's board of random gems has holes only to show how they are written. They would be in
/// a painter's way.
fn without_holes(text: &str) -> String {
    let mut document = Document::new(text);
    let is_plain =
        |span: &Range<usize>| text[span.clone()].chars().all(|it| "\"#? \n".contains(it));
    if let Some(span) = document.span("board").filter(is_plain) {
        document.replace(span.clone(), &text[span].replace('#', "?"));
    }
    document.text().to_owned()
}

/// The level to start from in `mode`: its mod's or its mechanic's, or else a plain one.
fn template(data: &Data, mode: &str) -> Result<Option<String>, Diagnostic> {
    if let Some(file) = data.mod_file(mode, TEMPLATE) {
        return Ok(Some(file.text()?.text().to_owned()));
    }
    let plain = || {
        let mut setup = Setup::default();
        (setup.mode, setup.moves) = (mode.to_owned(), Some(20));
        level_toml("{title}", &setup, None)
    };
    if let Some(mechanic) = data.mechanics().get(mode) {
        return Ok(Some(
            mechanic.level_template().map_or_else(plain, Into::into),
        ));
    }
    if !data.mod_names().iter().any(|name| name == mode) {
        return Ok(None);
    }
    match data.level_for_mod(mode) {
        Ok(level) => Ok((level.setup.mode == mode).then(plain)),
        Err(faults) => faults
            .into_iter()
            .find(Diagnostic::is_error)
            .map_or(Ok(None), Err),
    }
}
