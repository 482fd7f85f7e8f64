//! Choosing the files that an exported game takes along.

use std::collections::BTreeSet;

use gridfall_content::{
    Data, Diagnostic, Diagnostics, File, Level, Pack, Picture, Standalone, stock_files, title,
};

use crate::listing::Files;
use crate::own::{own_part, pictures_and_sounds};
use crate::{Kind, folder};

/// What applies to every level.
const SHARED_ASSETS: [&str; 4] = [
    "assets/achievements.rhai",
    "assets/art",
    "assets/lang",
    "assets/sounds",
];

/// A game that is ready to be written.
pub struct Export {
    /// Its manifest.
    pub game: Standalone,
    /// Its packs, as the author has them.
    pub packs: Vec<Pack>,
    pub(super) files: Files,
}

impl Export {
    /// The packs that are called `name` or one of `others`, or lie in a folder or mod that is,
    /// with the theme called `name`, any that they ask for, and all that their levels need.
    pub fn gather(data: &Data, name: &str, others: &[&str]) -> Result<Self, Diagnostics> {
        let (mut packs, mut files) = (Vec::<Pack>::new(), Files::new());
        for name in [name].iter().chain(others) {
            let new = packs_called(data, name)?;
            let top = top_folder(&new[0]).to_owned();
            if !packs.contains(&new[0]) {
                packs.extend(new);
                files.extend(whole_part(data, Kind::Mod, &top)?);
                files.extend(whole_part(data, Kind::Pack, &top)?);
            }
        }
        let (id, levels) = (top_folder(&packs[0]).to_owned(), load(data, &packs)?);
        let mut mods = Vec::new();
        for owner in levels.iter().flat_map(Level::mods) {
            if !mods.contains(&owner.name) {
                mods.push(owner.name.clone());
            }
        }
        // Its own mod has the last word on how the menus look.
        mods.sort_by_key(|name| name.eq_ignore_ascii_case(&id));
        for name in &mods {
            let own = own_files(data, Kind::Mod, name)?.into_iter();
            files.extend(own.filter(|(key, _)| key.split('/').nth(2) != Some("levels")));
        }
        files.retain(|key, _| {
            !(key.starts_with("scripts/") && key.split('/').nth(2) == Some("tests"))
        });
        for file in levels.iter().flat_map(pictures_and_sounds) {
            if let Some(path) = file.path() {
                let key = data.key_of(path).ok_or_else(|| is_outside(&file))?;
                files.insert(key, file.bytes()?);
            }
        }
        let journeys = data.journeys();
        let ours = journeys.iter().filter(|(pack, _)| packs.contains(pack));
        let asked = ours.filter_map(|(_, journey)| journey.theme.as_ref());
        let wanted: Vec<_> = asked.map(|it| &it.name).chain([&id]).collect();
        let mut themes = data.themes();
        themes.retain(|theme| wanted.iter().any(|it| it.eq_ignore_ascii_case(theme)));
        files.extend(changed_assets(data, &themes)?);
        let theme = themes.pop().filter(|_| themes.is_empty());

        let main = packs.iter().find(|pack| pack.id == id);
        let mut in_use = levels.iter().flat_map(Level::mods);
        let owner = in_use.find(|it| it.name.eq_ignore_ascii_case(&id));
        let tagline =
            (main.and_then(|pack| pack.description.clone())).or_else(|| owner?.description.clone());
        let game = Standalone {
            title: main.map_or_else(|| title(&id), |pack| pack.name.clone()),
            tagline: tagline.unwrap_or_default(),
            id,
            theme,
            mods,
            ..Standalone::default()
        };
        Ok(Self { game, packs, files })
    }

    /// What `gridfall check` must be given to check all of it.
    pub fn subjects(&self) -> Vec<String> {
        let theme = (self.game.theme.iter()).filter_map(|name| Kind::Theme.folder(name));
        let packs = self.packs.iter().map(|pack| format!("levels/{}", pack.id));
        packs.chain(theme).collect()
    }

    /// The picture that its author calls `name`: in its mod's art, its pack's folder, its theme, or
    /// `assets/art`.
    pub fn picture(&self, name: &str) -> Result<Option<Picture>, Diagnostic> {
        let id = &self.game.id;
        let folders = [
            format!("scripts/{id}/art"),
            format!("scripts/{id}/levels"),
            format!("levels/{id}"),
            format!("assets/themes/{id}"),
            "assets/art".into(),
        ];
        let find = |folder: &String| {
            let wanted = format!("{folder}/{name}");
            self.files
                .iter()
                .find(|(key, _)| is_picture_called(key, &wanted))
        };
        let decode = |(key, bytes): (&String, _)| {
            Picture::decode_mask(&File::from_bytes(key, std::sync::Arc::clone(bytes)))
        };
        folders.iter().find_map(find).map(decode).transpose()
    }

