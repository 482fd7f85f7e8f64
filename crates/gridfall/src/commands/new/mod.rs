//! `gridfall new`.

use std::io::ErrorKind;
use std::path::Path;

use gridfall_content::{
    Data, Diagnostic, is_later_mod, join_path, stock_files, title, why_unportable, write_new,
};
use gridfall_core::did_you_mean;

use crate::cli::{CommandResult, Context, Failure};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Start a mod with a special gem, its art, a level and a test
    Mod {
        /// Small letters, digits, - and _
        name: String,
    },
    /// Start a level
    Level {
        /// NAME or PACK/NAME
        name: String,
        /// The kind of game: swap, collapse, slide, or a mode that a mod defines
        #[arg(long, default_value_t = gridfall_core::Setup::default().mode)]
        mode: String,
    },
    /// Copy stock files into the data folder, to edit them
    Stock {
        /// Mods, packs, themes or paths such as scripts/classic [default: everything]
        #[arg(value_name = "PART")]
        parts: Vec<String>,
    },
}

/// The files of a new mod. `{name}` stands for its name, and `{title}` for that as TOML text.
const MOD: [(&str, &str); 5] = [
    ("mod.toml", include_str!("templates/mod.toml")),
    ("main.rhai", include_str!("templates/main.rhai")),
    ("art/spark.svg", include_str!("templates/spark.svg")),
    ("levels/try-it.toml", include_str!("templates/try-it.toml")),
    ("tests/spark.rhai", include_str!("templates/test.rhai")),
];

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let data = &context.data;
    let dir = data
        .dir()
        .ok_or_else(|| Failure::usage("there is no user data folder; choose one with --data"))?;
    let current_dir = std::env::current_dir().unwrap_or_default();
    let dir = dir.strip_prefix(current_dir).unwrap_or(dir);
    match args.what {
        What::Mod { name } => new_mod(data, dir, &name),
        What::Level { name, mode } => new_level(data, dir, &name, &mode),
        What::Stock { parts } => copy_stock(data, dir, &parts),
    }
}

fn new_mod(data: &Data, dir: &Path, name: &str) -> CommandResult {
    let allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(allowed) {
        return Err(Failure::usage(format!(
            "`{name}` cannot be a mod's name: use letters, digits, - and _"
        )));
    }
    if let Some(why) = why_unportable(name) {
        return Err(Failure::usage(format!(
            "`{name}` cannot be a mod's name: {why}"
        )));
    }
    let name = name.to_lowercase();
    let folder = dir.join("scripts").join(&name);
    if data.mod_names().contains(&name) || folder.exists() {
        let is_stock = Data::stock().mod_names().contains(&name);
        let copy = format!(
            "choose another name, or copy it out to edit: gridfall new stock scripts/{name}"
        );
        let fault = Diagnostic::error(format!("a mod called `{name}` already exists"));
        return Err(fault
            .with_help(if is_stock {
                &copy
            } else {
                "choose another name"
            })
            .into());
    }
    for (path, template) in MOD {
        create(&join_path(&folder, path), &fill(template, &name))?;
    }
    note!(
        "Play it, and edit main.rhai while it runs: gridfall {}{name}/try-it",
        data_flag(dir)
    );
    Ok(())
}

fn new_level(data: &Data, dir: &Path, name: &str, mode: &str) -> CommandResult {
    let name = name.replace(std::path::MAIN_SEPARATOR, "/");
    let name = name.trim_start_matches("levels/").trim_end_matches(".toml");
    let is_plain = |part: &str| {
        !part.trim().is_empty()
            && !gridfall_content::is_litter(part)
            && !part.contains(|c: char| c.is_control() || "\\:*?\"<>|".contains(c))
    };
    let key = format!("levels/{name}.toml");
    if !name.split('/').all(is_plain) || !gridfall_content::is_level_name(&key) {
        return Err(Failure::usage(format!(
            "`{name}` cannot be a level's name: use NAME or PACK/NAME"
        )));
    }
    if let Some(why) = key.split('/').find_map(why_unportable) {
        return Err(Failure::usage(format!(
            "`{name}` cannot be a level's name: {why}"
        )));
    }
    if let Some(file) = data.file(&key) {
        return Err(exists(file.name()));
    }
    let stem = name.rsplit('/').next().unwrap_or(name);
    let Some(text) = gridfall_draft::new_level_text(data, mode, stem)? else {
        let (mode, modes) = (mode.to_lowercase(), gridfall_draft::modes(data));
        let help = did_you_mean(&mode, modes.iter().map(String::as_str));
        let help = help.map(|help| format!(": {help}")).unwrap_or_default();
        return Err(Failure::usage(format!(
            "there is no mode called `{mode}`{help}"
        )));
    };
    create(&join_path(dir, key), &text)?;
    note!(
        "Play it, and edit it while it runs: gridfall {}{}",
        data_flag(dir),
        quoted(name)
    );
    Ok(())
}

