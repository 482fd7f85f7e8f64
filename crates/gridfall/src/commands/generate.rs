//! `gridfall generate`.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use gridfall_content::{Data, Diagnostic, File, LevelFile, stock_files, title, write_new};
use gridfall_core::{MAX_SIDE, Setup};
use gridfall_solve::{Blocker, Draft, GenerateError, Generated, Materials, Recipe, Skill};
use serde_json::json;

use super::bots::{self, BotArgs, grouped, percent};
use crate::cli::{CommandResult, Context, Failure};

/// One rate stands for a band that reaches this far to each side.
const HALF_BAND: f64 = 0.05;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// swap, collapse, slide, or a mode that a mod defines
    #[arg(long, default_value_t = Setup::default().mode)]
    mode: String,
    /// The share of games that the greedy bot may win, as 40-60% or 0.4-0.6
    #[arg(long, value_name = "LOW-HIGH", default_value = "40-60%", value_parser = band)]
    win_rate: RangeInclusive<f64>,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    count: u64,
    /// The folder to put them in; no file is ever overwritten
    /// [default: levels/generated in the data folder]
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// The first level's seed; the same seed and flags make the same level
    /// [default: one past the last level in the folder]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Columns and rows, as 9x8 [default: varied]
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = size)]
    size: Option<(u8, u8)>,
    /// The number of colours [default: varied]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=8))]
    colors: Option<u32>,
    /// Elements that every level must have: gravity, flows, walls, conveyors, pipes, portals, or
    /// a mod's, such as jelly [default: blockers by chance]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    with: Vec<String>,
    #[command(flatten)]
    bots: BotArgs,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

fn band(text: &str) -> Result<RangeInclusive<f64>, String> {
    let Some((low, high)) = text.split_once('-').or_else(|| text.split_once("..")) else {
        return bots::share(text)
            .map(|rate| (rate - HALF_BAND).max(0.0)..=(rate + HALF_BAND).min(1.0));
    };
    // In `1-5%` the sign belongs to both.
    let in_percent = high.ends_with('%') || high.parse().is_ok_and(|high: f64| high > 1.0);
    let low = if in_percent {
        bots::share(&format!("{}%", low.trim_end_matches('%')))
    } else {
        bots::share(low)
    }?;
    let high = bots::share(high)?;
    if low < high {
        Ok(low..=high)
    } else {
        Err("give the lower rate first, as in 40-60%".to_owned())
    }
}

fn size(text: &str) -> Result<(u8, u8), &'static str> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (2..=MAX_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', ','])
        .and_then(|(columns, rows)| side(columns).zip(side(rows)));
    sides.ok_or("give 2 to 16 columns and rows, as in 9x8")
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let in_data = || {
        context
            .data
            .dir()
            .map(|dir| dir.join("levels").join("generated"))
    };
    let folder = args
        .out
        .clone()
        .or_else(in_data)
        .ok_or_else(|| Failure::usage("name a folder with --out"))?;
    let usual = Recipe::new(&args.mode.to_lowercase(), args.win_rate.clone());
    let pictures = stock_files().filter_map(|(key, _)| key.strip_prefix("assets/pictures/"));
    let bots = args.bots.ready(context)?;
    let recipe = Recipe {
        playtest: bots.playtest(|| usual.playtest.bot),
        size: args.size,
        colors: args.colors,
        pictures: pictures.map(str::to_owned).collect(),
        ..usual
    };
    let first = args
        .seed
        .unwrap_or_else(|| next_seed(&folder, &recipe.mode));
    let mut materials = materials(&context.data, &recipe.mode)?;
    for name in &args.with {
        materials
            .require(&recipe.mode, name)
            .map_err(|fault| Diagnostic::error(fault.message()).maybe_help(fault.help()))?;
    }
    let identities = context.data.level_identities().into_iter();
    let taken_ids: Vec<_> = identities.filter_map(|level| level.id).collect();
    for seed in (0..args.count).map(|nth| first.wrapping_add(nth)) {
        let generated = make(&recipe, &materials, seed, context)?;
        let (bot, rate) = (recipe.playtest.bot, generated.stats.rate);
        let verdict = format!("the {bot} wins {rate} of {} games", grouped(rate.games));
        let text = |id| {
            let level = file_text(&generated.draft, id);
            format!("# Made by `gridfall generate`: {verdict}.\n{level}")
        };
        let stem = format!("{}-{seed:03}", recipe.mode);
        // The same flags give the same id, and other flags another.
        let hash = File::from_bytes("", text(None).into_bytes()).hash() & 0xff_ffff;
        let id = Some(format!("{stem}-{hash:06x}")).filter(|id| !taken_ids.contains(id));
        let path = save(&folder, &stem, &text(id), &text(None))?;
        if args.json {
            let line = json!({
                "level": path.display().to_string(),
                "name": name_of(&generated.draft),
                "bot": bot.name(),
                "skill": bot.skill().map(Skill::get),
                "games": rate.games,
                "wins": rate.wins,
                "win_rate": rate.share(),
                "win_rate_ci95": rate.interval(),
                "moves": generated.solution.to_string(),
            });
            out!("{line}");
        } else {
            out!(
                "{}: {}; {verdict}",
                path.display(),
                name_of(&generated.draft)
            );
        }
    }
    if !args.json {
        out!("A solver has won each. {}", bots.caveat());
    }
    Ok(())
}

