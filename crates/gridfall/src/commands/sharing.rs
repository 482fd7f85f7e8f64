//! `gridfall pack`, `install` and `uninstall`.

use std::path::PathBuf;

use gridfall_content::write_atomic;
use gridfall_share::{Bundle, Part, needed_mods};

use super::check::faults_of;
use crate::cli::{CommandResult, Context, Failure, report};

#[derive(clap::Args)]
pub(crate) struct PackArgs {
    /// A mod, a pack or a theme in the data folder; all three, if they share the name
    name: String,
    /// The file to write [default: NAME.gridfall]
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct InstallArgs {
    /// A .gridfall file, any zip, a folder, a script or a level
    #[arg(value_name = "FILE|FOLDER", value_hint = clap::ValueHint::AnyPath)]
    path: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct UninstallArgs {
    /// What was installed
    name: String,
}

fn in_words(bundle: &Bundle) -> String {
    let parts: Vec<_> = bundle.parts.iter().map(Part::to_string).collect();
    parts.join(" and ")
}

/// `glint`, where a shell has completed `scripts/glint/`.
pub(super) fn bare_name(typed: &str) -> &str {
    let name = typed.trim_end_matches(['/', '\\']);
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    name.strip_suffix(".rhai").unwrap_or(name)
}

/// The user's own mod, pack and theme called `name`, unless there is an error in them.
fn checked_bundle(name: &str, context: &Context) -> CommandResult<Bundle> {
    let bundle = Bundle::of_own(&context.data, bare_name(name))?;
    let subjects: Vec<_> = bundle.parts.iter().flat_map(Part::subjects).collect();
    let faults = faults_of(&context.data, &subjects);
    if faults.has_errors() {
        return Err(faults.into());
    }
    let alone = bundle.without_the_rest(&context.data);
    if let Some(faults) = alone.map(|data| faults_of(&data, &subjects))
        && faults.has_errors()
    {
        report(&faults);
        note!("from assets/, only a file whose name stands in quotes in a script is packed");
        return Err(Failure::Reported);
    }
    report(&faults);
    Ok(bundle)
}

pub(crate) fn pack(args: PackArgs, context: &Context) -> CommandResult {
    if let Some(path) = &args.out {
        super::check_output_file("-o", path)?;
    }
    let mut bundle = checked_bundle(&args.name, context)?;
    let usual = || format!("{}.{}", bundle.parts[0].name, Bundle::EXTENSION).into();
    let path = args.out.unwrap_or_else(usual);
    let holds_something = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    if holds_something && !Bundle::is_packed(&path) {
        return Err(Failure::usage(format!(
            "{} is not a packed file, so it is left alone; name another with -o",
            path.display()
        )));
    }
    if let Some(key) = context.data.key_of(&path) {
        bundle.leave_out(&key);
    }
    let written = (bundle.to_archive()).and_then(|bytes| write_atomic(&path, &bytes));
    written.map_err(|error| Failure::writing(&path, &error))?;
    out!("packed {} into {}", in_words(&bundle), path.display());
    for name in needed_mods(&context.data, &bundle) {
        note!("it needs the mod `{name}`: pack that too, and have it installed first");
    }
    Ok(())
}

pub(crate) fn install(args: InstallArgs, context: &Context) -> CommandResult {
    let bundle = Bundle::read(&args.path)?;
    let installed = gridfall_share::install(&context.data, &bundle, faults_of);
    let installed = installed.map_err(|faults| {
        report(&faults);
        note!("nothing was installed");
        Failure::Reported
    })?;
    report(&installed.warnings);
    let versions = (installed.versions).map(|(old, new)| format!(" from version {old} to {new}"));
    match installed.is_new {
        true if installed.is_update => {
            out!(
                "updated {}{}",
                in_words(&bundle),
                versions.unwrap_or_default()
            );
        }
        true => out!("installed {}", in_words(&bundle)),
        false => out!("you already have {}", in_words(&bundle)),
    }
    if let Some(level) = installed.first_level {
        out!("its first level is {level}");
    }
    Ok(())
}

pub(crate) fn uninstall(args: UninstallArgs, context: &Context) -> CommandResult {
    let done = gridfall_share::uninstall(&context.data, &args.name)?;
    let kinds: Vec<_> = done.kinds.iter().map(ToString::to_string).collect();
    out!("uninstalled the {} `{}`", kinds.join(" and "), args.name);
    if let Some(folder) = done.kept_in {
        out!("you had changed it, so it is kept in {}", folder.display());
    }
    for name in done.dependents {
        note!("`{name}` needs it, and will not load until it is installed again");
    }
    Ok(())
}
