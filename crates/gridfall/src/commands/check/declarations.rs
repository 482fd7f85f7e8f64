//! The files in which a mod declares its help, its blockers and its level to start from.

use gridfall_content::{DEFAULT_THEME, Data, Diagnostic, Diagnostics, Source};
use gridfall_core::{Fault, suggest};
use gridfall_solve::Blocker;

use crate::commands::generate::blockers_in;
use gridfall_draft::TEMPLATE;

const HELP: &str = "help.toml";

/// The names of these files, which are not levels.
pub(super) const FILES: [&str; 3] = [HELP, Blocker::FILE, TEMPLATE];

/// What is wrong with them in the mod `name`.
pub(super) fn faults(data: &Data, name: &str) -> Diagnostics {
    let mut faults = data.help_faults(name);
    faults.extend(missing_help_sprites(data, name).unwrap_or_default());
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
    let Ok(level) = data.level_for_mod(name) else {
        return Ok(Diagnostics::default());
    };
    let Ok(scripts) = level.scripts(&level.setup) else {
        return Ok(Diagnostics::default());
    };
    let placed = |word: &str, fault: &Fault| {
        at_word(&source, word, fault.message()).maybe_help(fault.help())
    };
    let mut modes = data.mod_names();
    modes.extend(data.mechanics().names().map(Into::into));
    modes.extend(scripts.catalog().modes.iter().map(|mode| mode.name.clone()));
    let mut faults = Diagnostics::default();
    for blocker in &blockers {
        for token in blocker.tokens() {
            faults.extend(
                scripts
                    .catalog()
                    .parse_token(token)
                    .err()
                    .map(|fault| placed(token, &fault)),
            );
        }
        for mode in &blocker.modes {
            if !modes.iter().any(|known| known.eq_ignore_ascii_case(mode)) {
                let fault = at_word(&source, mode, &format!("there is no mode called `{mode}`"));
                faults.push(fault.maybe_help(suggest(mode, modes.iter().map(String::as_str))));
            }
        }
        if let Some(name) = blocker.booster() {
            let boosters = scripts.catalog().actions.iter().filter(|it| it.booster);
            let boosters: Vec<_> = boosters.map(|it| &*it.name).collect();
            if !boosters
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
            {
                let fault = at_word(
                    &source,
                    name,
                    &format!("there is no booster called `{name}`"),
                );
                faults.push(fault.maybe_help(suggest(name, boosters)));
            }
        }
        if let Some(goal) = blocker.goal(1) {
            let (mut setup, kind) = (level.setup.clone(), goal.kind.clone());
            setup.goals = vec![goal];
            for fault in level.scripts(&setup).err().into_iter().flatten() {
                faults.push(at_word(&source, &kind, &fault.message).maybe_help(fault.help));
            }
        }
    }
    Ok(faults)
}

/// An error for each sprite that the mod's help names, and that is not there where it is shown.
fn missing_help_sprites(data: &Data, name: &str) -> Option<Diagnostics> {
    let source = data.mod_file(name, HELP)?.text().ok()?;
    let in_mod = data
        .assets(DEFAULT_THEME, Some(&data.level_for_mod(name).ok()?))
        .sprites;
    let everywhere = data.assets(DEFAULT_THEME, None).sprites;
    let mut faults = Diagnostics::default();
    for (sprite, always) in data.help_sprites(name) {
        let fault = |why: &str| {
            at_word(
                &source,
                &sprite,
                &format!("there is no art called `{sprite}`{why}"),
            )
        };
        if !in_mod.contains_key(&sprite) {
            faults.push(fault("").maybe_help(suggest(&sprite, in_mod.keys().map(String::as_str))));
        } else if always && !everywhere.contains_key(&sprite) {
            let help = "remove `always`, or move the sprite to assets/art/";
            faults.push(fault(" outside this mod's levels").with_help(help));
        }
    }
    Some(faults)
}

/// An error at the first place where `word` stands in quotes.
fn at_word(source: &Source, word: &str, message: &str) -> Diagnostic {
    let quoted = ['"', '\''].map(|mark| source.text().find(&format!("{mark}{word}{mark}")));
    let start = quoted.into_iter().flatten().min().unwrap_or(0);
    source.error(start..start, message)
}