/// The blockers that the mod `owner` declares in `file`.
pub(super) fn blockers_in(owner: &str, file: &File) -> Result<Vec<Blocker>, Diagnostic> {
    let source = file.text()?;
    Blocker::read_all(owner, source.text()).map_err(|(span, message)| source.error(span, message))
}

fn materials(data: &Data, mode: &str) -> Result<Materials, Diagnostic> {
    let mut blockers = Vec::new();
    for (owner, file) in data.in_each_mod(Blocker::FILE) {
        blockers.extend(blockers_in(&owner, &file)?);
    }
    Ok(Materials::new(mode, data.mechanics(), blockers))
}

fn make(
    recipe: &Recipe,
    materials: &Materials,
    seed: u64,
    context: &Context,
) -> CommandResult<Generated> {
    // Every game comes from the file's own text, so that what is proven is what is written.
    let last_level = RefCell::new(None);
    let build = |draft: &Draft| {
        let level = context
            .data
            .level_from_text("generated.toml", &file_text(draft, None))?;
        last_level.borrow_mut().insert(level).game(0)
    };
    let made = bots::with_progress(&format!("{} {seed}", recipe.mode), None, |monitor| {
        recipe.generate_from(materials, seed, &build, monitor)
    });
    let made = made.map_err(|fault| match last_level.take() {
        Some(level) => level.explain(&fault),
        None => Diagnostic::error(fault.to_string()),
    })?;
    made.map_err(|error| match error {
        GenerateError::Build(faults) => {
            note!("no level can be made with these flags; the last sketch had this fault:");
            Failure::Faults(faults)
        }
        error => {
            let [low, high] = [*recipe.band.start(), *recipe.band.end()].map(percent);
            let fault = Diagnostic::error(format!(
                "cannot make a level with a win rate of {low} to {high}: {error}"
            ));
            fault
                .with_help("widen --win-rate, or try another --size, --colors or --with")
                .into()
        }
    })
}

fn name_of(draft: &Draft) -> String {
    let picture = draft
        .image
        .as_ref()
        .and_then(|image| image.split('.').next());
    picture.map_or_else(
        || draft.name.clone(),
        |picture| format!("{}, {}", title(picture), draft.name),
    )
}

fn file_text(draft: &Draft, id: Option<String>) -> String {
    let mut file = LevelFile::new(&draft.setup);
    (file.id, file.name) = (id, Some(name_of(draft)));
    file.rules = Some(draft.rules.clone()).filter(|rules| !rules.is_empty());
    file.image.clone_from(&draft.image);
    file.into_toml()
}

/// The seed after the highest that a level of `mode` in `folder` was made from.
fn next_seed(folder: &Path, mode: &str) -> u64 {
    let seed_of = |path: PathBuf| {
        let stem = path.file_stem()?.to_str()?.strip_prefix(mode)?;
        stem.strip_prefix('-')?.parse::<u64>().ok()
    };
    let seeds = crate::cli::folder_entries(folder)
        .into_iter()
        .filter_map(seed_of);
    seeds.max().map_or(1, |last| last.wrapping_add(1))
}

/// Writes `text` under the first free name of `stem.toml`, `stem-2.toml` and so on. Under any
/// but the first it may be a copy, which must not share an id, so it writes `without_id`.
fn save(folder: &Path, stem: &str, text: &str, without_id: &str) -> CommandResult<PathBuf> {
    let mut path = gridfall_content::join_path(folder, format!("{stem}.toml"));
    let mut copy = 1_u64;
    loop {
        let text = if copy == 1 { text } else { without_id };
        match write_new(&path, text.as_bytes()) {
            Ok(()) => return Ok(path),
            Err(error)
                if error.kind() == ErrorKind::AlreadyExists && path.symlink_metadata().is_ok() =>
            {
                copy += 1
            }
            Err(error) => return Err(Failure::writing(&path, &error)),
        }
        path = path.with_file_name(format!("{stem}-{copy}.toml"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blockers_built_into_the_generator_are_the_stock_mods() {
        assert_eq!(
            materials(&Data::stock(), "swap"),
            Ok(Materials::stock("swap"))
        );
    }

    #[test]
    fn bands_are_read_as_people_write_them() {
        for text in ["40-60%", "40%-60%", "40-60", "0.4-0.6", "0.4..0.6"] {
            assert_eq!(band(text), Ok(0.4..=0.6), "{text}");
        }
        assert_eq!(band("1-5%"), Ok(0.01..=0.05));
        assert_eq!(band("100%"), Ok(0.95..=1.0));
        assert!(band("60-40%").is_err() && band("-").is_err());
    }
}
