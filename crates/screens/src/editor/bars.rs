//! The tool bar, the line of options over the board, and the line of faults under it.

use gridfall_content::Diagnostic;
use gridfall_draft::{Axis, Brush};
use gridfall_sdl::{Align, Panel, Rect, Rgba};
use gridfall_ui::{Back, Button, Cut, NumberField, Ui, quoted};

use super::command::{Command, Tool};
use super::hand::Hand;
use super::palette::draw_swatch;
use super::swatch::{self, Thing};
use super::tab::Work;
use crate::shared::Shared;

/// The height of a row of the tool bar, and the side of its buttons.
pub(super) const BAR: f32 = 52.0;
const BUTTON: f32 = 40.0;

/// A panel that lets none of the background through, since small text stands on it.
pub(super) fn backing(ui: &mut Ui, rect: Rect) {
    let fill = Rgba {
        a: 255,
        ..ui.colors.panel
    };
    ui.panel(
        rect,
        Panel::new(fill, ui.px(12.0)).edge(ui.px(1.5), ui.colors.panel_edge.fade(0.7)),
    );
}

/// Takes a square off the left of `line`, and draws an icon button there. Its tooltip is its name
/// and its shortcut.
fn icon_button(ui: &mut Ui, line: &mut Rect, button: Button, name: &str, shortcut: &str) {
    let rect = line.cut_left(line.h);
    line.cut_left(4.0);
    ui.small_icon_button(rect, button);
    let tip = ui.lang.fill(
        "editor.with_key",
        &[("name", &ui.lang.get(name)), ("key", &shortcut)],
    );
    ui.tip(rect, &tip);
}