fn copy_stock(data: &Data, dir: &Path, parts: &[String]) -> CommandResult {
    for part in parts {
        if !stock_files().any(|(key, _)| is_part_of(key, part)) {
            let names = stock_files().flat_map(|(key, _)| key.split('/'));
            let help = gridfall_core::suggest(part.rsplit('/').next().unwrap_or(part), names);
            return Err(
                Diagnostic::error(format!("there are no stock files called `{part}`"))
                    .maybe_help(help)
                    .into(),
            );
        }
    }
    let is_named = |key: &str| parts.is_empty() || parts.iter().any(|part| is_part_of(key, part));
    let mut kept = 0;
    for (key, bytes) in stock_files() {
        let owner = key
            .strip_prefix("scripts/")
            .and_then(|rest| Some(rest.split_once('/')?.0));
        // A copy of such a mod's main script hides the rest of it, which must therefore come too.
        let comes_along =
            |name| is_later_mod(name) && is_named(&format!("scripts/{name}/main.rhai"));
        if !is_named(key) && !owner.is_some_and(comes_along) {
            continue;
        }
        let path = join_path(dir, key);
        // The user's own mod replaces the stock folder, and a copy would clash or mix with it.
        if data.hides_mod_of(key)
            || owner.is_some_and(|name| dir.join(format!("scripts/{name}.rhai")).exists())
        {
            kept += 1;
            continue;
        }
        match write_new(&path, bytes) {
            Ok(()) => announce(&path),
            Err(_) if path.symlink_metadata().is_ok() => kept += 1,
            Err(error) => return Err(Failure::writing(&path, &error)),
        }
    }
    if kept > 0 {
        note!("Kept your own version of {kept} of the files.");
    }
    Ok(())
}

/// Whether the stock file `key` is `part`, or in it, counting from any folder.
fn is_part_of(key: &str, part: &str) -> bool {
    let part = part.replace(std::path::MAIN_SEPARATOR, "/");
    let part = part.trim_matches('/');
    let stem = key.rsplit_once('.').map_or(key, |(stem, _)| stem);
    [key, stem]
        .iter()
        .any(|key| format!("/{key}/").contains(&format!("/{part}/")))
}

fn fill(template: &str, name: &str) -> String {
    template
        .replace("{name}", name)
        .replace("\"{title}\"", &toml::Value::from(title(name)).to_string())
}

fn create(path: &Path, text: &str) -> CommandResult {
    match write_new(path, text.as_bytes()) {
        Ok(()) => announce(path),
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => {
            return Err(exists(path.display()));
        }
        Err(error) => return Err(Failure::writing(path, &error)),
    }
    Ok(())
}

fn announce(path: &Path) {
    out!("{}", path.display());
}

fn exists(file: impl std::fmt::Display) -> Failure {
    Diagnostic::error("this file already exists")
        .in_file(file)
        .with_help("choose another name")
        .into()
}

/// What a later command needs in order to find the folder `dir`.
fn data_flag(dir: &Path) -> String {
    let dir = if dir.as_os_str().is_empty() {
        Path::new(".")
    } else {
        dir
    };
    let real = |dir: &Path| dir.canonicalize().ok();
    if Data::default_dir().is_some_and(|default| real(&default) == real(dir)) {
        return String::new();
    }
    format!("--data {} ", quoted(&dir.to_string_lossy()))
}

fn quoted(word: &str) -> String {
    if word.contains(' ') {
        format!("\"{word}\"")
    } else {
        word.into()
    }
}
