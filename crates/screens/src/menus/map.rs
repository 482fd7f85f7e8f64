//! A pack's levels, as stops on a winding trail.

use gridfall_content::{LevelEntry, LevelId};
use gridfall_sdl::{Paint, Panel, Rect, Rgba, Vec2, vec2};
use gridfall_ui::{Action, Cut, Paging, Role, SHADOW, Tone, Ui, Widget, shorten};

use super::parts::{PlayLevel, best, draw_star_count, header, pack_name, star_count};
use super::records::choose_level;
use super::rows;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{Library, Shared};

const PER_PAGE: usize = 15;
const STOP: f32 = 84.0;
const DOT_SPACING: f32 = 19.0;

pub(crate) struct Map {
    pack: String,
    paging: Paging,
    /// The level that the player has come from, which starts with the focus.
    last_played: Option<LevelId>,
}

impl Map {
    pub(super) fn new(pack: &str) -> Self {
        Self {
            pack: pack.to_owned(),
            paging: Paging::default(),
            last_played: None,
        }
    }

    /// The map that `level` is on, open at its place.
    pub(crate) fn around(level: &LevelId, library: &Library) -> Option<Self> {
        let (pack, index) = library.place_of(level)?;
        Some(Self {
            pack: pack.id.clone(),
            paging: Paging::at(index / PER_PAGE),
            last_played: Some(level.clone()),
        })
    }
}

impl Screen for Map {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        draw(ui, shared, &self.pack, &mut self.paging, age);
        if let Some(level) = self.last_played.take() {
            ui.prefer(PlayLevel(level));
        }
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging.take(action);
        match action.get() {
            Some(PlayLevel(level)) => choose_level(level, shared),
            None => Request::Nothing,
        }
    }
}

fn draw(ui: &mut Ui, shared: &Shared, id: &str, paging: &mut Paging, age: f32) {
    let Some(pack) = shared.library.pack(id) else {
        let room = header(ui, id);
        return rows::nothing(ui, room, "menu.no_packs");
    };
    // The trail must stand out from whatever the background is.
    ui.canvas
        .fill(ui.canvas.bounds(), ui.colors.shade.fade(0.2));
    let mut room = header(ui, pack_name(ui.lang, pack));
    let is_won = |level: &LevelEntry| shared.store.record(&level.id).won;
    let next = pack.levels.iter().position(|level| !is_won(level));
    let range = paging.fit(pack.levels.len(), PER_PAGE, next.unwrap_or_default());
    let (first, levels) = (range.start, &pack.levels[range]);

    let mut footer = room.cut_bottom(60.0);
    let counts = match (ui.is_portrait(), pack.levels.len() > PER_PAGE) {
        (false, _) => Rect::new(room.right() - 170.0, 32.0, 170.0, 52.0),
        (true, true) => footer.cut_right(140.0).pad(4.0, 4.0),
        (true, false) => footer.middle(170.0, 52.0),
    };
    ui.card(counts, 26.0);
    draw_star_count(
        ui,
        counts.pad(12.0, 0.0),
        &star_count(ui.lang, &shared.store, pack.levels.iter()),
    );

    let (stops, side) = stops(ui, room, levels.len());
    let shown = ui.progress(age, 0.0, 0.4);
    for (index, pair) in stops.windows(2).enumerate() {
        ui.faded(shown, |ui| {
            trail(ui, room, pair[0], pair[1], is_won(&levels[index]))
        });
    }
    for (index, (level, &at)) in levels.iter().zip(&stops).enumerate() {
        let is_next = next == Some(first + index);
        ui.rising(age, index as f32 * 0.02, |ui| {
            stop(
                ui,
                shared,
                level,
                first + index + 1,
                Rect::around(at, Vec2::splat(side)),
                is_next,
            )
        });
        if index == 0 || is_next {
            ui.prefer(PlayLevel(level.id.clone()));
        }
    }
    paging.draw(ui, footer);
}