    /// Makes `png` the picture on the title screen.
    pub fn set_logo(&mut self, png: Vec<u8>) {
        (self.files).retain(|key, _| !is_picture_called(key, "assets/art/logo"));
        self.add("assets/art/logo.png", png);
    }
}

fn is_picture_called(key: &str, wanted: &str) -> bool {
    key.rsplit_once('.').is_some_and(|(stem, ending)| {
        stem.eq_ignore_ascii_case(wanted)
            && (Picture::EXTENSIONS.iter()).any(|known| ending.eq_ignore_ascii_case(known))
    })
}

fn top_folder(pack: &Pack) -> &str {
    pack.id.split('/').next().unwrap_or_default()
}

/// There is at least one.
fn packs_called(data: &Data, name: &str) -> Result<Vec<Pack>, Diagnostic> {
    let mut all = data.packs();
    all.retain(|pack| !pack.id.is_empty());
    let is_it = |other: &str| other.to_lowercase() == name.to_lowercase();
    let (found, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| is_it(top_folder(it)));
    if !found.is_empty() {
        return Ok(found);
    }
    if data
        .mod_names()
        .iter()
        .chain(&data.themes())
        .any(|it| is_it(it))
    {
        let fault = Diagnostic::error(format!("`{name}` has no levels to make a game of"));
        return Err(fault.with_help(format!("start one: gridfall new level {name}/first")));
    }
    let names: BTreeSet<_> = rest.iter().map(top_folder).collect();
    let help = gridfall_content::closest(name, names).map_or_else(
        || "name a folder under levels/ or scripts/; `--data` chooses the data folder".into(),
        |near| format!("did you mean `{near}`?"),
    );
    Err(Diagnostic::error(format!("there is no pack or mod called `{name}`")).with_help(help))
}

fn load(data: &Data, packs: &[Pack]) -> Result<Vec<Level>, Diagnostics> {
    let mut faults = Diagnostics::default();
    let entries = packs.iter().flat_map(|pack| &pack.levels);
    let levels = entries.filter_map(|it| data.level(&it.id).map_err(|all| faults.extend(all)).ok());
    let levels = levels.collect();
    if faults.is_empty() {
        Ok(levels)
    } else {
        Err(faults)
    }
}

/// The user's files of the part called `name`, however its folder is spelt.
fn own_files(data: &Data, kind: Kind, name: &str) -> Result<Files, Diagnostic> {
    let mut files = Files::new();
    for own in data.own_names(&kind.folder("").unwrap_or_default()) {
        let plain = gridfall_content::name_without_download_marks(&own).to_lowercase();
        let is_renamed = kind == Kind::Mod && plain == name;
        if is_renamed || own.to_lowercase() == name.to_lowercase() {
            files.extend(own_part(data, kind, &own)?.files);
        }
    }
    Ok(files)
}

/// Those, over the stock files of that part. An exported game has no other stock levels.
fn whole_part(data: &Data, kind: Kind, name: &str) -> Result<Files, Diagnostic> {
    let prefix = kind.folder(name).unwrap_or_default() + "/";
    let is_in_use = |key: &str| data.file(key).is_some_and(|file| file.path().is_none());
    let stock = stock_files().filter(|(key, _)| key.starts_with(&prefix) && is_in_use(key));
    let mut files: Files = stock.map(|(key, it)| (key.into(), it.into())).collect();
    files.extend(own_files(data, kind, name)?);
    Ok(files)
}

/// What the user has changed or added among the shared assets, the stock themes and `own_themes`.
fn changed_assets(data: &Data, own_themes: &[String]) -> Result<Files, Diagnostic> {
    let themes = Data::stock().themes();
    let themes = themes.iter().chain(own_themes);
    let themes = themes.filter_map(|name| Kind::Theme.folder(name));
    let mut files = Files::new();
    for key in themes.chain(SHARED_ASSETS.map(String::from)) {
        let path = data.dir().map(|dir| gridfall_content::join_path(dir, &key));
        if let Some(path) = path.filter(|path| path.exists()) {
            files.extend(folder::read(&path, &key)?);
        }
    }
    for (key, stock) in stock_files() {
        if files.get(key).is_some_and(|own| **own == *stock) {
            files.remove(key);
        }
    }
    Ok(files)
}

fn is_outside(file: &File) -> Diagnostic {
    Diagnostic::error("a level uses this file, which is outside the data folder")
        .in_file(file.name())
        .with_help("put it beside the level")
}
