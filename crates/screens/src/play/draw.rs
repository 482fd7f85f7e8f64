//! Draws the play screen.

use gridfall_core::Status;
use gridfall_sdl::{Rect, Rgba, vec2};
use gridfall_ui::{Button, Cut, Device, Ui, draw_faults, faults_height};

use super::command::Command;
use super::end_card::Circumstances;
use super::hud::Hud;
use super::layout::{Needs, PlayLayout};
use super::{Play, actions, inspector, keys};
use crate::shared::Shared;

impl Play {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, shared: &Shared, age: f32) {
        let (tools, faults) = (self.tool_buttons(shared), shared.faults.errors());
        let line = self.line(ui);
        let level = &self.session.level().id;
        let record = shared.store.record(level);
        let best = record
            .best_score
            .filter(|_| record.day.as_deref() == self.session.day());
        let hud = Hud {
            session: &self.session,
            counts: &self.counts,
            picture: self.picture.as_ref(),
            best,
        };
        let needs = Needs {
            aspect: self.view.aspect(),
            hud_height: hud.height(ui.is_portrait()),
            tools: tools.len(),
            action_buttons: actions::button_slots(self.session.game().catalog()),
            lesson_height: self.line_height(ui),
            difficulty_height: if self.playtest.is_some() {
                inspector::DIFFICULTY_HEIGHT
            } else {
                0.0
            },
            faults_height: faults_height(&faults),
            inspector: shared.tools.inspector,
        };
        let layout = PlayLayout::new(ui.metrics, &needs);

        let board = ui
            .metrics
            .to_units(self.view.lay_out(ui.metrics.to_pixels(layout.board)));
        self.view.draw(ui.canvas);
        let counters = ui.rising(age, -0.1, |ui| hud.draw(ui, layout.hud));
        let counters: Vec<_> = counters
            .into_iter()
            .map(|at| at * ui.metrics.scale)
            .collect();
        self.view.set_goal_counters(&counters);
        for (&rect, button) in layout.tools.iter().zip(tools) {
            let key = button
                .action()
                .get()
                .and_then(|command| self.shortcut(command));
            tool(ui, rect, button, key);
        }
        if let Some(line) = line {
            lesson(ui, layout.actions.line_under(board, layout.lesson), &line);
        }
        if let Some(playtest) = &mut self.playtest {
            inspector::draw_difficulty(ui, layout.difficulty, playtest.difficulty());
        }
        if shared.tools.inspector {
            self.inspector
                .draw(ui, layout.inspector, &self.session, self.view.is_held());
        }
        self.draw_actions(ui, &layout.actions, board);
        self.view.draw_over(ui.canvas);
        if let Some(status) = self.session.waiting().filter(|_| !self.is_covered()) {
            waiting(ui, board, status);
        }
        let lang = ui.lang;
        ui.tooltip(|widget| {
            let key = widget
                .action
                .get()
                .and_then(|command| self.shortcut(command));
            let named = key
                .map(|key| lang.fill("game.shortcut", &[("name", &widget.label), ("key", &key)]));
            layout
                .tools
                .contains(&widget.rect)
                .then(|| named.unwrap_or(widget.label.clone()))
        });
        if let Some(card) = &self.end_card {
            let around = Circumstances {
                picture: self.picture.as_ref(),
                has_next_level: shared.library.after(level).is_some(),
                is_replay: self.is_replay(),
                is_best: self.is_best,
            };
            card.draw(ui, &self.session, around);
        }
        // The card's buttons are at its foot, and must stay in view.
        let top = if self.is_covered() {
            14.0
        } else {
            layout.faults.y
        };
        draw_faults(
            ui,
            Rect {
                y: top,
                ..layout.faults
            },
            &faults,
        );
    }

    /// The line under the board.
    fn line(&self, ui: &Ui) -> Option<String> {
        if let Some((have, need)) = self.replay.as_ref().map(|replay| replay.inputs.progress()) {
            return Some(
                ui.lang
                    .fill("replay.progress", &[("have", &have), ("need", &need)]),
            );
        }
        let level = self.session.level();
        let caption = level
            .picture
            .as_ref()
            .and_then(|spec| spec.caption.as_ref());
        // A lesson has done its work after the first moves, and can give way to the caption.
        let line = match (&level.lesson, caption) {
            (Some(lesson), _) if self.session.state().moves_used() < 3 => lesson,
            (lesson, caption) => caption.or(lesson.as_ref())?,
        };
        Some(ui.lang.get(line).trim().to_owned())
    }

    /// Room for the longest line that may stand there, so that the board never moves.
    fn line_height(&self, ui: &Ui) -> f32 {
        let level = self.session.level();
        let caption = level
            .picture
            .as_ref()
            .and_then(|spec| spec.caption.as_deref());
        let lines = [
            level.lesson.as_deref(),
            caption,
            self.is_replay().then_some("replay.progress"),
        ];
        let letters = if ui.is_portrait() { 62 } else { 80 };
        let rows_in = |line: &str| line.chars().count().div_ceil(letters).max(1);
        let rows = |text| ui.lang.get(text).trim().lines().map(rows_in).sum::<usize>();
        match lines.into_iter().flatten().map(rows).max() {
            None => 0.0,
            Some(0 | 1) => 42.0,
            Some(rows) => 8.0 + 25.0 * rows.min(4) as f32,
        }
    }

    fn tool_buttons(&self, shared: &Shared) -> Vec<Button> {
        let button = |command: Command, icon, label| Button::new(command, icon, label);
        let is_playing = self.session.state().status() == Status::Playing;
        let mut buttons = vec![Button::new(Command::Pause, "pause", "game.pause")];
        if self.is_replay() {
            buttons.extend([
                button(Command::AutoPlay, "play", "replay.play").accent_if(self.automatic),
                button(Command::Step, "next", "replay.step"),
            ]);
        } else {
            buttons.extend([
                button(Command::Hint, "hint", "game.hint")
                    .accent_if(self.hints.is_searching() && !self.automatic)
                    .enabled(is_playing),
                button(Command::Undo, "undo", "game.undo").enabled(self.session.can_undo()),
                button(Command::Redo, "redo", "game.redo").enabled(self.session.can_redo()),
            ]);
        }
        if self.has_picture() {
            let numbers = Button::new(Command::Numbers, "numbers", "game.numbers");
            buttons.push(button(Command::Peek, "eye", "game.peek").accent_if(self.peeking));
            buttons.push(numbers.accent_if(shared.store.settings().tile_numbers));
            if !self.is_replay() {
                buttons.push(button(Command::ChooseSize, "grid", "pause.size"));
            }
        } else {
            buttons.push(button(Command::Restart, "restart", "game.restart"));
        }
        if !self.is_replay() {
            buttons.push(
                button(Command::AutoPlay, "auto", "game.auto")
                    .accent_if(self.automatic)
                    .enabled(is_playing),
            );
        }
        buttons
    }
}

