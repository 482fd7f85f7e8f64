//! Draws the bar of buttons, and the note under it.

use gridfall_core::{Control, Gesture};
use gridfall_sdl::{Align, Rect, vec2};
use gridfall_ui::{Button, Cut, Device, Tone, Ui};

use super::parts::{self, Marked};
use super::{BarRoom, Offer, bar_button};
use crate::play::Play;
use crate::play::command::Command;

const RADIUS: f32 = 18.0;

impl Play {
    fn marked(&self, ui: &Ui) -> Marked {
        let catalog = self.session.game().catalog();
        Marked {
            armed: (self.view.armed()).and_then(|action| catalog.find_action(&action.name)),
            hinted: (self.view.hint()).and_then(|made| catalog.find_action(made.action()?)),
            selected: (self.offers.selected())
                .filter(|_| ui.focus.device != Device::Pointer)
                .map(|offer| offer.view.index),
        }
    }

    /// Whether a note on one action stands where the line under the board would.
    pub(in crate::play) fn hides_line(&self, ui: &Ui, room: &BarRoom) -> bool {
        room.borrows_line() && self.note(ui, room, self.marked(ui)).is_some()
    }

    /// Draws the buttons in `room`, and any cards over the `board`.
    pub(in crate::play) fn draw_actions(&self, ui: &mut Ui, room: &BarRoom, board: Rect) {
        let (offers, marked) = (&self.offers, self.marked(ui));
        self.draw_bar(ui, room, marked);
        // A card with a target steps aside while its cells are chosen.
        if offers.has_cards() && marked.armed.is_none() {
            offers.draw_cards(ui, board, marked);
        }
    }

    fn draw_bar(&self, ui: &mut Ui, room: &BarRoom, marked: Marked) {
        let offers = &self.offers;
        let pages: Vec<_> = offers.buttons.chunks(offers.page_size()).collect();
        let is_hinted = |offer: &Offer| marked.hinted == Some(offer.view.index);
        let Some(&page) = pages.get(offers.page).or(pages.last()) else {
            return;
        };
        let (places, note) = room.places(if pages.len() > 1 {
            usize::MAX
        } else {
            page.len()
        });
        for (offer, &rect) in page.iter().zip(&places) {
            let tag = self.tag(offer, room, ui.focus.device);
            button(ui, offer, rect, marked, tag);
        }
        if let Some(&last) = places.last().filter(|_| pages.len() > 1) {
            let hides_hint = offers.buttons.iter().any(is_hinted) && !page.iter().any(is_hinted);
            let more = Button::new(Command::MoreActions, "next", "actions.more");
            ui.button(last, more.accent_if(hides_hint).pointer_only());
        }
        if let Some(text) = self.note(ui, room, marked) {
            draw_note(ui, note, &text);
        }
    }