/// Where each level stands, and how large it is. The rows run to and fro, in a gentle wave.
fn stops(ui: &Ui, room: Rect, count: usize) -> (Vec<Vec2>, f32) {
    let columns = if ui.is_portrait() { 3 } else { 5 }.min(count.max(1));
    let rows = count.div_ceil(columns).max(1);
    let area = room
        .pad(26.0, 0.0)
        .middle(columns as f32 * 215.0, rows as f32 * 215.0);
    let cell = area.size() / vec2(columns as f32, rows as f32);
    let wave = ((cell.y - 160.0) * 0.4).clamp(0.0, 18.0);
    let place = |index: usize| {
        let (row, step) = (index / columns, index % columns);
        let column = if row % 2 == 0 {
            step
        } else {
            columns - 1 - step
        };
        let rise = if column % 2 == 0 { wave } else { -wave };
        area.origin() + cell * vec2(column as f32 + 0.5, row as f32 + 0.5) + vec2(0.0, rise - 10.0)
    };
    // Each stop needs room for its stars above and its name below.
    ((0..count).map(place).collect(), STOP.min(cell.y - 78.0))
}

/// Beads along a curve from one stop to the next, gold once it has been walked.
fn trail(ui: &mut Ui, room: Rect, from: Vec2, to: Vec2, walked: bool) {
    let (pull_from, pull_to) = if from.x == to.x {
        let outward = vec2(138.0_f32.copysign(from.x - room.center().x), 0.0);
        (from + outward, to + outward)
    } else {
        let ahead = vec2((to.x - from.x) / 2.0, 0.0);
        (from + ahead, to - ahead)
    };
    let color = if walked {
        ui.colors.accent
    } else {
        Rgba::WHITE.fade(0.8)
    };
    let bead = Panel::new(color, ui.px(6.0)).shadow(ui.px(3.0), SHADOW);
    let mut last = from;
    for step in 0..=120 {
        let t = step as f32 / 120.0;
        let middle = pull_from.lerp(pull_to, t);
        let at = from
            .lerp(pull_from, t)
            .lerp(middle, t)
            .lerp(middle.lerp(pull_to.lerp(to, t), t), t);
        if (at - last).length() >= DOT_SPACING {
            last = at;
            ui.panel(Rect::around(at, Vec2::splat(11.0)), bead);
        }
    }
}

fn stop(
    ui: &mut Ui,
    shared: &Shared,
    level: &LevelEntry,
    number: usize,
    rect: Rect,
    is_next: bool,
) {
    let record = shared.store.record(&level.id);
    let (at, name) = (rect.center(), &*shorten(ui.lang.get(&level.name), 22));
    if is_next {
        let pulse = (ui.decoration_time() * 3.0).sin();
        ui.sprite_at(
            "fx-glow",
            at,
            200.0,
            Paint::tinted(ui.colors.accent)
                .alpha(0.8 + 0.2 * pulse)
                .additive(),
        );
        ui.sprite_at(
            "fx-ring",
            at,
            rect.w * 1.6,
            Paint::tinted(ui.colors.accent.lighten(0.5)).scale(1.0 + 0.05 * pulse),
        );
    }
    let best = best(ui.lang, &shared.store, level);
    let style = ui.font(17.0).bold().centered();
    let size = vec2(
        (ui.measure(name, style, 0.0).x + 24.0).clamp(110.0, 160.0),
        if best.is_some() { 50.0 } else { 32.0 },
    );
    let mut plaque = Rect::new(at.x - size.x / 2.0, rect.bottom() + 1.0, size.x, size.y);
    ui.card(plaque, 14.0);
    plaque = plaque.pad(9.0, 4.0);
    ui.text(name, plaque.cut_top(24.0), style);
    ui.text(
        &best.unwrap_or_default(),
        plaque,
        ui.font_in(14.0, ui.colors.accent).centered(),
    );

    let widget = Widget {
        action: PlayLevel(level.id.clone()).into(),
        rect,
        label: name.to_owned(),
        role: Role::Button,
    };
    ui.widget(widget, STOP / 2.0, |ui, lit| {
        let rim = if record.won {
            ui.colors.accent
        } else {
            Rgba::WHITE
        };
        let frame = Panel::new(rim.lighten(0.4), ui.px(STOP)).gradient(rim.darken(0.35));
        ui.panel(rect, frame.shadow(ui.px(8.0), SHADOW));
        let ink = ui.button_body(
            rect.inset(6.0),
            STOP,
            Tone::Tinted(ui.gem_color((number - 1) / 5 + 4)),
            lit,
        );
        ui.text(
            &number.to_string(),
            rect.pad(15.0, 0.0).offset(vec2(0.0, -2.0)),
            ui.font_in(32.0, ink).bold().centered().shadow(SHADOW),
        );
    });
    if record.won {
        ui.stars(vec2(at.x, rect.y - 3.0), 34.0, record.stars);
    }
}