/// A button beside the board. Without a pointer, it is tagged with the key that works it.
fn tool(ui: &mut Ui, rect: Rect, button: Button, key: Option<String>) {
    let command = button.action().get();
    let tag = match ui.focus.device {
        Device::Pointer => None,
        Device::Keys => key,
        Device::Pad => command.and_then(keys::pad_shortcut).map(String::from),
    };
    ui.icon_button(rect, button.pointer_only());
    if let Some(tag) = tag {
        let width = 14.0 + 8.0 * tag.len() as f32;
        let plate = Rect::new(
            rect.right() + 4.0 - width,
            rect.bottom() - 18.0,
            width,
            22.0,
        );
        ui.plate(plate, 7.0, ui.colors.text);
        ui.text(
            &tag,
            plate,
            ui.font_in(14.0, ui.colors.accent_text).bold().centered(),
        );
    }
}

/// Says, over the board, why the game stands still.
fn waiting(ui: &mut Ui, board: Rect, status: Status) {
    ui.plate(board, 18.0, ui.colors.shade);
    let card = Rect::around(board.center(), vec2(board.w.clamp(360.0, 460.0), 216.0));
    ui.plate(
        card.inset(1.0),
        24.0,
        Rgba {
            a: 255,
            ..ui.colors.panel
        },
    );
    ui.card(card, 24.0);
    let mut room = card.inset(18.0);
    ui.label("waiting.title", room.cut_top(44.0), ui.headline(28.0));
    let why = format!("waiting.{}", status.name());
    ui.label(
        &why,
        room.cut_top(66.0),
        ui.font(20.0).bold().centered().wrap(),
    );
    ui.label(
        "waiting.mend",
        room,
        ui.font_in(18.0, ui.colors.text_dim).centered().wrap(),
    );
}

fn lesson(ui: &mut Ui, room: Rect, line: &str) {
    let mut style = ui.font(19.0).centered();
    let mut width = ui.measure(line, style, 0.0).x + 40.0;
    if line.contains('\n') || room.h > 60.0 {
        style = style.wrap();
    } else if width > room.w && room.h > 50.0 {
        // Two lines of about the same length.
        (style, width) = (style.wrap(), width / 2.0 + 90.0);
    }
    let rect = room.middle(width, room.h);
    ui.card(rect, 21.0);
    ui.text(line, rect.pad(16.0, 3.0), style);
}
