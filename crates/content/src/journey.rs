//! What a `pack.toml` says of the way through its levels: chapters, locks, rewards and a theme.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::document::{Document, Item, TomlTable};
use crate::level::Counts;
use crate::{Diagnostic, File, LevelId};

/// The way through a pack.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Journey {
    /// Each level opens once the one before it has been passed.
    pub in_order: bool,
    /// The theme that it asks for.
    pub theme: Option<WrittenName>,
    /// None, or else they share out all of its levels. None is empty.
    pub chapters: Vec<Chapter>,
    /// Fewest stars first.
    pub rewards: Vec<Reward>,
    /// The levels that are marked as hard.
    pub hard: BTreeSet<LevelId>,
    /// The levels that a user has put into a stock pack, which that does not lock.
    pub added: BTreeSet<LevelId>,
}

/// A name in a `pack.toml`, which only the other files can show to be wrong.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct WrittenName {
    /// In lower case.
    pub name: String,
    /// A warning at its place, still without words.
    place: Diagnostic,
}

/// Some levels of a pack that share a name and a scenery.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Chapter {
    /// The name to show.
    pub name: Option<String>,
    /// Their places in the pack.
    pub levels: Range<usize>,
    /// It selects `background-NAME`, `map-NAME` and `music-NAME`.
    pub scenery: Option<WrittenName>,
}

/// Boosters that a player is given once, for having so many of a pack's stars.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Reward {
    /// The stars that it takes.
    pub stars: u32,
    /// How many of each booster.
    pub boosters: BTreeMap<String, u32>,
    place: Diagnostic,
}

fn warning_at(item: &Item) -> Diagnostic {
    item.document.source.error(item.span(), "").warning()
}

fn worded(place: &Diagnostic, message: String) -> Diagnostic {
    let mut warning = place.clone();
    warning.message = Diagnostic::error(message).message;
    warning
}

impl WrittenName {
    fn read(item: Item) -> Option<Self> {
        Some(Self {
            name: item.text()?.trim().to_lowercase(),
            place: warning_at(&item),
        })
    }

    pub(crate) fn warning(&self, message: String) -> Diagnostic {
        worded(&self.place, message)
    }
}

impl Reward {
    fn read(item: &Item) -> Option<Self> {
        let mut table = item.table("`[[rewards]]`, with its keys below")?;
        let (stars, boosters) = (table.get("stars"), table.get("boosters"));
        table.refuse_rest();
        let Some((stars, boosters)) = stars.zip(boosters) else {
            let help = "write `stars = 6` and `boosters = { hammer = 1 }` below it";
            item.fault("a reward needs `stars` and `boosters`", Some(help.into()));
            return None;
        };
        let (stars, given) = (
            stars.integer(0..=u32::MAX),
            Counts::read_boosters(&boosters),
        );
        Some(Self {
            stars: stars?,
            boosters: given?.into_iter().filter(|(_, uses)| *uses > 0).collect(),
            place: warning_at(&boosters),
        })
    }

    pub(crate) fn warning(&self, message: String) -> Diagnostic {
        worded(&self.place, message)
    }
}

impl Journey {
    /// Takes its keys from a manifest's `table`. The pack has `count` levels, if that is known.
    pub(crate) fn read(table: &mut TomlTable, count: Option<usize>) -> Self {
        let in_order = table.get("in_order").and_then(|item| item.boolean());
        let theme = table.get("theme").and_then(WrittenName::read);
        let mut tables = |key| table.get(key).map_or(Vec::new(), |item| item.one_or_many());
        let chapters = read_chapters(&tables("chapters"), count);
        let mut rewards: Vec<_> = tables("rewards").iter().filter_map(Reward::read).collect();
        rewards.sort_by_key(|reward| reward.stars);
        Self {
            in_order: in_order.unwrap_or_default(),
            theme,
            chapters,
            rewards,
            ..Self::default()
        }
    }

    /// The name of each scenery in a `manifest`.
    pub(crate) fn sceneries_in(manifest: &File) -> Sceneries {
        manifest.memo(|manifest| {
            let Ok(source) = manifest.text() else {
                return Sceneries(Vec::new());
            };
            let chapters = Self::read(&mut Document::parse(&source).root(), None).chapters;
            let named = chapters.into_iter().filter_map(|chapter| chapter.scenery);
            Sceneries(named.map(|scenery| scenery.name).collect())
        })
    }

    /// The chapter of the level at `index`.
    pub fn chapter_of(&self, index: usize) -> Option<&Chapter> {
        (self.chapters.iter()).find(|chapter| chapter.levels.contains(&index))
    }

    /// Every booster that the rewards give, in the order of earning.
    pub fn boosters(&self) -> Vec<&String> {
        let mut seen = BTreeSet::new();
        let names = self.rewards.iter().flat_map(|it| it.boosters.keys());
        names.filter(|name| seen.insert(*name)).collect()
    }
}

/// A type of its own, since a file remembers one value of each type.
#[derive(Clone)]
pub(crate) struct Sceneries(pub(crate) Vec<String>);

/// Each chapter takes its number of `levels` in turn, and the last takes all that are left.
fn read_chapters(items: &[Item], count: Option<usize>) -> Vec<Chapter> {
    let (mut chapters, mut start) = (Vec::<Chapter>::new(), 0_usize);
    for (index, item) in items.iter().enumerate() {
        let Some(mut table) = item.table("`[[chapters]]`, with its keys below") else {
            continue;
        };
        let name = table.get("name").and_then(|item| item.text());
        let scenery = table.get("scenery").and_then(WrittenName::read);
        let written = table.get("levels");
        table.refuse_rest();
        if written.is_none() && index + 1 < items.len() {
            let help =
                "write how many it has, such as `levels = 10`; only the last may leave that out";
            item.fault("this chapter needs `levels`", Some(help.into()));
        }
        if let Some(count) = count.filter(|&count| start >= count) {
            let message = format!("no level is left for this chapter: the pack has {count}");
            item.document.push(worded(&warning_at(item), message));
            continue;
        }
        let length = written.and_then(|item| item.integer(1..=u32::MAX));
        let end = start.saturating_add(length.unwrap_or(1) as usize);
        chapters.push(Chapter {
            name: name.map(Into::into),
            levels: std::mem::replace(&mut start, end)..end,
            scenery,
        });
    }
    if let Some((last, count)) = chapters.last_mut().zip(count) {
        last.levels.end = count;
    }
    chapters
}
