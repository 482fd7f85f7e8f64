//! Making a bundle of the user's own work.

use std::collections::BTreeSet;

use gridfall_content::{Data, Diagnostic, File, Level, closest, join_path};

use crate::named::{added_assets, is_named, text_of};
use crate::{Bundle, Kind, Part, folder};

impl Bundle {
    /// The mod, the pack and the theme that the user has under `name`, with any theme, pictures and
    /// sounds that their levels and scripts take from elsewhere in the data folder.
    pub fn of_own(data: &Data, name: &str) -> Result<Self, Diagnostic> {
        let mut parts = Vec::new();
        for kind in Kind::WITH_FOLDERS {
            let names = data.own_names(&kind.folder("").unwrap_or_default());
            if let Some(name) = names
                .iter()
                .find(|own| own.to_lowercase() == name.to_lowercase())
            {
                parts.push(own_part(data, kind, name)?);
            }
        }
        if parts.is_empty() {
            return Err(unknown(data, name));
        }
        for theme in themes_asked_for(data, name) {
            parts.push(own_part(data, Kind::Theme, &theme)?);
        }
        let mut bundle = Self::of(name, parts)?;
        for file in levels(data, &bundle).iter().flat_map(pictures_and_sounds) {
            // What is in another mod comes with that mod.
            let key = file.path().and_then(|path| data.key_of(path));
            let key = key.filter(|key| !key.starts_with("scripts/"));
            if let Some(key) = key.filter(|key| !bundle.has(key)) {
                bundle.parts[0].files.insert(key, file.bytes()?);
            }
        }
        let playable = bundle.parts.iter().filter(|it| it.kind != Kind::Theme);
        let text = text_of(playable.flat_map(Part::files));
        for (key, (name, file)) in added_assets(data) {
            if is_named(&name, &text) && !bundle.has(&key) {
                bundle.parts[0].files.insert(key, file.bytes()?);
            }
        }
        Ok(bundle)
    }

    /// `data` without the added art and sounds that neither this nor a mod that it needs takes
    /// along, if there are any.
    pub fn without_the_rest(&self, data: &Data) -> Option<Data> {
        let mut rest = added_assets(data);
        rest.retain(|key, _| !self.has(key));
        for name in needed_mods(data, self) {
            if let Ok(needed) = Self::of_own(data, &name) {
                rest.retain(|key, _| !needed.has(key));
            }
        }
        (!rest.is_empty()).then(|| data.with_files(rest.into_keys().map(|key| (key, None))))
    }
}

/// The keys of all that the mods, packs and lone levels use, apart from those called `name`.
pub(crate) fn used_by_others(data: &Data, name: &str) -> BTreeSet<String> {
    let is_other = |other: &str| other.to_lowercase() != name.to_lowercase();
    let mut others = data.own_names("scripts/");
    // A folder without levels holds only what was borrowed from it.
    let packs = data.packs();
    let has_levels = |name: &String| {
        let mut tops = packs.iter().filter_map(|pack| pack.id.split('/').next());
        tops.any(|top| top.eq_ignore_ascii_case(name))
    };
    others.extend(data.own_names("levels/").into_iter().filter(has_levels));
    let mut keys = BTreeSet::new();
    for other in others.iter().filter(|it| is_other(it)) {
        let parts = Bundle::of_own(data, other).map(|it| it.parts);
        let files = parts.into_iter().flatten().map(|part| part.files);
        keys.extend(files.flat_map(|files| files.into_keys()));
    }
    let lone = packs.into_iter().filter(|pack| pack.id.is_empty());
    let lone = lone.flat_map(|pack| pack.levels);
    let lone = lone.filter(|entry| is_other(&entry.id.to_string()));
    for level in lone.filter_map(|entry| data.level(&entry.id).ok()) {
        keys.extend(pictures_and_sounds(&level).filter_map(|file| data.key_of(file.path()?)));
    }
    keys
}

/// The user's own themes of other names that the packs under `name` ask for.
fn themes_asked_for(data: &Data, name: &str) -> BTreeSet<String> {
    let (name, mut asked) = (name.to_lowercase(), BTreeSet::new());
    for (pack, journey) in data.journeys() {
        if pack.id.to_lowercase().split('/').next() == Some(name.as_str()) {
            asked.extend(journey.theme.as_ref().map(|it| it.name.to_lowercase()));
        }
    }
    let stock = Data::stock().themes();
    let mut themes = data.own_names("assets/themes/");
    themes.retain(|theme| {
        let theme = theme.to_lowercase();
        theme != name && asked.contains(&theme) && !stock.contains(&theme)
    });
    themes
}

/// The files that `level` names.
pub(crate) fn pictures_and_sounds(level: &Level) -> impl Iterator<Item = File> + use<> {
    let picture = level.picture.clone().into_iter();
    (picture.flat_map(|it| [Some(it.image), it.move_sound, it.tile_mask])).flatten()
}

pub(crate) fn own_part(data: &Data, kind: Kind, name: &str) -> Result<Part, Diagnostic> {
    let mut part = Part {
        kind,
        name: name.into(),
        files: Default::default(),
    };
    for key in kind.homes(name) {
        if let Some(path) = data
            .dir()
            .map(|dir| join_path(dir, &key))
            .filter(|it| it.exists())
        {
            part.files.extend(folder::read(&path, &key)?);
        }
    }
    Ok(part)
}

fn unknown(data: &Data, name: &str) -> Diagnostic {
    let folders = Kind::WITH_FOLDERS.map(|kind| kind.folder("").unwrap_or_default());
    let names: Vec<_> = folders.iter().flat_map(|it| data.own_names(it)).collect();
    let help = match closest(name, names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "those that are built in need no packing; `--data` chooses the folder".into(),
    };
    let message = format!("the data folder has no mod, pack or theme called `{name}`");
    Diagnostic::error(message).with_help(help)
}

/// The levels that `bundle` brings, as `data` has them.
pub(crate) fn levels(data: &Data, bundle: &Bundle) -> Vec<Level> {
    let is_brought = |id: &str| {
        let brings = |part: &Part| match part.kind {
            Kind::Files => part.files.contains_key(&format!("levels/{id}.toml")),
            Kind::Theme => false,
            _ => id
                .split('/')
                .next()
                .is_some_and(|pack| pack.eq_ignore_ascii_case(&part.name)),
        };
        bundle.parts.iter().any(brings)
    };
    let entries = data.packs().into_iter().flat_map(|pack| pack.levels);
    let entries = entries.filter(|entry| is_brought(&entry.id.to_string()));
    entries
        .filter_map(|entry| data.level(&entry.id).ok())
        .collect()
}

/// The mods that `bundle` needs, and that neither it nor the program has.
pub fn needed_mods(data: &Data, bundle: &Bundle) -> BTreeSet<String> {
    let own = bundle.parts.iter().filter(|part| part.kind == Kind::Mod);
    let own: Vec<_> = own.map(|part| part.name.to_lowercase()).collect();
    let mut mods = data.mods(&own).unwrap_or_default();
    mods.extend(
        levels(data, bundle)
            .iter()
            .flat_map(|level| level.mods().to_vec()),
    );
    let stock = Data::stock().mod_names();
    let names = mods.into_iter().map(|it| it.name);
    names
        .filter(|name| !own.contains(name) && !stock.contains(name))
        .collect()
}