    /// The key or the controller button that chooses `offer` by itself.
    fn tag<'a>(&self, offer: &'a Offer, room: &BarRoom, device: Device) -> Option<&'a str> {
        let is =
            |other: Option<&Offer>| other.is_some_and(|other| other.view.index == offer.view.index);
        let has_directions = self.session.game().gesture() == Gesture::Direction;
        match device {
            Device::Pad if has_directions => is(self.offers.buttons.first()).then_some("A"),
            // No note says how to reach the bar.
            Device::Pad if room.borrows_line() => (is(self.offers.buttons.first())
                && self.offers.selected.is_none())
            .then(|| bar_button(self.has_picture()).1),
            Device::Pad => is(self.offers.first_right_click()).then_some("B"),
            // A digit would be taken for a count, so it waits for a hand on the keyboard.
            Device::Pointer if (self.offers.buttons.iter()).any(|it| it.view.count.is_some()) => {
                (offer.key.as_deref()).filter(|key| key.parse::<u8>().is_err())
            }
            _ => offer.key.as_deref(),
        }
    }

    /// What the armed, selected or hovered action does, or else how to reach the actions.
    fn note(&self, ui: &Ui, room: &BarRoom, marked: Marked) -> Option<String> {
        if self.offers.has_cards() {
            return None;
        }
        let (lang, device, buttons) = (ui.lang, ui.focus.device, &self.offers.buttons);
        let hovered = match ui.focus.hovered().and_then(|widget| widget.action.get()) {
            Some(&Command::Action(index)) if device == Device::Pointer => Some(index),
            _ => None,
        };
        let find = |index| buttons.iter().find(|offer| Some(offer.view.index) == index);
        let text_of = |offer: &Offer| Some(lang.get(offer.view.text.as_ref()?).to_owned());
        let pointed = hovered
            .or(marked.selected)
            .filter(|&index| marked.armed != Some(index));
        if let Some(text) = find(pointed).and_then(text_of) {
            return Some(text);
        }
        if let Some(armed) = find(marked.armed) {
            let cancel = lang.get(match device {
                Device::Pointer => "actions.aim_pointer",
                Device::Keys => "actions.aim_keys",
                Device::Pad => "actions.aim_pad",
            });
            return Some(
                text_of(armed).map_or(cancel.to_owned(), |text| format!("{text}\n{cancel}")),
            );
        }
        if room.borrows_line() {
            return None;
        }
        if device == Device::Pad {
            let key = if marked.selected.is_some() {
                "actions.choose_pad"
            } else {
                "actions.open_pad"
            };
            return Some(lang.fill(key, &[("button", &bar_button(self.has_picture()).1)]));
        }
        let click = buttons.iter().find(|offer| offer.control == Control::Click);
        let ways = [
            ("actions.click", click),
            ("actions.right_click", self.offers.first_right_click()),
        ];
        let lines = ways.into_iter().filter_map(|(key, offer)| {
            Some(lang.fill(key, &[("name", &lang.get(&offer?.view.label))]))
        });
        Some(lines.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
    }
}

fn button(ui: &mut Ui, offer: &Offer, rect: Rect, marked: Marked, tag: Option<&str>) {
    let (view, lang) = (&offer.view, ui.lang);
    let label = lang.get(&view.label);
    let tone = match (marked.armed == Some(view.index), view.is_legal) {
        (true, _) => Tone::Accent,
        (false, true) => Tone::Plain,
        (false, false) => Tone::Off,
    };
    // One that is dimmed still answers to the pointer, to say what it would do.
    ui.widget(
        parts::widget(Command::Action(view.index), label, rect),
        RADIUS,
        |ui, lit| {
            let mut ink = ui.button_body(rect, RADIUS, tone, lit);
            if tone == Tone::Off {
                ink = ui.colors.text_dim.fade(0.75);
            }
            let mut face = Rect {
                h: rect.h - 4.0,
                ..rect
            }
            .pad(8.0, 4.0);
            let mut align = Align::Center;
            if let Some(icon) = &view.icon {
                let opacity = if view.is_legal { 1.0 } else { 0.4 };
                parts::icon(ui, icon, face.cut_left(face.h.min(face.w * 0.3)), opacity);
                face.cut_left(6.0);
                align = Align::Start;
            }
            let size = (face.h * 0.42).min(21.0);
            if !view.price.is_empty() {
                let mut line = face.cut_bottom(face.h * 0.46);
                line.cut_right(6.0);
                parts::price(ui, view, line, ink, align);
            }
            face.cut_right(if view.count.is_some() { 14.0 } else { 0.0 });
            ui.text(label, face, ui.font_in(size, ink).bold().align(align));
            marked.draw(ui, view, rect, RADIUS);
            parts::count(ui, view, vec2(rect.right() + 4.0, rect.y - 4.0));
            if let Some(tag) = tag {
                parts::key_tag(ui, tag, vec2(rect.x - 4.0, rect.bottom() + 2.0));
            }
        },
    );
}

fn draw_note(ui: &mut Ui, mut room: Rect, text: &str) {
    room.cut_top(if room.h > 60.0 { 12.0 } else { 7.0 });
    // Under rows of buttons there is width to spare, and no height.
    let text = if room.h < 60.0 {
        text.replace('\n', "   ")
    } else {
        text.to_owned()
    };
    let style = ui.font(16.0).centered().wrap();
    let size = ui.measure(&text, style, room.w - 24.0) + vec2(28.0, 14.0);
    let rect = room.cut_top(size.y).middle(size.x, size.y);
    ui.plate(rect, 14.0, ui.colors.panel.fade(0.92));
    ui.text(&text, rect.pad(10.0, 1.0), style);
}
