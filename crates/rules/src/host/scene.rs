//! Asking the scripts what to show.

use std::sync::Arc;

use gridfall_core::{
    ActionView, Appearance, Cause, Fault, Gesture, Ghost, Icon, Look, Scene, Side, Status, Subject,
    Table, Widget, WidgetValue,
};
use rhai::Dynamic;

use super::{Host, moves::held};
use crate::{
    args::Args,
    convert,
    keys::MoveHook,
    program::{Given, HookId, MoveHooks, WidgetHooks},
    shown::{self, Usual},
};

impl Host {
    /// A part that fails is left out, and its fault is noted.
    pub(super) fn build_scene(&mut self, table: &mut Table) -> Scene {
        let program = Arc::clone(&self.program);
        let mut scene = Scene::default();
        for hooks in &program.widgets {
            match self.widget(hooks, table) {
                Ok(widget) => scene.widgets.extend(widget),
                Err(fault) => scene.faults.push(fault),
            }
        }
        match self.given(&program.lesson, table, shown::line) {
            Ok(lesson) => scene.lesson = lesson,
            Err(fault) => scene.faults.push(fault),
        }
        let is_of_directions = (self.catalog.find_mode(&table.setup().mode))
            .is_some_and(|mode| mode.gesture == Gesture::Direction);
        if is_of_directions && table.state().status() == Status::Playing {
            match self.build_ghosts(program.mode_hooks, table, Args::None) {
                Ok(ghosts) => scene.ghosts = ghosts,
                Err(fault) => scene.faults.push(fault),
            }
        }
        self.add_looks(table, &mut scene);
        scene
    }

    fn widget(&mut self, hooks: &WidgetHooks, table: &mut Table) -> Result<Option<Widget>, Fault> {
        let [value, max, label, icon, color, group] = &hooks.shown;
        let catalog = Arc::clone(&self.catalog);
        let value = match value {
            Given::Nothing => Some(WidgetValue::Counter(held(table, &hooks.name))),
            _ => self.given(value, table, |value| shown::widget_value(value, &catalog))?,
        };
        let Some(value) = value else {
            return Ok(None);
        };
        Ok(Some(Widget {
            name: Arc::clone(&hooks.name),
            group: self.given(group, table, shown::line)?,
            label: self.given(label, table, shown::line)?,
            icon: self.icon(icon, table)?,
            color: self.given(color, table, shown::tint)?,
            value: match (value, self.given(max, table, convert::int)?) {
                (WidgetValue::Counter(number), Some(max)) => WidgetValue::Meter(number, max),
                (value, _) => value,
            },
        }))
    }

    fn icon(&mut self, given: &Given, table: &mut Table) -> Result<Option<Icon>, Fault> {
        let catalog = Arc::clone(&self.catalog);
        self.given(given, table, |value| shown::icon(value, &catalog))
    }

    /// A `look` that fails is not asked about the other cells.
    fn add_looks(&mut self, table: &mut Table, scene: &mut Scene) {
        let mut failed = Vec::new();
        for cell in table.board().cells() {
            for side in [Some(Side::Under), None, Some(Side::Over)] {
                let board = table.board();
                let found = match side {
                    None => board.piece(cell).map(|piece| {
                        (
                            Subject::Piece(cell, piece),
                            self.program.piece_hooks.get(piece.kind.index()),
                        )
                    }),
                    Some(side) => board.layer(side, cell).map(|layer| {
                        (
                            Subject::Layer(cell, layer),
                            self.program.layer_hooks.get(layer.kind.index()),
                        )
                    }),
                };
                let Some((subject, hook)) =
                    found.and_then(|(subject, hooks)| Some((subject, hooks?.look?)))
                else {
                    continue;
                };
                if failed.contains(&hook) {
                    continue;
                }
                match self.look(hook, subject, table) {
                    Ok(look) => scene.looks.extend(look.map(|look| (cell, side, look))),
                    Err(fault) => {
                        failed.push(hook);
                        scene.faults.push(fault);
                    }
                }
            }
        }
    }

    fn look(
        &mut self,
        hook: HookId,
        subject: Subject,
        table: &mut Table,
    ) -> Result<Option<Appearance>, Fault> {
        let catalog = Arc::clone(&self.catalog);
        let usual = |mut art: Vec<String>, look: &Look, color, hp| Usual {
            badge: look.badge.as_ref().and_then(|_| art.pop()),
            art,
            color,
            hp,
        };
        let read = |value: &Dynamic| {
            let usual = match subject {
                Subject::Piece(_, it) => usual(
                    catalog.sprites(it),
                    &catalog.piece(it.kind).look,
                    it.color,
                    it.value,
                ),
                Subject::Layer(_, it) => usual(
                    catalog.layer_sprites(it),
                    &catalog.layer(it.kind).look,
                    None,
                    it.hp,
                ),
            };
            shown::appearance(value, usual, &catalog)
        };
        self.call_uncached(
            Some(hook),
            table,
            Args::Subject(subject, Cause::Match),
            read,
        )
    }

    pub(super) fn build_ghosts(
        &mut self,
        hooks: MoveHooks,
        table: &mut Table,
        args: Args,
    ) -> Result<Vec<Ghost>, Fault> {
        let (catalog, board) = (Arc::clone(&self.catalog), table.board().cells());
        let read = |value: &Dynamic| shown::ghosts(value, &catalog);
        let ghosts = self.call_uncached(hooks[MoveHook::Ghost as usize], table, args, read)?;
        let on_board = |ghost: Ghost| Ghost {
            cells: ghost.cells & board,
            ..ghost
        };
        Ok(ghosts.into_iter().flatten().map(on_board).collect())
    }

    pub(super) fn build_action_view(
        &mut self,
        table: &mut Table,
        index: usize,
    ) -> Result<Option<ActionView>, Fault> {
        if !self.is_on_offer(table, index)? {
            return Ok(None);
        }
        let program = Arc::clone(&self.program);
        let [label, text, icon, count] = &program.actions[index].shown;
        let mut price = Vec::new();
        for (key, amount) in self.price(table, index)? {
            let widget = program.widgets.iter().find(|widget| widget.name == key);
            let icon = widget.map_or(&Given::Nothing, WidgetHooks::icon);
            price.push((amount, self.icon(icon, table)?));
        }
        let label = self.given(label, table, shown::line)?;
        Ok(Some(ActionView {
            index,
            label: label.unwrap_or_else(|| self.catalog.actions[index].name.to_string()),
            text: self.given(text, table, shown::line)?,
            icon: self.icon(icon, table)?,
            count: self.given(count, table, convert::int)?,
            price,
            is_legal: false,
        }))
    }
}

impl WidgetHooks {
    pub(crate) fn icon(&self) -> &Given {
        let [_, _, _, icon, ..] = &self.shown;
        icon
    }
}
