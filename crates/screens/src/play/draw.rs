//! Draws the play screen.

use gridfall_core::Status;
use gridfall_sdl::{Rect, Rgba, vec2};
use gridfall_ui::{Button, Cut, Device, Ui, draw_faults, faults_height};

use super::command::Command;
use super::end_card::Circumstances;
use super::hud::{Hud, WidgetRoom};
use super::layout::{Needs, PlayLayout};
use super::{Play, actions, keys, lesson, opening_card};
use crate::screen::Screen;
use crate::shared::Shared;

impl Play {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, shared: &Shared, age: f32) {
        let (tools, faults) = (self.tool_buttons(shared), shared.faults.errors());
        let is_step_hidden = self.introduction.is_some() && self.is_telling_step();
        let line = self.line(ui).filter(|_| !is_step_hidden);
        let level = &self.session.level().id.clone();
        let record = shared.store.record(level);
        let best = record
            .best_score
            .filter(|_| record.day.as_deref() == self.session.day());
        let is_told = self.counts.score() == self.session.state().score();
        let best_so_far = self.counts.best(best, is_told);
        let widgets = self.view.scene().widgets.clone();
        let widget_room = (self.widget_room)
            .get_or_insert_with(|| WidgetRoom::new(self.session.game().catalog(), &widgets));
        let hud = Hud {
            session: &self.session,
            counts: &self.counts,
            widgets: &widgets,
            changes: &self.widget_changes,
            picture: self.picture.as_ref(),
            best: best_so_far,
        };
        let action_buttons = actions::button_slots(self.session.game());
        let beside = actions::width_beside(action_buttons) / ui.screen().h;
        let plan = hud.plan(ui, widget_room, self.view.aspect() + beside);
        let is_narrow = ui.is_portrait() || ui.metrics.square || plan.side_height > 0.0;
        let needs = Needs {
            aspect: self.view.aspect(),
            hud_height: plan.height(),
            widgets_height: plan.side_height,
            widgets_width: plan.side_width,
            tools: tools.len(),
            action_buttons,
            lesson_height: self.line_height(ui, is_narrow),
            has_standing_note: actions::has_clicks(self.session.game().catalog()),
            difficulty: self.difficulty.is_some(),
            faults_height: faults_height(&faults),
            inspector: shared.tools.inspector,
        };
        let layout = PlayLayout::new(ui.metrics, &needs);

        let board = ui
            .metrics
            .to_units(self.view.lay_out(ui.metrics.to_pixels(layout.board)));
        self.view.draw(ui.canvas);
        let spots = ui.rising(age, -0.1, |ui| {
            hud.draw(ui, plan, layout.hud, layout.widgets)
        });
        let scale = ui.metrics.scale;
        let goals: Vec<_> = spots.goals.into_iter().map(|at| at * scale).collect();
        self.view.set_goal_counters(&goals);
        let widgets = spots
            .widgets
            .into_iter()
            .map(|(name, at)| (name, at * scale));
        self.view.set_widget_spots(widgets.collect());
        for (&rect, button) in layout.tools.iter().zip(tools) {
            let key = button
                .action()
                .get()
                .and_then(|command| self.shortcut(command));
            tool(ui, rect, button, key);
        }
        if let Some(line) = line
            .as_ref()
            .filter(|_| !self.hides_line(ui, &layout.actions))
        {
            lesson::draw(ui, layout.actions.line_under(board, layout.lesson), line);
        }
        if let Some(panel) = &self.difficulty {
            panel.draw_heat(ui, |cell| self.view.cell_rect(cell));
            ui.card(layout.difficulty, 18.0);
            // The keys play the game, so nothing here may look as if it had the focus.
            let device = std::mem::replace(&mut ui.focus.device, Device::Pointer);
            panel.draw(ui, layout.difficulty.inset(14.0));
            ui.focus.device = device;
        }
        if shared.tools.inspector {
            self.inspector
                .draw(ui, layout.inspector, &self.session, self.view.is_held());
        }
        self.draw_actions(ui, &layout.actions, board);
        self.view.draw_over(ui.canvas);
        self.draw_hand(ui, board);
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
        if let Some(introduction) = &self.introduction {
            // The news stands in for a level's lesson, but not for what its rules say of this deal.
            let is_scripted = self.view.scene().lesson.is_some() && !is_step_hidden;
            let of_level = self.session.level().lesson.as_deref();
            let of_level = of_level
                .filter(|_| is_step_hidden)
                .map(|it| lang.get(it).trim());
            let lesson = (line.as_deref().or(of_level))
                .filter(|it| !it.is_empty() && (is_scripted || introduction.news.is_empty()));
            opening_card::draw(ui, age, &self.session, introduction, lesson);
        } else if !self.is_covered() {
            ui.report.toast_room = Some(layout.toasts);
        }
        if let Some(card) = &self.end_card {
            let around = Circumstances {
                picture: self.picture.as_ref(),
                has_next_level: shared.next_level(level).is_some(),
                is_replay: self.is_replay(),
                is_interlude: self.is_interlude(),
                is_best: self.is_best,
                best_score: best,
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

    fn tool_buttons(&self, shared: &Shared) -> Vec<Button> {
        let button = |command: Command, icon, label| Button::new(command, icon, label);
        let is_playing = self.session.state().status() == Status::Playing;
        let mut buttons = vec![if self.is_interlude() {
            button(Command::Leave, "back", "menu.back")
        } else {
            button(Command::Pause, "pause", "game.pause")
        }];
        if self.is_replay() {
            buttons.extend([
                button(Command::AutoPlay, "play", "replay.play").accent_if(self.automatic),
                button(Command::Step, "next", "replay.step"),
            ]);
        } else {
            // Auto-play is started from the tools, but must be easy to stop.
            let help = match self.automatic {
                true => button(Command::AutoPlay, "auto", "game.stop_auto").accent(),
                false => {
                    button(Command::Hint, "hint", "game.hint").accent_if(self.hints.is_searching())
                }
            };
            buttons.extend([
                help.enabled(is_playing),
                button(Command::Undo, "undo", "game.undo").enabled(self.session.can_undo()),
                button(Command::Redo, "redo", "game.redo").enabled(self.session.can_redo()),
            ]);
        }
        if self.has_picture() {
            let numbers = Button::new(Command::Numbers, "numbers", "game.numbers");
            buttons.push(button(Command::Peek, "eye", "game.peek").accent_if(self.peeking));
            buttons.push(numbers.accent_if(self.shows_numbers(shared)));
            if !self.is_replay() {
                buttons.push(button(Command::ChooseSize, "grid", "pause.size"));
            }
        } else {
            buttons.push(button(Command::Restart, "restart", "game.restart"));
        }
        let hud = &self.session.game().catalog().hud;
        buttons.retain(|button| match button.action().get() {
            Some(Command::Hint) => hud.hints,
            Some(Command::Undo | Command::Redo) => hud.undo,
            Some(Command::Restart) => hud.restart || self.is_replay(),
            _ => true,
        });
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
