//! The mods, packs and themes that a data folder adds to the program.

use gridfall_content::{Data, LevelId};

use crate::{Kind, Receipt};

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
