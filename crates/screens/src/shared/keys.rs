//! The keys of a game, which the player can rebind.

use std::collections::BTreeMap;

use gridfall_sdl::{InputEvent, Key};
use gridfall_store::Settings;
use gridfall_ui::Lang;

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Up,
    Down,
    Left,
    Right,
    Pick,
    Pause,
    Step,
    Undo,
    Redo,
    Restart,
    Hint,
    AutoPlay,
    Peek,
    Numbers,
}

/// Each with its name in `settings.toml` and under `keys.` in the language file, and its usual
/// key. They are in the order of [`Binding`].
const BINDINGS: [(Binding, &str, Option<char>); 14] = [
    (Binding::Up, "up", None),
    (Binding::Down, "down", None),
    (Binding::Left, "left", None),
    (Binding::Right, "right", None),
    (Binding::Pick, "pick", None),
    (Binding::Pause, "pause", Some('p')),
    (Binding::Step, "skip", Some('.')),
    (Binding::Undo, "undo", Some('z')),
    (Binding::Redo, "redo", Some('y')),
    (Binding::Restart, "restart", Some('r')),
    (Binding::Hint, "hint", Some('h')),
    (Binding::AutoPlay, "auto", Some('a')),
    (Binding::Peek, "peek", Some('v')),
    (Binding::Numbers, "numbers", Some('n')),
];

/// The keys that can be bound, besides letters and marks. All others have a job on every screen.
const NAMED_KEYS: [(Key, &str); 9] = [
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "Page Up"),
    (Key::PageDown, "Page Down"),
    (Key::F(7), "F7"),
    (Key::F(8), "F8"),
    (Key::F(9), "F9"),
    (Key::F(10), "F10"),
    (Key::F(12), "F12"),
];

impl Binding {
    pub(crate) fn all() -> impl ExactSizeIterator<Item = Self> {
        BINDINGS.into_iter().map(|(binding, ..)| binding)
    }

    pub(crate) fn name(self) -> &'static str {
        BINDINGS[self as usize].1
    }

    fn usual_key(self) -> Option<Key> {
        BINDINGS[self as usize].2.map(Key::Char)
    }

    /// The key that does this whatever is bound.
    pub(crate) fn fixed_key(self) -> Option<Key> {
        Some(match self {
            Self::Up => Key::Up,
            Self::Down => Key::Down,
            Self::Left => Key::Left,
            Self::Right => Key::Right,
            Self::Pick => Key::Enter,
            _ => return None,
        })
    }
}

/// What `key` is called, if it can be bound. Digits choose a game's actions and cards.
pub(crate) fn key_name(key: Key) -> Option<String> {
    match key {
        Key::Char(typed) if typed.is_ascii_graphic() && !typed.is_ascii_digit() => {
            Some(typed.to_ascii_uppercase().into())
        }
        _ => (NAMED_KEYS.iter().find(|(named, _)| *named == key)).map(|(_, name)| (*name).into()),
    }
}

fn key_called(name: &str) -> Option<Key> {
    let named = NAMED_KEYS.iter().find(|it| it.1.eq_ignore_ascii_case(name));
    let typed = name.parse::<char>().ok();
    let key = typed.map(|typed| Key::Char(typed.to_ascii_lowercase()));
    (key.or(named.map(|it| it.0))).filter(|&key| key_name(key).is_some())
}

/// The key of each [`Binding`]. No two share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys([Option<Key>; BINDINGS.len()]);

impl Keys {
    /// A name that is no key's leaves the usual one. A chosen key wins over a usual one.
    pub(crate) fn of(settings: &Settings) -> Self {
        let chosen = |binding: Binding| match settings.keys.get(binding.name())? {
            name if name.is_empty() => Some(None),
            name => key_called(name).map(Some),
        };
        let own = Binding::all().filter_map(|it| Some((it, chosen(it)?)));
        let usual = Binding::all().filter(|&it| chosen(it).is_none());
        let mut keys = Self::default();
        for (binding, key) in own.chain(usual.map(|it| (it, it.usual_key()))) {
            keys.0[binding as usize] = key.filter(|&key| keys.owner(key).is_none());
        }
        keys
    }

    /// Those that are not the usual ones, as the settings hold them.
    pub(crate) fn to_stored(self) -> BTreeMap<String, String> {
        let changed = Binding::all().filter(|&it| self.key(it) != it.usual_key());
        let entry = |it: Binding| (it.name().into(), self.name(it).unwrap_or_default());
        changed.map(entry).collect()
    }

    pub(crate) fn key(self, binding: Binding) -> Option<Key> {
        self.0[binding as usize]
    }

    pub(crate) fn name(self, binding: Binding) -> Option<String> {
        key_name(self.key(binding)?)
    }

    fn owner(self, key: Key) -> Option<Binding> {
        Binding::all().find(|&it| self.key(it) == Some(key))
    }

    /// Gives `key` to `binding`. If another had it, that gets this one's old key, and is returned.
    pub(crate) fn bind(&mut self, binding: Binding, key: Option<Key>) -> Option<Binding> {
        let other = (key.and_then(|key| self.owner(key))).filter(|&other| other != binding);
        let old = std::mem::replace(&mut self.0[binding as usize], key);
        other.inspect(|&other| self.0[other as usize] = old)
    }

    /// What `key` does. Undo with Shift is redo, and while undo has its usual key, U is undo too.
    pub(crate) fn meaning(self, key: Key, shift: bool) -> Option<Binding> {
        let is_usual = self.key(Binding::Undo) == Binding::Undo.usual_key();
        match self.owner(key) {
            Some(Binding::Undo) if shift => Some(Binding::Redo),
            None if key == Key::Char('u') && is_usual => Some(Binding::Undo),
            owner => owner,
        }
    }

    /// `event` as the press or release of an arrow or Enter, if its key is bound to one.
    pub(crate) fn as_fixed(self, event: &InputEvent) -> Option<InputEvent> {
        let mut event = event.clone();
        let (InputEvent::KeyDown { key, .. } | InputEvent::KeyUp(key)) = &mut event else {
            return None;
        };
        *key = self.owner(*key)?.fixed_key()?;
        Some(event)
    }

    /// The language's text for `key`, with the name of a key for each binding in braces.
    pub(crate) fn fill(self, lang: &Lang, key: &str) -> String {
        let name = |it| self.name(it).unwrap_or(lang.get("keys.none").into());
        let or = |bindings: &[Binding]| {
            let names: Vec<_> = bindings.iter().filter_map(|&it| self.name(it)).collect();
            match names.is_empty() {
                true => String::new(),
                false => lang.fill("keys.also", &[("keys", &names.join(" "))]),
            }
        };
        let ways = [Binding::Up, Binding::Left, Binding::Down, Binding::Right];
        let mut names: Vec<_> = Binding::all().map(|it| (it.name(), name(it))).collect();
        names.extend([("or_move", or(&ways)), ("or_pick", or(&[Binding::Pick]))]);
        let values = names.iter().map(|(key, name)| (*key, name as _));
        lang.fill(key, &values.collect::<Vec<_>>())
    }
}
