//! `gridfall export`.

mod art;

use std::path::PathBuf;

use gridfall_content::{DEFAULT_THEME, is_control_code};
use gridfall_sdl::Theme;
use gridfall_share::{Export, Program};

use super::check::faults_of;
use super::sharing::bare_name;
use crate::cli::{CommandResult, Context, Failure, report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A pack, or a mod that has levels
    name: String,
    /// The folder to write: a new one, or an earlier export
    #[arg(short, long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,
    /// Another pack to take along
    #[arg(long, value_name = "PACK")]
    with: Vec<String>,
    /// What the game is called [default: the pack's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Gridfall for another system, such as its Windows zip or gridfall.exe [default: this program]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    program: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let others: Vec<_> = args.with.iter().map(|name| bare_name(name)).collect();
    let mut export = Export::gather(&context.data, bare_name(&args.name), &others)?;
    let title = args.title.unwrap_or_else(|| export.game.title.clone());
    export.game.title = title.replace(is_control_code, " ").trim().into();
    if export.game.title.is_empty() {
        return Err(Failure::usage(
            "the game needs a title: give one with --title",
        ));
    }
    let program = args.program.map_or_else(std::env::current_exe, Ok);
    let program =
        program.map_err(|error| Failure::error(format!("cannot find this program: {error}")))?;
    let mut program = Program::read(&program)?;

    // The author's files are checked for the sake of their names in the faults, and then the
    // chosen ones alone, in case something has been left behind.
    let data = export.data(&context.data);
    let own = faults_of(&context.data, &export.subjects());
    let alone = || faults_of(&data, &export.subjects());
    let faults = Some(own.clone())
        .filter(|it| it.has_errors())
        .unwrap_or_else(alone);
    if faults.has_errors() {
        return Err(faults.into());
    }
    report(&own);

    let theme = gridfall_screens::load_theme(&data.assets(DEFAULT_THEME, None), &Theme::default())?;
    let (title, id) = (export.game.title.clone(), &export.game.id);
    let icon = match (
        export.picture("icon")?,
        export.picture(&format!("card-{id}"))?,
    ) {
        (Some(icon), _) => art::icon_from(icon),
        (None, Some(card)) => art::icon_from_card(card),
        (None, None) => art::initial(&title, &theme),
    };
    let logo =
        (export.picture("logo")?).map_or_else(|| art::lettering(&title, &theme), art::pixels);
    export.set_logo(art::png(&logo));
    export.add("assets/icon.png", art::png(&icon));
    program.set_icon(|side| art::resized(&icon, side, side).into_raw());

    let path = export.write(&args.out, program)?;
    let levels: usize = export.packs.iter().map(|pack| pack.levels.len()).sum();
    let plural = if levels == 1 { "" } else { "s" };
    out!(
        "exported {title}, with {levels} level{plural}: {}",
        path.display()
    );
    Ok(())
}
