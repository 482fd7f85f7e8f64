//! Packs: the folders of levels that the menus show.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::data::{is_later_mod, same_name, stem};
use crate::document::{Document, FORMAT, Item};
use crate::level::{Counts, LevelSummary, is_level_name};
use crate::mods::files_in;
use crate::text::Span;
use crate::{Data, Diagnostics, File, Journey, LevelId, Source};

pub(crate) const MANIFEST: &str = "pack.toml";

const BOOSTERS: &str = "boosters";

/// Where a pack without an `order` goes: after the stock ones.
const DEFAULT_ORDER: i64 = 1000;

/// A folder of levels.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    /// The folder under `levels/`, or the name of the mod that brings it. Levels that lie
    /// loose in `levels/` have the empty id.
    pub id: String,
    /// The name to show.
    pub name: String,
    /// A line about it.
    pub description: Option<String>,
    /// Lower comes first.
    pub order: i64,
    /// First those that its `pack.toml` lists, and then the others in [`natural_order`].
    pub levels: Vec<LevelEntry>,
    /// What is wrong with its `pack.toml`. The pack is listed all the same.
    pub faults: Diagnostics,
}

/// A level as a menu lists it. It has not been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelEntry {
    /// What [`Data::level`] loads it by.
    pub id: LevelId,
    /// The name to show.
    pub name: String,
    /// Its `mode`.
    pub mode: String,
}

/// A level of a pack, with the names that `pack.toml` may call it by.
struct PackLevel<'a> {
    file_name: &'a str,
    id: Option<String>,
    entry: LevelEntry,
    is_hard: bool,
    is_stock: bool,
}

impl Data {
    /// Every pack that has a level, in menu order.
    pub fn packs(&self) -> Vec<Pack> {
        self.journeys().into_iter().map(|(pack, _)| pack).collect()
    }

    /// Like [`packs`](Self::packs), each with the way through it.
    #[doc(hidden)]
    pub fn journeys(&self) -> Vec<(Pack, Journey)> {
        self.read_packs(None)
    }

    /// The pack with this id. No other pack's levels are read.
    pub(crate) fn journey(&self, id: &str) -> Option<(Pack, Journey)> {
        self.read_packs(Some(id)).pop()
    }

    fn read_packs(&self, only: Option<&str>) -> Vec<(Pack, Journey)> {
        let files = self.level_files();
        let mut folders: BTreeMap<&str, Vec<PackLevel>> = BTreeMap::new();
        for (path, file) in files.iter().filter(|(path, _)| is_level_name(path)) {
            let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
            if only.is_some_and(|only| only != folder) {
                continue;
            }
            let summary = LevelSummary::of(file);
            let entry = LevelEntry {
                id: LevelId::Named(stem(path).into()),
                mode: summary.mode(self.mechanics()),
                name: summary.name.unwrap_or_else(|| title(stem(file_name))),
            };
            folders.entry(folder).or_default().push(PackLevel {
                file_name,
                id: summary.id,
                entry,
                is_hard: summary.hard,
                is_stock: file.is_stock(),
            });
        }
        let pack = |(folder, levels): (&str, _)| {
            let manifest = files.get(format!("{folder}/{MANIFEST}").trim_start_matches('/'));
            Pack::new(folder, manifest, Some(levels))
        };
        let mut packs: Vec<_> = folders.into_iter().map(pack).collect();
        packs.sort_by(|(a, _), (b, _)| {
            a.order
                .cmp(&b.order)
                .then_with(|| natural_order(&a.id, &b.id))
        });
        packs
    }

    /// The files under `levels/`, with each mod's `levels/` as a folder named after the mod.
    pub(crate) fn level_files(&self) -> BTreeMap<String, File> {
        let mut all = BTreeMap::new();
        for name in self.mod_names() {
            let mut files = self.mod_files(&name).unwrap_or_default();
            if is_later_mod(&name) && self.has_unrelated_pack(&name) {
                files.retain(|_, file| !file.is_stock());
            }
            all.extend(
                files_in(&files, "levels")
                    .map(|(path, file)| (format!("{name}/{path}"), file.clone())),
            );
        }
        all.extend(self.layers("levels").map(|(path, file)| {
            let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
            let path = if same_name(name, MANIFEST) {
                format!("{folder}{MANIFEST}")
            } else {
                path.into()
            };
            (path, file.clone())
        }));
        all
    }

    /// Whether the user has a pack called `name` with a level that is not for the mod of that name.
    fn has_unrelated_pack(&self, name: &str) -> bool {
        self.layers(&format!("levels/{name}"))
            .any(|(path, file)| is_level_name(path) && !LevelSummary::of(file).names_mod(name))
    }
}

impl Pack {
    /// Without `levels`, the manifest's list of them is checked for its form alone.
    fn new(
        id: &str,
        manifest: Option<&File>,
        mut levels: Option<Vec<PackLevel>>,
    ) -> (Self, Journey) {
        if let Some(levels) = &mut levels {
            levels.sort_by(|a, b| natural_order(stem(a.file_name), stem(b.file_name)));
        }
        let name = if id.is_empty() {
            "levels"
        } else {
            id.rsplit('/').next().unwrap_or(id)
        };
        let mut pack = Self {
            id: id.into(),
            name: title(name),
            description: None,
            order: DEFAULT_ORDER,
            levels: Vec::new(),
            faults: Diagnostics::default(),
        };
        let source = manifest.and_then(|file| pack.faults.take(file.text()));
        let read = |source| pack.read_manifest(&source, levels.as_deref_mut());
        let mut journey = source.map(read).unwrap_or_default();
        for level in levels.into_iter().flatten() {
            if level.is_hard {
                journey.hard.insert(level.entry.id.clone());
            }
            if !level.is_stock && manifest.is_some_and(File::is_stock) {
                journey.added.insert(level.entry.id.clone());
            }
            pack.levels.push(level.entry);
        }
        (pack, journey)
    }

