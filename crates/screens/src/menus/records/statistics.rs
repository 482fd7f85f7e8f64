//! The statistics that have a label.

use gridfall_sdl::Rect;
use gridfall_ui::{Cut, Paging, Ui};

use super::groups::{self, Icons, figure};
use super::sections::{self, zoom};
use crate::shared::Shared;

pub(super) fn draw(ui: &mut Ui, room: Rect, shared: &Shared, icons: &Icons, paging: &mut Paging) {
    let (tracker, zoom, mut sections) = (&shared.tracker, zoom(ui), Vec::new());
    for script in tracker.scripts() {
        for statistic in script.declared.statistics() {
            let (it, value) = ((script, statistic), tracker.value(statistic, &shared.store));
            if statistic.label.is_some() && (value > 0 || tracker.is_in_reach(statistic)) {
                groups::add(&mut sections, it, (it, value), shared);
            }
        }
    }
    sections::draw(
        ui,
        room,
        &sections,
        (255.0, 64.0),
        paging,
        |ui, rect, item| {
            let &((script, statistic), value) = item;
            ui.well(rect, 16.0);
            let mut room = rect.pad(12.0, 5.0);
            let side = room.h - 10.0;
            let icon = room.cut_left(side).middle(side, side);
            icons.draw(ui, icon, (script, &statistic.icon), true);
            room.cut_left(12.0);
            let label = statistic.label.as_deref().unwrap_or_default();
            let dim = ui.font_in(16.0 * zoom, ui.colors.text_dim);
            ui.label(label, room.cut_bottom(22.0 * zoom), dim);
            ui.text(
                &figure(ui.lang, statistic, value),
                room,
                ui.font(26.0 * zoom).bold(),
            );
        },
    );
}