/// Draws a button for each of `commands`, which gives its icon, text, shortcut and state.
fn icon_buttons<const N: usize>(
    ui: &mut Ui,
    line: &mut Rect,
    commands: [(Command, &'static str, &str, State); N],
) {
    for (command, icon, shortcut, state) in commands {
        let name = format!("editor.tool.{icon}");
        let button = Button::new(command, icon, &name).accent_if(state == State::On);
        icon_button(
            ui,
            line,
            button.enabled(state != State::Off),
            &name,
            shortcut,
        );
    }
    line.cut_left(12.0);
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Plain,
    On,
    Off,
}

impl State {
    fn on_if(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Plain }
    }

    fn usable_if(is_usable: bool) -> Self {
        if is_usable { Self::Plain } else { Self::Off }
    }
}

/// `rect` is one row high, or two in an upright window.
pub(super) fn draw_tools(ui: &mut Ui, rect: Rect, work: &Work, hand: &Hand) {
    const TOOLS: f32 = 10.0 * (BUTTON + 4.0) + 2.0 * 12.0;
    backing(ui, rect);
    let mut rows = rect.pad(6.0, 0.0);
    let mut line = rows.cut_top(BAR).middle(rect.w, BUTTON);
    ui.small_icon_button(
        line.cut_left(BUTTON),
        Button::new(Back, "back", "menu.back"),
    );
    let play = line.cut_right(104.0);
    line.cut_right(6.0);
    let pack = line.cut_right(96.0);
    let mut tools = match rows.h > 0.0 {
        true => rows.middle(TOOLS, BUTTON),
        // They stand over the board if the name leaves room.
        false => line
            .cut_right((line.w - 260.0).max(TOOLS + 12.0))
            .cut_left(TOOLS),
    };
    let mut names = line.pad(10.0, 0.0);
    ui.text(
        ui.lang.get(&work.checked.level.name),
        names.cut_top(24.0),
        ui.font(19.0).bold(),
    );
    ui.text(
        &work.draft.id().to_string(),
        names,
        ui.font_in(13.0, ui.colors.text_dim),
    );

    let keys = Tool::ALL.map(|(_, key, _)| key.to_ascii_uppercase().to_string());
    let each = Tool::ALL.map(|(tool, _, icon)| {
        (
            Command::Tool(tool),
            icon,
            keys[tool as usize].as_str(),
            State::on_if(hand.tool == tool),
        )
    });
    icon_buttons(ui, &mut tools, each);
    let mirrors = [
        (
            Command::Symmetry(Axis::Across),
            "mirror-x",
            "X",
            State::on_if(hand.symmetry.across),
        ),
        (
            Command::Symmetry(Axis::UpDown),
            "mirror-y",
            "Y",
            State::on_if(hand.symmetry.up_down),
        ),
    ];
    icon_buttons(ui, &mut tools, mirrors);
    let steps = [
        (
            Command::Undo,
            "undo",
            "Ctrl+Z",
            State::usable_if(work.draft.can_undo()),
        ),
        (
            Command::Redo,
            "redo",
            "Ctrl+Y",
            State::usable_if(work.draft.can_redo()),
        ),
    ];
    icon_buttons(ui, &mut tools, steps);
    ui.small_button(pack, Button::new(Command::Pack, "grid", "editor.pack"));
    ui.tip(pack, "editor.pack_tip");
    ui.small_button(
        play,
        Button::new(Command::Play, "play", "menu.play").accent(),
    );
    ui.tip(play, "editor.play_tip");
    ui.prefer(Command::Play);
}

/// What the tool or the brush in hand can be set to, and a line on how to use it.
pub(super) fn draw_options(ui: &mut Ui, rect: Rect, work: &Work, hand: &Hand, can_paste: bool) {
    backing(ui, rect);
    let mut line = rect.pad(8.0, 6.0);
    let tool = hand.working_tool();
    let hint = match (tool, &hand.brush) {
        _ if hand.is_pasting() => "paste",
        (Tool::Paint, Brush::Tile(_)) => "tile",
        (Tool::Paint, Brush::Piece(_) | Brush::Layer(_)) => "brush",
        (Tool::Paint, brush) => swatch::plain_name(brush).unwrap_or("brush"),
        (Tool::Rectangle | Tool::Fill, Brush::Wall) => "wall_around",
        _ => tool.name(),
    };
    if tool == Tool::Select {
        let has = State::usable_if(!work.selection.is_empty() && !hand.is_pasting());
        let commands = [
            (Command::Copy, "copy", "Ctrl+C", has),
            (Command::Cut, "cut", "Ctrl+X", has),
            (
                Command::Paste,
                "paste",
                "Ctrl+V",
                State::usable_if(can_paste),
            ),
            (Command::Flip(Axis::Across), "flip-x", "H", has),
            (Command::Flip(Axis::UpDown), "flip-y", "V", has),
            (Command::Clear, "cross", "Delete", has),
        ];
        icon_buttons(ui, &mut line, commands);
    } else if tool.paints() {
        draw_brush(ui, &mut line, work, &hand.brush);
    }
    if line.w > 150.0 {
        let style = ui.font_in(13.0, ui.colors.text_dim).wrap();
        ui.label(&format!("editor.hint.{hint}"), line.pad(2.0, -3.0), style);
    }
}

fn draw_brush(ui: &mut Ui, line: &mut Rect, work: &Work, brush: &Brush) {
    let offer = work.draft.offer();
    let (name, style) = (swatch::name(ui.lang, brush), ui.font(15.0).bold());
    let variants = swatch::variants(brush, &offer.catalog);
    if variants.is_empty() {
        swatch::draw(
            ui,
            line.cut_left(line.h),
            &offer.catalog,
            brush,
            ui.colors.text,
        );
        line.cut_left(6.0);
        let width = ui.measure(&name, style, 0.0).x.min(170.0);
        ui.text(&name, line.cut_left(width + 2.0), style);
    }
    for variant in &variants {
        let label = match variant {
            Brush::Flow(way) => format!("editor.flow.{}", way.name()),
            _ => ui.lang.fill(
                "editor.variant",
                &[("name", &swatch::name(ui.lang, variant))],
            ),
        };
        let button = Button::new(Command::Variant(variant.clone()), "", label);
        draw_swatch(
            ui,
            line.cut_left(line.h),
            button.accent_if(variant == brush),
            variant,
            offer,
        );
        line.cut_left(2.0);
    }
    line.cut_left(12.0);
    if let Some((now, least)) =
        Thing::of(brush, &offer.catalog).and_then(|it| it.strength(&offer.catalog))
    {
        let rect = line.cut_left(104.0);
        let field = NumberField::new(
            Command::Strength,
            "editor.strength",
            Some(now.into()),
            least.into()..=255,
        );
        ui.number_field(rect, field);
        ui.tip(rect, "editor.strength_tip");
        line.cut_left(12.0);
    }
}

/// The fault that matters most, or else where the level is saved; and what the pointer is on.
pub(super) fn draw_status(
    ui: &mut Ui,
    rect: Rect,
    work: &Work,
    hand: &Hand,
    (failure, shared): (Option<&Diagnostic>, &Shared),
) {
    backing(ui, rect);
    let (mut line, layout) = (rect.pad(10.0, 3.0), work.draft.layout());
    let hovered = hand.hovered(layout);
    let mut place = line.cut_right(104.0);
    let size = ui.lang.fill(
        "editor.size",
        &[("columns", &layout.width()), ("rows", &layout.height())],
    );
    let small = ui.font_in(13.0, ui.colors.text_dim);
    ui.text(&size, place.cut_top(place.h / 2.0), small.align(Align::End));
    if let Some(cell) = hovered {
        ui.text(
            &format!("{cell}  {}", layout.token(cell)),
            place,
            ui.font(13.0).align(Align::End),
        );
    }

    let of_level = &work.checked.faults;
    let here = of_level
        .iter()
        .find(|it| hovered.is_some_and(|cell| it.cells.contains(&cell)));
    let all = failure
        .into_iter()
        .chain(of_level.iter().map(|it| &it.diagnostic));
    let all: Vec<_> = all.chain(shared.faults.errors()).collect();
    let icon = line.cut_left(22.0).center();
    line = line.pad(6.0, 0.0);
    let Some(fault) = failure
        .or(here.map(|it| &it.diagnostic))
        .or(all.first().copied())
    else {
        ui.icon("check", icon, 16.0, ui.colors.good);
        let key = if work.draft.is_stock() {
            "editor.stock"
        } else {
            "editor.sound"
        };
        ui.label(key, line, small.wrap());
        return;
    };
    let color = if fault.is_error() {
        ui.colors.bad
    } else {
        ui.colors.accent
    };
    ui.icon("warning", icon, 20.0, color);
    let mut message = quoted(&fault.message);
    if all.len() > 1 {
        message = format!(
            "{message} ({})",
            ui.lang.fill("fault.more", &[("count", &(all.len() - 1))])
        );
    }
    let advice = fault.help.as_deref().and_then(|help| help.lines().next());
    let advice = advice.map(quoted).or(fault.place()).unwrap_or_default();
    ui.text(
        &message,
        line.cut_top(line.h / 2.0),
        ui.font_in(14.0, color.lighten(0.45)).bold(),
    );
    ui.text(&advice, line, small);
    let told = |fault: &&Diagnostic| {
        format!(
            "{} {}",
            fault.place().unwrap_or_default(),
            quoted(&fault.message)
        )
    };
    ui.tip(
        rect,
        &all.iter().take(4).map(told).collect::<Vec<_>>().join("\n"),
    );
}
