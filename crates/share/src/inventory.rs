//! The mods, packs and themes that a data folder adds to the program.

use gridfall_content::{Data, LevelId, join_path};

use crate::{Kind, Receipt, folder};

/// One of them, installed or the user's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Whether it came by an install, so that it can be uninstalled.
    pub is_installed: bool,
    /// Who made it.
    pub author: Option<String>,
    /// Its version.
    pub version: Option<String>,
    /// What it says of itself.
    pub description: Option<String>,
    /// The level to try it with.
    pub first_level: Option<LevelId>,
    /// What a check must be given to check all of it.
    pub subjects: Vec<String>,
}

/// All that `data` adds, by kind and name.
pub fn inventory(data: &Data) -> Vec<Entry> {
    let (receipts, packs) = (
        data.dir().map(Receipt::all).unwrap_or_default(),
        data.packs(),
    );
    let own = Kind::WITH_FOLDERS.into_iter().flat_map(|kind| {
        let names = data.own_names(&kind.folder("").unwrap_or_default());
        names.into_iter().map(move |name| (kind, name))
    });
    let own = own.filter(|(kind, name)| {
        let is_its = |it: &Receipt| it.kind == *kind && it.is_called(name);
        receipts.iter().any(is_its) || !is_stock_copy(data, *kind, name)
    });
    let loose = receipts.iter().filter(|it| it.kind == Kind::Files);
    let entry = |(kind, name): (Kind, String)| {
        let is_its = |id: &str| {
            id.split('/')
                .next()
                .is_some_and(|it| it.eq_ignore_ascii_case(&name))
        };
        let packs: Vec<_> = packs
            .iter()
            .filter(|pack| kind != Kind::Theme && is_its(&pack.id))
            .collect();
        let mods = (kind == Kind::Mod)
            .then(|| data.mods(&[&name]).ok())
            .flatten();
        let its_mod = mods.and_then(|mut mods| mods.pop());
        let lone = format!("levels/{name}.toml");
        let lone = Some(lone).filter(|key| kind == Kind::Files && data.file(key).is_some());
        let of_pack = packs.first().and_then(|pack| pack.description.clone());
        Entry {
            is_installed: receipts
                .iter()
                .any(|it| it.kind == kind && it.is_called(&name)),
            author: its_mod.as_ref().and_then(|it| it.author.clone()),
            version: its_mod.as_ref().and_then(|it| it.version.clone()),
            description: its_mod.and_then(|it| it.description).or(of_pack),
            first_level: match lone {
                Some(_) => Some(LevelId::Named(name.clone())),
                None => packs.first().map(|pack| pack.levels[0].id.clone()),
            },
            subjects: match kind {
                Kind::Pack => packs
                    .iter()
                    .map(|pack| format!("levels/{}", pack.id))
                    .collect(),
                _ => kind.folder(&name).into_iter().chain(lone).collect(),
            },
            kind,
            name,
        }
    };
    own.chain(loose.map(|it| (it.kind, it.name.clone())))
        .map(entry)
        .collect()
}

/// Whether it is an unchanged copy of what is built in, such as the packages hold for editing.
fn is_stock_copy(data: &Data, kind: Kind, name: &str) -> bool {
    let (Some(dir), Some(home)) = (data.dir(), kind.folder(name)) else {
        return false;
    };
    let files = folder::list(&join_path(dir, &home), &home).unwrap_or_default();
    let stock = Data::stock();
    !files.is_empty()
        && files
            .iter()
            .all(|(key, ..)| data.file(key) == stock.file(key))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_copy_of_a_stock_mod_is_listed_only_once_it_is_changed() {
        let (dir, key) = (tempfile::tempdir().unwrap(), "scripts/classic/main.rhai");
        fs::create_dir_all(dir.path().join("scripts/classic")).unwrap();
        let stock = Data::stock().file(key).unwrap().bytes().unwrap();
        for (bytes, count) in [(&stock[..], 0), (&b"// Mine."[..], 1)] {
            fs::write(dir.path().join(key), bytes).unwrap();
            assert_eq!(inventory(&Data::open(dir.path())).len(), count);
        }
    }
}
