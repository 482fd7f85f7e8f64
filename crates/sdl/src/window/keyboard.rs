//! Which [`Key`] a physical key is, on the player's keyboard layout.
//!
//! A key is what it types. Where the layout has no key for a Latin letter or a digit, as Greek and
//! Hebrew have none for `z`, the key in that character's place on a US keyboard stands for it.

use sdl2::keyboard::{Keycode, Mod, Scancode};

use super::Key;

/// The keys that are down, so that each comes up as the key that it went down as.
#[derive(Default)]
pub(super) struct Keyboard {
    down: Vec<(Scancode, Key)>,
}

impl Keyboard {
    pub(super) fn press(
        &mut self,
        code: Option<Keycode>,
        place: Option<Scancode>,
        held: Mod,
    ) -> Option<Key> {
        let layout_has = |typed: char| {
            Keycode::from_i32(typed as i32)
                .and_then(Scancode::from_keycode)
                .is_some()
        };
        let (code, place) = (code?, place?);
        let key = keypad(place, held)
            .or_else(|| named(code))
            .or_else(|| character(code, place, held, layout_has).map(Key::Char))?;
        self.release(Some(place));
        self.down.push((place, key));
        Some(key)
    }

    pub(super) fn release(&mut self, place: Option<Scancode>) -> Option<Key> {
        let index = self
            .down
            .iter()
            .position(|&(down, _)| Some(down) == place)?;
        Some(self.down.swap_remove(index).1)
    }
}

/// The arrows work with Num Lock on too, since a Mac cannot turn it off.
fn keypad(place: Scancode, held: Mod) -> Option<Key> {
    Some(match place {
        Scancode::Kp4 => Key::Left,
        Scancode::Kp6 => Key::Right,
        Scancode::Kp8 => Key::Up,
        Scancode::Kp2 => Key::Down,
        Scancode::Kp7 => Key::Home,
        Scancode::Kp1 => Key::End,
        Scancode::Kp9 => Key::PageUp,
        Scancode::Kp3 => Key::PageDown,
        Scancode::KpEnter => Key::Enter,
        Scancode::KpPlus => Key::Char('+'),
        Scancode::KpMinus => Key::Char('-'),
        Scancode::KpPeriod if held.contains(Mod::NUMMOD) => Key::Char('.'),
        Scancode::KpPeriod => Key::Delete,
        _ => return None,
    })
}

fn named(code: Keycode) -> Option<Key> {
    let function = code.into_i32() - Keycode::F1.into_i32() + 1;
    Some(match code {
        Keycode::LEFT => Key::Left,
        Keycode::RIGHT => Key::Right,
        Keycode::UP => Key::Up,
        Keycode::DOWN => Key::Down,
        Keycode::RETURN | Keycode::KP_ENTER => Key::Enter,
        Keycode::SPACE => Key::Space,
        Keycode::ESCAPE => Key::Escape,
        Keycode::TAB => Key::Tab,
        Keycode::BACKSPACE => Key::Backspace,
        Keycode::DELETE => Key::Delete,
        Keycode::HOME => Key::Home,
        Keycode::END => Key::End,
        Keycode::PAGEUP => Key::PageUp,
        Keycode::PAGEDOWN => Key::PageDown,
        _ if (1..=12).contains(&function) => Key::F(function as u8),
        _ => return None,
    })
}

/// `code` is what the key types without Shift, which is all that SDL tells of a layout.
fn character(
    code: Keycode,
    place: Scancode,
    held: Mod,
    layout_has: impl Fn(char) -> bool,
) -> Option<char> {
    let typed = u8::try_from(code.into_i32())
        .ok()
        .filter(u8::is_ascii_graphic)
        .map(|byte| char::from(byte.to_ascii_lowercase()));
    let shifted = held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
    match (typed, us_character(place)) {
        (Some('a'..='z' | '0'..='9' | '.'), _) => typed,
        // On AZERTY the full stop is the semicolon's key with Shift.
        (Some(';'), _) if shifted && !layout_has('.') => Some('.'),
        (_, Some('.')) if layout_has(';') => typed,
        (_, Some(missing)) if !layout_has(missing) => Some(missing),
        _ => typed,
    }
}

/// The letter, digit or full stop that a US keyboard has at `place`.
fn us_character(place: Scancode) -> Option<char> {
    if place == Scancode::Period {
        return Some('.');
    }
    let index = usize::try_from(place as i32 - Scancode::A as i32).ok()?;
    "abcdefghijklmnopqrstuvwxyz1234567890".chars().nth(index)
}
