//! Taking out what an install put in.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridfall_content::{Data, Diagnostic, File, closest, join_path};

use crate::install::no_folder;
use crate::moves::{Change, apply};
use crate::receipt::hash_on_disk;
use crate::{Kind, Receipt, folder, own};

/// Where a mod that the user has changed is moved to, in the data folder.
const KEPT: &str = "uninstalled";

/// What an uninstall did.
#[derive(Clone, Debug, Default)]
pub struct Uninstalled {
    /// What there was under the name.
    pub kinds: Vec<Kind>,
    /// Where it all is now, if the user had changed or added anything.
    pub kept_in: Option<PathBuf>,
    /// The other mods, packs and lone levels that needed it.
    pub dependents: BTreeSet<String>,
}

/// Removes all that was installed as `name`. If the user has changed it, it is moved aside whole.
pub fn uninstall(data: &Data, name: &str) -> Result<Uninstalled, Diagnostic> {
    let dir = data.dir().ok_or_else(no_folder)?;
    let all = Receipt::all(dir).into_iter();
    let (named, others): (Vec<_>, Vec<_>) = all.partition(|it| it.is_called(name));
    if named.is_empty() {
        return Err(not_installed(data, name, &others));
    }
    let homes = named.iter().flat_map(|it| it.kind.homes(&it.name));
    let homes: Vec<_> = homes.filter(|home| join_path(dir, home).exists()).collect();
    let used = LazyCell::new(|| own::used_by_others(data, name));
    let is_apart = |key: &&str| {
        join_path(dir, key).exists()
            && !homes.iter().any(|home| Path::new(key).starts_with(home))
            && !others.iter().any(|other| other.files.contains_key(*key))
            && !used.contains(*key)
    };
    let apart = named.iter().flat_map(Receipt::keys).filter(is_apart);
    let keys: BTreeSet<_> = apart.map(String::from).chain(homes.clone()).collect();
    let is_changed = keys.iter().any(|key| !is_as_it_came(dir, key, &named));
    let kept = is_changed.then(|| free_key(dir, &named[0].name));
    let change = |key: String| match &kept {
        Some(kept) => Change::Move(key.clone(), format!("{kept}/{key}")),
        None => Change::Remove(key),
    };
    let receipts = named.iter().map(|it| Change::Remove(it.key()));
    let mut changes: Vec<_> = keys.into_iter().map(change).collect();
    // What another has borrowed from its folder is put back.
    let borrowed: BTreeSet<_> = others.iter().flat_map(Receipt::keys).collect();
    for key in borrowed {
        let path = join_path(dir, key);
        if homes.iter().any(|home| Path::new(key).starts_with(home)) && path.is_file() {
            changes.push(Change::Write(key.into(), File::open(&path).bytes()?));
        }
    }
    changes.extend(receipts);
    let kinds: Vec<_> = named.iter().map(|it| it.kind).collect();
    let is_only_copy =
        kinds.contains(&Kind::Mod) && !Data::stock().mod_names().contains(&name.to_lowercase());
    let dependents = is_only_copy.then(|| dependents(data, &name.to_lowercase()));
    apply(dir, &changes)?;
    Ok(Uninstalled {
        kinds,
        kept_in: kept.map(|key| join_path(dir, key)),
        dependents: dependents.unwrap_or_default(),
    })
}

/// Whether all in the file or folder `key` is as one of `receipts` has it.
fn is_as_it_came(dir: &Path, key: &str, receipts: &[Receipt]) -> bool {
    folder::hidden_work(&join_path(dir, key)).is_empty()
        && folder::list(&join_path(dir, key), key).is_ok_and(|files| {
            files.iter().all(|(key, path, _)| {
                let came = receipts.iter().find_map(|it| it.files.get(key));
                came == hash_on_disk(path).as_ref()
            })
        })
}

fn free_key(dir: &Path, name: &str) -> String {
    let numbered = (2_u32..).map(|number| format!("{KEPT}/{name}-{number}"));
    let mut keys = [format!("{KEPT}/{name}")].into_iter().chain(numbered);
    keys.find(|key| !join_path(dir, key).exists())
        .unwrap_or_default()
}

fn dependents(data: &Data, name: &str) -> BTreeSet<String> {
    let has_it = |mods: &[gridfall_content::Mod]| mods.iter().any(|it| it.name == name);
    let mods = data.own_names("scripts/").into_iter();
    let mods = mods.filter(|other| data.mods(&[other]).is_ok_and(|mods| has_it(&mods)));
    let own_packs = data.own_names("levels/");
    let mut packs = Vec::new();
    for pack in data.packs() {
        let levels = pack.levels.iter();
        let mut needing = levels.filter(|it| data.level(&it.id).is_ok_and(|it| has_it(it.mods())));
        if pack.id.is_empty() {
            packs.extend(needing.map(|entry| entry.id.to_string()));
        } else if own_packs.contains(&pack.id) && needing.next().is_some() {
            packs.push(pack.id.clone());
        }
    }
    mods.chain(packs)
        .filter(|other| other.to_lowercase() != name)
        .collect()
}

fn not_installed(data: &Data, name: &str, receipts: &[Receipt]) -> Diagnostic {
    let homes = Kind::WITH_FOLDERS.iter().flat_map(|kind| kind.homes(name));
    let mut paths = homes.filter_map(|home| Some(join_path(data.dir()?, home)));
    let names: Vec<_> = receipts.iter().map(|it| it.name.as_str()).collect();
    let help = match (
        paths.find(|path| !name.is_empty() && path.exists()),
        closest(name, names.clone()),
    ) {
        (Some(own), _) => Some(format!(
            "{} is your own, so only you can remove it",
            own.display()
        )),
        (_, Some(near)) => Some(format!("did you mean `{near}`?")),
        _ => (!names.is_empty()).then(|| format!("these are: {}", names.join(", "))),
    };
    Diagnostic::error(format!("nothing called `{name}` was installed")).maybe_help(help)
}
