//! The help pages, from what the mechanics and the mods declare.

use crate::data::same_name;
use crate::document::{Document, FORMAT, Item};
use crate::{Data, Diagnostics, File, Level, Mod};

/// The file in a mod's folder that holds its lines.
const FILE: &str = "help.toml";

/// The page that introduces each game.
const GAMES_PAGE: &str = "help.games";

/// A longer page goes on in another of the same title.
const LINES_PER_PAGE: usize = 6;

/// Where a line without an `order` goes: after the stock ones.
const DEFAULT_ORDER: i64 = 1000;

/// One page of help.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelpPage {
    /// A key in the language files, or else the title itself.
    pub title: String,
    /// One to six.
    pub lines: Vec<HelpLine>,
}

/// One line of help.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelpLine {
    /// The sprites beside it, bottom first.
    pub sprites: Vec<String>,
    /// A key in the language files, or else the text itself.
    pub text: String,
}

/// A line, and where it wants to go.
#[derive(Clone)]
struct PlacedLine {
    page: String,
    order: i64,
    /// It is shown whether or not the level in play has its mod.
    always: bool,
    /// The pieces and layers that it is about, if it is not about its whole mod.
    about: Option<Vec<String>>,
    line: HelpLine,
}

impl Data {
    /// The help to show while `level` is in play, or in the menus. A game that a mod brings has
    /// its own lines first, and none of other games'.
    #[doc(hidden)]
    pub fn help_pages(&self, level: Option<&Level>) -> Vec<HelpPage> {
        let in_play = self.mods_shown(level);
        // An exported game explains only what its own levels have, in the menus too.
        let own = self.standalone().map(|_| self.packs()).unwrap_or_default();
        let own: Vec<_> = own.iter().flat_map(|pack| &pack.levels).collect();
        let first = own.first().and_then(|entry| self.level(&entry.id).ok());
        let level = level.or(first.as_ref());
        let is_played =
            |mode: &str| own.is_empty() || own.iter().any(|it| same_name(&it.mode, mode));
        let mechanics = self.mechanics().iter().filter(|it| is_played(it.name()));
        let of_mechanics = mechanics.filter_map(|mechanic| {
            let line = HelpLine {
                sprites: vec![format!("card-{}", mechanic.name())],
                text: mechanic.help_line()?.to_owned(),
            };
            Some(PlacedLine {
                page: GAMES_PAGE.into(),
                order: i64::MIN,
                always: true,
                about: None,
                line,
            })
        });
        let mut lines = match level.and_then(|level| Some((level, self.game_of(level)?))) {
            Some((level, game)) => return paged(self.lines_of_game(level, game)),
            None => of_mechanics.collect::<Vec<_>>(),
        };
        for (name, file) in self.in_each_mod(FILE) {
            let is_in_play = in_play.iter().any(|owner| owner.name == name);
            let is_used = self.may_use_mod(&name);
            let declared = file.memo(read).0.into_iter();
            lines.extend(declared.filter(|line| line.always && is_used || is_in_play));
        }
        lines.sort_by_key(|line| line.order);
        paged(lines)
    }

    /// The lines of the mods that `level` plays by, each with the pieces and layers that it is
    /// about, if it names any.
    #[doc(hidden)]
    pub fn help_of_mods(&self, level: &Level) -> Vec<(HelpLine, Option<Vec<String>>)> {
        let lines = match self.game_of(level) {
            Some(game) => self.lines_of_game(level, game),
            None => (level.mods().iter())
                .filter_map(|owner| self.mod_file(&owner.name, FILE))
                .flat_map(|file| file.memo(read).0)
                .collect(),
        };
        lines.into_iter().map(|it| (it.line, it.about)).collect()
    }

