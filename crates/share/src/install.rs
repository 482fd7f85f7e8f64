//! Putting a bundle into the data folder.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::Path;

use gridfall_content::{
    Data, Diagnostic, Diagnostics, File, LevelId, is_level_name, join_path, stock_files,
};

use crate::moves::{Change, apply};
use crate::receipt::{hash, hash_on_disk};
use crate::{Bundle, Kind, Part, Receipt, folder, own};

/// Finds the faults of the mods, packs, themes and levels with the given keys.
pub type Check = fn(&Data, &[String]) -> Diagnostics;

/// What an install did.
#[derive(Clone, Debug, Default)]
pub struct Installed {
    /// Whether any file changed.
    pub is_new: bool,
    /// Whether it took the place of another version.
    pub is_update: bool,
    /// The version that its mod had and the one that it has now, if they differ.
    pub versions: Option<(String, String)>,
    /// The level to try it with.
    pub first_level: Option<LevelId>,
    /// What the check found, and which of the user's edits were kept.
    pub warnings: Diagnostics,
}

/// Installs `bundle`, or a later version of what it was before, if `check` finds no error in it.
/// On an error nothing has changed.
pub fn install(
    data: &Data,
    bundle: &Bundle,
    check: impl FnOnce(&Data, &[String]) -> Diagnostics,
) -> Result<Installed, Diagnostics> {
    let dir = data.dir().ok_or_else(no_folder)?;
    let (receipts, mut plan) = (Receipt::all(dir), Plan::default());
    for part in &bundle.parts {
        plan.add(data, dir, part, &receipts)?;
    }
    if plan.faults.has_errors() {
        return Err(plan.faults);
    }
    let after = plan.outcome(data, &bundle.label);
    let subjects: Vec<_> = bundle.parts.iter().flat_map(Part::subjects).collect();
    let found = check(&after, &subjects).into_iter();
    plan.faults
        .extend(found.map(|fault| for_installer(fault, bundle)));
    if plan.faults.has_errors() {
        return Err(plan.faults);
    }
    let was_there =
        |part: &&Part| (receipts.iter()).any(|it| it.kind == part.kind && it.is_called(&part.name));
    let earlier: Vec<_> = bundle.parts.iter().filter(was_there).collect();
    let mut mods = earlier.iter().filter(|part| part.kind == Kind::Mod);
    let versions = mods.find_map(|part| {
        let version = |data: &Data| data.mods(&[&part.name]).ok()?.pop()?.version;
        version(data).zip(version(&after)).filter(|(a, b)| a != b)
    });
    apply(dir, &plan.changes)?;
    Ok(Installed {
        is_update: !plan.changes.is_empty() && !earlier.is_empty(),
        versions,
        is_new: !plan.changes.is_empty(),
        first_level: own::levels(&after, bundle)
            .first()
            .map(|level| level.id.clone()),
        warnings: plan.faults,
    })
}

pub(crate) fn no_folder() -> Diagnostic {
    Diagnostic::error("there is no data folder").with_help("name one with --data")
}

/// A fault of the check, as it matters to someone who did not write the files.
fn for_installer(fault: Diagnostic, bundle: &Bundle) -> Diagnostic {
    let is_in_other_level = |file: &String| !file.starts_with(&bundle.label) && is_level_name(file);
    match fault.message.strip_prefix("unknown mod ") {
        _ if fault.file.as_ref().is_some_and(is_in_other_level) => fault.warning(),
        Some(name) => Diagnostic {
            message: format!("this needs the mod {name}, which is not installed"),
            help: Some("install that first".into()),
            ..fault
        },
        None => fault,
    }
}

#[derive(Default)]
struct Plan {
    changes: Vec<Change>,
    faults: Diagnostics,
}