    /// What is wrong with a `pack.toml`.
    pub fn check_manifest(file: &File) -> Diagnostics {
        Self::new("", Some(file), None).0.faults
    }

    fn read_manifest(&mut self, source: &Source, levels: Option<&mut [PackLevel]>) -> Journey {
        let document = Document::parse(source);
        let (mut table, mut journey) = (document.root(), Journey::default());
        if table.version("format", FORMAT) {
            if let Some(name) = table.get("name").and_then(|item| item.text()) {
                self.name = name.into();
            }
            self.description = table
                .get("description")
                .and_then(|item| item.text())
                .map(Into::into);
            self.order = table
                .get("order")
                .and_then(read_order)
                .unwrap_or(DEFAULT_ORDER);
            let listed = table
                .get("levels")
                .and_then(|item| item.list("[\"first\", \"second\"]"));
            let listed = listed.unwrap_or_default();
            let names = listed
                .iter()
                .filter_map(|item| Some((item.text()?.trim(), item)));
            let names: Vec<_> = names.collect();
            journey = Journey::read(&mut table, levels.as_deref().map(<[_]>::len));
            if let Some(levels) = levels {
                put_first(&names, levels);
            }
            table
                .get(BOOSTERS)
                .and_then(|item| Counts::read_boosters(&item));
            table.refuse_rest();
        }
        self.faults = document.into_faults();
        journey
    }
}

/// The boosters that a pack gives to those of its levels that name none.
#[derive(Clone)]
pub(crate) struct PackBoosters {
    pub(crate) uses: BTreeMap<String, u32>,
    pub(crate) source: Source,
    pub(crate) span: Span,
}

impl PackBoosters {
    /// What the `manifest` gives, if anything. Its faults are the pack's.
    pub(crate) fn of(manifest: &File) -> Option<Self> {
        manifest.memo(|manifest| {
            let source = manifest.text().ok()?;
            let document = Document::parse(&source);
            let item = document.root().get(BOOSTERS)?;
            Some(Self {
                uses: Counts::read_boosters(&item)?,
                span: item.span(),
                source: source.clone(),
            })
        })
    }
}

fn read_order(item: Item) -> Option<i64> {
    if item.raw().is_array() {
        let help = "to put its levels in order, write `levels = [...]`";
        item.fault(
            "`order` is one number: the pack's place among the packs",
            Some(help.into()),
        );
        return None;
    }
    item.integer(i64::MIN..=i64::MAX)
}

/// Moves the levels that `names` lists to the front, in that order.
fn put_first(names: &[(&str, &Item)], levels: &mut [PackLevel]) {
    let mut placed = 0;
    for &(name, item) in names {
        if item.document.is_full() {
            break;
        }
        let has_id = |level: &PackLevel| level.id.as_deref() == Some(name);
        let has_file = |level: &PackLevel| {
            same_name(stem(level.file_name), name) || same_name(level.file_name, name)
        };
        let found = (levels.iter().position(has_file)).or_else(|| levels.iter().position(has_id));
        let (message, help) = match found {
            Some(index) if index >= placed => {
                levels[placed..=index].rotate_right(1);
                placed += 1;
                continue;
            }
            Some(_) => (format!("the level `{name}` is listed twice"), None),
            None => {
                let files = levels.iter().map(|level| stem(level.file_name));
                let ids = levels.iter().filter_map(|level| level.id.as_deref());
                let help = gridfall_core::suggest(name, files.chain(ids));
                (format!("this pack has no level `{name}`"), help)
            }
        };
        let help = help.unwrap_or("list each level once, by its file's name or its `id`".into());
        let fault = item.document.source.error(item.span(), message);
        item.document.push(fault.with_help(help).warning());
    }
}

/// A name to show, from a file's: `03-first-light` gives "First light".
pub fn title(file_stem: &str) -> String {
    let words = file_stem
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['-', '_', ' ']);
    let words = words
        .filter(|words| words.starts_with(char::is_alphabetic))
        .unwrap_or(file_stem);
    let mut letters = words
        .chars()
        .map(|c| if matches!(c, '-' | '_') { ' ' } else { c });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Compares names as people do, so that `2-b` comes before `10-a`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn parts(name: &str) -> impl Iterator<Item = &[u8]> {
        name.as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    }
    // A longer number is a larger one, whatever its digits.
    fn key(part: &[u8]) -> (u8, usize, &[u8]) {
        if !part[0].is_ascii_digit() {
            return (part[0].to_ascii_lowercase(), 0, &[]);
        }
        let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
        (b'0', digits.len(), digits)
    }
    parts(a)
        .map(key)
        .cmp(parts(b).map(key))
        .then_with(|| a.cmp(b))
}