    /// The mod whose game `level` is: one with a card for the menu, or with the name of its mode.
    #[doc(hidden)]
    pub fn game_of<'a>(&self, level: &'a Level) -> Option<&'a Mod> {
        let (cards, mode) = (self.game_cards(), &level.setup.mode);
        let is_scripted = self.mechanics().get(mode).is_none();
        let is_game = |owner: &&Mod| {
            cards.contains_key(&owner.name) || is_scripted && same_name(&owner.name, mode)
        };
        level.mods().iter().rfind(is_game)
    }

    fn lines_of_game(&self, level: &Level, game: &Mod) -> Vec<PlacedLine> {
        let declared = |owner: &Mod| {
            let file = self.mod_file(&owner.name, FILE);
            file.map(|file| file.memo(read).0).unwrap_or_default()
        };
        let mut lines = declared(game);
        if lines.is_empty() {
            let has_card = self.game_cards().contains_key(&game.name);
            lines.extend(game.description.clone().map(|text| PlacedLine {
                page: GAMES_PAGE.into(),
                order: DEFAULT_ORDER,
                always: false,
                about: None,
                line: HelpLine {
                    sprites: Vec::from_iter(has_card.then(|| format!("card-{}", game.name))),
                    text,
                },
            }));
        }
        lines.sort_by_key(|line| line.order);
        // A mode of the game's own may borrow a mod's goals, and still not play by its rules.
        let is_scripted = self.mechanics().get(&level.setup.mode).is_none();
        let applies = |owner: &&Mod| {
            owner.name != game.name && !(is_scripted && game.depends_on(&owner.name))
        };
        let mut others: Vec<_> = level
            .mods()
            .iter()
            .filter(applies)
            .flat_map(declared)
            .collect();
        others.sort_by_key(|line| line.order);
        lines.extend(others);
        lines
    }

    /// The sprites in the help of the mod `name`, and for each whether it is always shown.
    #[doc(hidden)]
    pub fn help_sprites(&self, name: &str) -> Vec<(String, bool)> {
        let lines = self
            .mod_file(name, FILE)
            .into_iter()
            .flat_map(|file| file.memo(read).0);
        let sprites = |placed: PlacedLine| {
            placed
                .line
                .sprites
                .into_iter()
                .map(move |sprite| (sprite, placed.always))
        };
        lines.flat_map(sprites).collect()
    }

    /// What is wrong with the help of the mod `name`. Its sound lines are shown all the same.
    #[doc(hidden)]
    pub fn help_faults(&self, name: &str) -> Diagnostics {
        let file = self.mod_file(name, FILE);
        file.map(|file| file.memo(read).1).unwrap_or_default()
    }
}

/// `lines` on their pages, which come in the order of their first lines.
fn paged(lines: Vec<PlacedLine>) -> Vec<HelpPage> {
    let mut pages: Vec<HelpPage> = Vec::new();
    for PlacedLine {
        page: title, line, ..
    } in lines
    {
        match pages.iter().rposition(|page| page.title == title) {
            Some(last) if pages[last].lines.len() < LINES_PER_PAGE => pages[last].lines.push(line),
            last => {
                let (at, lines) = (last.map_or(pages.len(), |last| last + 1), vec![line]);
                pages.insert(at, HelpPage { title, lines });
            }
        }
    }
    pages
}

fn read(file: &File) -> (Vec<PlacedLine>, Diagnostics) {
    let source = match file.text() {
        Ok(source) => source,
        Err(fault) => return (Vec::new(), fault.into()),
    };
    let document = Document::parse(&source);
    let (mut table, mut lines) = (document.root(), Vec::new());
    if table.version("format", FORMAT) {
        let always = table.get("always").and_then(|item| item.boolean());
        let items = table.get("lines").map(|item| item.one_or_many());
        let read = |item| read_line(item, always.unwrap_or(false));
        lines.extend(items.iter().flatten().filter_map(read));
        table.refuse_rest();
    }
    (lines, document.into_faults())
}

fn read_line(item: &Item, always: bool) -> Option<PlacedLine> {
    let mut table = item.table("`[[lines]]`, with text = \"...\" below it")?;
    let [page, order, sprites, text, about] =
        ["page", "order", "sprites", "text", "about"].map(|key| table.get(key));
    table.refuse_rest();
    let page = page.and_then(|item| item.text());
    let order = order.and_then(|item| item.integer(i64::MIN..=i64::MAX));
    let names = |item: Item| -> Vec<String> {
        let items = item.one_or_many();
        let texts = items.iter().filter_map(Item::text);
        texts.map(str::to_lowercase).collect()
    };
    let (sprites, about) = (sprites.map(names).unwrap_or_default(), about.map(names));
    let Some(text) = text else {
        item.fault("this line of help has no `text`", None);
        return None;
    };
    let text = text.text()?.to_owned();
    Some(PlacedLine {
        page: page.unwrap_or(GAMES_PAGE).into(),
        order: order.unwrap_or(DEFAULT_ORDER),
        always,
        about,
        line: HelpLine { sprites, text },
    })
}