impl Plan {
    fn add(
        &mut self,
        data: &Data,
        dir: &Path,
        part: &Part,
        receipts: &[Receipt],
    ) -> Result<(), Diagnostic> {
        let is_earlier = |it: &&Receipt| it.kind == part.kind && it.is_called(&part.name);
        let earlier = receipts.iter().find(is_earlier);
        if earlier.is_none() && has_own(data, part) && !is_only_borrowed(dir, part, receipts) {
            let is_same = |(key, bytes)| hash_on_disk(&join_path(dir, key)) == Some(hash(bytes));
            if !part.files.iter().all(is_same) {
                let message = format!(
                    "you have a {} of your own called `{}`",
                    part.kind, part.name
                );
                let help = "rename yours, or move it out of the data folder, and install again";
                self.faults.push(Diagnostic::error(message).with_help(help));
            }
            return Ok(());
        }
        let came_as = |key: &str| earlier.and_then(|it| it.files.get(key));
        let is_shared = |key: &str| {
            receipts
                .iter()
                .any(|it| !is_earlier(&it) && it.files.contains_key(key))
        };
        let other_owner = |key: &str| {
            let mut others = receipts.iter().filter(|it| !it.is_called(&part.name));
            others.find(|it| it.files.contains_key(key))
        };
        let used = LazyCell::new(|| own::used_by_others(data, &part.name));
        let is_used = |key: &str| is_shared(key) || !is_in_home(key, part) && used.contains(key);
        let (mut receipt, first) = (Receipt::new(part.kind, &part.name), self.changes.len());
        for (key, came) in earlier.iter().flat_map(|it| &it.files) {
            if !part.files.contains_key(key) && !is_used(key) {
                match hash_on_disk(&join_path(dir, key)) {
                    Some(now) if now != *came => self.note_kept(&join_path(dir, key)),
                    _ => self.changes.push(Change::Remove(key.clone())),
                }
            }
        }
        // On many disks, a file whose name changes only in letter case is the one being removed.
        let mut leaving = BTreeMap::new();
        for change in &self.changes[first..] {
            if let Change::Remove(key) = change {
                leaving.insert(key.to_lowercase(), came_as(key));
            }
        }
        for (key, bytes) in &part.files {
            let (path, new) = (join_path(dir, key), hash(bytes));
            let left_as = leaving.get(&key.to_lowercase()).copied().flatten();
            match hash_on_disk(&path).filter(|now| left_as != Some(now)) {
                // The user had this file before, and keeps it after an uninstall.
                Some(now)
                    if now == new
                        && came_as(key).is_none()
                        && !is_shared(key)
                        && !is_in_home(key, part) =>
                {
                    continue;
                }
                Some(now) if now == new => {}
                Some(_) if came_as(key) == Some(&new) => self.note_kept(&path),
                Some(now) => {
                    let is_as_it_came = came_as(key) == Some(&now);
                    match other_owner(key) {
                        Some(other) if !(is_as_it_came && is_in_home(key, part)) => {
                            self.faults.push(belongs_to(other, &path));
                        }
                        _ if !is_as_it_came => {
                            self.faults.push(in_the_way(&path, came_as(key).is_some()));
                        }
                        other => {
                            let is_lent =
                                other.is_some() || !is_in_home(key, part) && used.contains(key);
                            self.faults.extend(is_lent.then(|| changes_for_all(&path)));
                            self.changes.push(Change::Write(key.clone(), bytes.clone()));
                        }
                    }
                }
                None => self.changes.push(Change::Write(key.clone(), bytes.clone())),
            }
            if !is_in_home(key, part) && hides_stock_file(key, bytes) {
                let message = format!("{part} replaces the built-in `{key}`");
                self.faults.push(Diagnostic::error(message).warning());
            }
            receipt.files.insert(key.clone(), new);
        }
        if earlier != Some(&receipt) && !receipt.files.is_empty() {
            // In this order, an install that was cut off by a crash can simply be run again.
            let place = if earlier.is_some() {
                self.changes.len()
            } else {
                first
            };
            self.changes
                .insert(place, Change::Write(receipt.key(), receipt.to_bytes()?));
        }
        if is_built_in(part) {
            let message = format!("{part} changes the one of that name that is built in");
            self.faults.push(Diagnostic::error(message).warning());
        }
        Ok(())
    }

    fn note_kept(&mut self, path: &Path) {
        let note = Diagnostic::error("you have changed this file, and it stays as you left it");
        self.faults.push(note.in_file(path.display()).warning());
    }

    /// The data as it will be. Messages name the new files as parts of `label`.
    fn outcome(&self, data: &Data, label: &str) -> Data {
        let change = |change: &Change| match change {
            Change::Write(key, bytes) => {
                let file = File::from_bytes(&format!("{label}/{key}"), bytes.clone());
                (key.clone(), Some(file))
            }
            Change::Remove(key) | Change::Move(key, _) => (key.clone(), None),
        };
        data.with_files(self.changes.iter().map(change))
    }
}

fn belongs_to(other: &Receipt, path: &Path) -> Diagnostic {
    let name = &other.name;
    Diagnostic::error(format!(
        "`{name}` uses this file, and installing would replace it with another"
    ))
    .in_file(path.display())
    .with_help(format!(
        "uninstall `{name}` first, or ask an author to rename the file"
    ))
}

fn changes_for_all(path: &Path) -> Diagnostic {
    let fault = Diagnostic::error("the new version changes this file, which other levels use too");
    fault.in_file(path.display()).warning()
}

fn in_the_way(path: &Path, is_edited: bool) -> Diagnostic {
    let message = match is_edited {
        true => "you have changed this file, and the new version changes it too",
        false => "installing would replace this file with another of its name",
    };
    let help = "move it out of the data folder, and install again";
    Diagnostic::error(message)
        .in_file(path.display())
        .with_help(help)
}

fn is_in_home(key: &str, part: &Part) -> bool {
    let homes = part.kind.homes(&part.name);
    homes.iter().any(|home| Path::new(key).starts_with(home))
}

/// Whether the data folder has something of the kind and name of `part`.
fn has_own(data: &Data, part: &Part) -> bool {
    let names = part.kind.folder("").map(|folder| data.own_names(&folder));
    let mut names = names.into_iter().flatten();
    names.any(|name| name.to_lowercase() == part.name.to_lowercase())
}

/// Whether all in the folder of `part` came with others, whose levels borrow it.
fn is_only_borrowed(dir: &Path, part: &Part, receipts: &[Receipt]) -> bool {
    let Some(home) = part.kind.folder(&part.name) else {
        return false;
    };
    let files = folder::list(&join_path(dir, &home), &home).unwrap_or_default();
    let came = |key: &str| receipts.iter().any(|it| it.files.contains_key(key));
    !files.is_empty() && files.iter().all(|(key, ..)| came(key))
}

fn hides_stock_file(key: &str, bytes: &[u8]) -> bool {
    stock_files().any(|(other, stock)| other.eq_ignore_ascii_case(key) && stock != bytes)
}

fn is_built_in(part: &Part) -> bool {
    let (stock, name) = (Data::stock(), part.name.to_lowercase());
    match part.kind {
        Kind::Mod => stock.mod_names().contains(&name),
        Kind::Pack => stock.packs().iter().any(|pack| pack.id == name),
        Kind::Theme => stock.themes().contains(&name),
        Kind::Files => false,
    }
}
