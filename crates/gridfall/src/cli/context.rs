//! What every command starts from: the data, the mechanics, and levels by name.

use std::path::{Path, PathBuf};

use gridfall_content::{Data, Diagnostic, Diagnostics, Level, LevelId, is_level_name, read_folder};
use gridfall_core::Mechanics;

use super::{CommandResult, Failure};

/// The files and mechanics that a command works with.
pub(crate) struct Context {
    pub(crate) data: Data,
}

impl Context {
    pub(crate) fn new(dir: Option<PathBuf>, mechanics: Mechanics) -> Self {
        let data = dir
            .or_else(Data::default_dir)
            .map_or_else(Data::stock, Data::open);
        Self {
            data: data.with_mechanics(mechanics),
        }
    }

    /// Loads a LEVEL argument: a level file, a picture, or a name such as `classic/01-first-light`.
    pub(crate) fn level(&self, argument: &Path) -> CommandResult<Level> {
        let id = self.data.find_level(argument)?;
        Ok(self.load(&id, argument.display().to_string())?)
    }

    /// Loads LEVEL arguments, where a folder or a pack's name stands for all of its levels.
    /// Fails with the faults of all of them.
    pub(crate) fn levels(&self, arguments: &[PathBuf]) -> CommandResult<Vec<Level>> {
        let (mut levels, mut faults) = (Vec::new(), Diagnostics::default());
        for argument in arguments {
            match self.expand(argument) {
                Err(missing) => faults.extend(missing),
                Ok(found) => {
                    for (id, label) in found {
                        match self.load(&id, label) {
                            Ok(level) => levels.push(level),
                            Err(broken) => faults.extend(broken),
                        }
                    }
                }
            }
        }
        if faults.is_empty() {
            Ok(levels)
        } else {
            Err(Failure::Faults(faults))
        }
    }

    /// The levels that an argument stands for, each with the name to report it by.
    pub(crate) fn expand(&self, argument: &Path) -> Result<Vec<(LevelId, String)>, Diagnostics> {
        let labelled = |path: &Path| Ok((self.data.find_level(path)?, path.display().to_string()));
        if argument.is_dir() {
            let mut files = Vec::new();
            level_files(argument, gridfall_content::limits::FOLDER_DEPTH, &mut files)?;
            if files.is_empty() {
                let fault = Diagnostic::error("there are no levels in this folder");
                return Err(fault.in_file(argument.display()).into());
            }
            return files.iter().map(|path| labelled(path)).collect();
        }
        if !argument.exists() && !self.data.means_own_level(argument) {
            let typed = argument.to_string_lossy();
            let name = typed.trim_start_matches("levels/").trim_end_matches('/');
            if let Some(pack) = self
                .data
                .packs()
                .into_iter()
                .find(|pack| pack.id.eq_ignore_ascii_case(name))
            {
                return Ok(pack
                    .levels
                    .into_iter()
                    .map(|level| (level.id.clone(), level.id.to_string()))
                    .collect());
            }
        }
        Ok(vec![labelled(argument)?])
    }

    fn load(&self, id: &LevelId, label: String) -> Result<Level, Diagnostics> {
        let mut level = self.data.level(id)?;
        level.label = label;
        super::report(&level.warnings);
        Ok(level)
    }
}

fn level_files(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), Diagnostic> {
    // A mod or a data folder keeps its levels apart from its other TOML files.
    if folder.join("levels").is_dir() && depth > 0 {
        return level_files(&folder.join("levels"), depth - 1, found);
    }
    if folder.join("mod.toml").exists() {
        return Ok(());
    }
    for path in read_folder(folder)? {
        if path.is_dir() && depth > 0 {
            level_files(&path, depth - 1, found)?;
        } else if is_level_name(&path.file_name().unwrap_or_default().to_string_lossy()) {
            found.push(path);
        }
    }
    Ok(())
}
