//! The files in which a mod declares its help, its blockers and its level to start from.

use gridfall_content::{Data, Diagnostic, Diagnostics};
use gridfall_solve::Blocker;

use crate::commands::generate::blockers_in;
use crate::commands::new::TEMPLATE;

/// The names of these files, which are not levels.
pub(super) const FILES: [&str; 3] = ["help.toml", Blocker::FILE, TEMPLATE];

/// What is wrong with them in the mod `name`.
pub(super) fn faults(data: &Data, name: &str) -> Diagnostics {
    let mut faults = data.help_faults(name);
    faults.extend(blocker_faults(data, name).unwrap_or_else(Diagnostics::from));
    if let Some(file) = data.mod_file(name, TEMPLATE) {
        let source = file.text().map_err(Diagnostics::from);
        let level = source.and_then(|source| data.level_from_text(source.name(), source.text()));
        faults.extend(
            level
                .and_then(|level| level.game(0))
                .err()
                .unwrap_or_default(),
        );
    }
    faults
}

fn blocker_faults(data: &Data, name: &str) -> Result<Diagnostics, Diagnostic> {
    let Some(file) = data.mod_file(name, Blocker::FILE) else {
        return Ok(Diagnostics::default());
    };
    let (blockers, source) = (blockers_in(name, &file)?, file.text()?);
    // A mod that does not load is reported elsewhere.
    let Ok(scripts) = data
        .level_for_mod(name)
        .and_then(|level| level.scripts(&level.setup))
    else {
        return Ok(Diagnostics::default());
    };
    let unknown = |token: &String| {
        let fault = scripts.catalog().parse_token(token).err()?;
        let start = source.text().find(&format!("\"{token}\"")).unwrap_or(0);
        Some(
            source
                .error(start..start, fault.message())
                .maybe_help(fault.help()),
        )
    };
    Ok(blockers
        .iter()
        .flat_map(Blocker::tokens)
        .filter_map(unknown)
        .collect())
}
