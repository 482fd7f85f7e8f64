//! Where the parts of the play screen go.

use gridfall_sdl::Rect;

use super::actions::{self, BarRoom};
use super::hud;
use crate::difficulty;
use gridfall_ui::{Cut, Metrics};

const GAP: f32 = 14.0;
const TOOL: f32 = 62.0;
/// In a square window: the gap, the width of the column beside the board, and a tool in it.
const TIGHT_GAP: f32 = 8.0;
const COLUMN: f32 = 186.0;
const SMALL_TOOL: f32 = 56.0;
/// Between two cards, the room for a narrow board and the lesson under it.
const NARROW_COLUMN: f32 = 480.0;
const INSPECTOR_WIDTH: f32 = 300.0;
const INSPECTOR_HEIGHT: f32 = 250.0;
/// On a narrower screen the inspector and the difficulty panel go under the board.
const INSPECTOR_BESIDE: f32 = 1100.0;

/// What there is to place. A height of 0 leaves a part out.
pub(super) struct Needs {
    /// The board's width over its height.
    pub(super) aspect: f32,
    pub(super) hud_height: f32,
    /// The widgets' own card, across the board from the HUD.
    pub(super) widgets_height: f32,
    pub(super) widgets_width: f32,
    pub(super) tools: usize,
    pub(super) action_buttons: usize,
    pub(super) lesson_height: f32,
    /// The note under the buttons always shows, so it cannot take turns with the lesson.
    pub(super) has_standing_note: bool,
    pub(super) difficulty: bool,
    pub(super) faults_height: f32,
    pub(super) inspector: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PlayLayout {
    pub(super) board: Rect,
    pub(super) hud: Rect,
    pub(super) widgets: Rect,
    pub(super) tools: Vec<Rect>,
    pub(super) actions: BarRoom,
    pub(super) lesson: Rect,
    pub(super) difficulty: Rect,
    pub(super) faults: Rect,
    pub(super) inspector: Rect,
    /// Clear of the board.
    pub(super) toasts: Rect,
}

impl PlayLayout {
    pub(super) fn new(metrics: Metrics, needs: &Needs) -> Self {
        if metrics.square {
            return Self::square(metrics.screen, needs);
        }
        let mut layout = Self::default();
        let mut room = metrics.screen.inset(GAP);
        let strip = needs.tools as f32 * (TOOL + GAP) - GAP;
        if metrics.portrait {
            layout.hud = room
                .cut_top(needs.hud_height + GAP)
                .cut_top(needs.hud_height)
                .middle(700.0, f32::MAX);
            layout.toasts = layout.hud;
            let tools = room
                .cut_bottom(TOOL + GAP)
                .cut_bottom(TOOL)
                .middle(strip, TOOL);
            layout.tools = tools
                .grid(needs.tools, 1, GAP)
                .map(|cell| cell.fit(1.0))
                .collect();
            layout.inspector = below(
                &mut room,
                if needs.inspector {
                    INSPECTOR_HEIGHT
                } else {
                    0.0
                },
            );
            if needs.difficulty {
                layout.difficulty = below(&mut room, difficulty::HEIGHT);
            }
            layout.place_board(room, needs);
            return layout;
        }
        let has_widgets = needs.widgets_height > 0.0;
        let widgets_width = if has_widgets {
            hud::SIDE_WIDTH + GAP
        } else {
            0.0
        };
        let is_beside = needs.difficulty && room.w - widgets_width >= INSPECTOR_BESIDE;
        if is_beside {
            let width = difficulty::WIDTH;
            layout.difficulty = room.cut_right(width + GAP).cut_right(width);
        }
        let is_wide = room.w - widgets_width >= INSPECTOR_BESIDE;
        if needs.inspector && is_wide {
            layout.inspector = room
                .cut_right(INSPECTOR_WIDTH + GAP)
                .cut_right(INSPECTOR_WIDTH);
        }
        let (whole, middle) = (room, room.center().x);
        room.cut_left(hud::WIDTH + GAP);
        room.cut_right(TOOL + GAP + widgets_width);
        let least = if has_widgets { NARROW_COLUMN } else { room.h };
        // The board keeps to the middle of the screen, if the HUD leaves it room to.
        let wanted = (room.h * needs.aspect + actions::width_beside(needs.action_buttons))
            .max(least)
            .min(room.w);
        let left = (middle - wanted / 2.0).clamp(room.x, room.right() - wanted + 0.01);
        let mut column = Rect {
            x: left,
            w: wanted,
            ..room
        };
        if needs.inspector && !is_wide {
            layout.inspector = below(&mut column, INSPECTOR_HEIGHT);
        }
        if needs.difficulty && !is_beside {
            layout.difficulty = below(&mut column, difficulty::HEIGHT);
        }
        layout.place_board(column, needs);
        let spare = ((column.x - room.x).min(room.right() - column.right()) / 2.0).clamp(0.0, GAP);
        layout.hud = Rect {
            x: column.x - GAP - spare - hud::WIDTH,
            w: hud::WIDTH,
            ..whole
        }
        .middle(hud::WIDTH, needs.hud_height);
        layout.toasts = Rect {
            y: whole.y,
            h: whole.h,
            ..layout.hud
        };
        layout.widgets = Rect {
            x: column.right() + GAP + spare,
            w: hud::SIDE_WIDTH,
            ..whole
        }
        .middle(hud::SIDE_WIDTH, needs.widgets_height);
        let tools = Rect {
            x: column.right() + GAP + spare + widgets_width,
            w: TOOL,
            ..whole
        }
        .middle(TOOL, strip);
        layout.tools = tools
            .grid(1, needs.tools, GAP)
            .map(|cell| cell.fit(1.0))
            .collect();
        layout
    }

    /// A strip of figures at the top, and one column at the right for the tools, the widgets and,
    /// if they fit, the actions. All the rest is the board's.
    fn square(screen: Rect, needs: &Needs) -> Self {
        let (mut layout, mut room) = (Self::default(), screen.inset(TIGHT_GAP));
        layout.hud = room.cut_top(needs.hud_height);
        layout.toasts = layout.hud;
        room.cut_top(TIGHT_GAP);
        layout.inspector = below(&mut room, f32::from(needs.inspector) * INSPECTOR_HEIGHT);
        layout.difficulty = below(&mut room, f32::from(needs.difficulty) * difficulty::HEIGHT);
        layout.faults = below(&mut room, needs.faults_height);
        let tool_rows = needs.tools.div_ceil(3);
        let tools_height = tool_rows as f32 * (SMALL_TOOL + TIGHT_GAP);
        let bar_height = actions::height_beside(needs.action_buttons);
        let has_bar =
            needs.action_buttons > 0 && tools_height + needs.widgets_height + bar_height <= room.h;
        let is_wide = has_bar || needs.widgets_height > 0.0;
        let width = if is_wide {
            needs.widgets_width.max(COLUMN)
        } else {
            TOOL
        };
        let whole = room;
        let mut column = room.cut_right(width + TIGHT_GAP).cut_right(width);
        let tools = if is_wide {
            let tools = column
                .cut_top(tools_height + 4.0)
                .cut_top(tools_height - TIGHT_GAP);
            tools.grid(needs.tools.clamp(1, 3), tool_rows, TIGHT_GAP)
        } else {
            let tools = column.middle(TOOL, needs.tools as f32 * (TOOL + GAP) - GAP);
            tools.grid(1, needs.tools, GAP)
        };
        layout.tools = tools.take(needs.tools).map(|cell| cell.fit(1.0)).collect();
        layout.widgets = column.cut_top(needs.widgets_height);
        layout.lesson = below(&mut room, needs.lesson_height);
        if has_bar {
            // The line under the board leaves out the width of a bar beside it.
            layout.lesson.w = whole.w - width + COLUMN;
            column.cut_top(TIGHT_GAP);
            layout.actions = BarRoom::column(column, needs.action_buttons);
            layout.board = room.fit(needs.aspect);
        } else {
            layout.share_with_bar(room, needs);
        }
        layout
    }

    fn place_board(&mut self, mut room: Rect, needs: &Needs) {
        self.faults = below(&mut room, needs.faults_height);
        self.lesson = below(&mut room, needs.lesson_height);
        self.share_with_bar(room, needs);
    }

    fn share_with_bar(&mut self, room: Rect, needs: &Needs) {
        let may_borrow = needs.lesson_height > 0.0 && !needs.has_standing_note;
        (self.board, self.actions) =
            BarRoom::share(room, needs.aspect, needs.action_buttons, may_borrow);
    }
}

fn below(room: &mut Rect, height: f32) -> Rect {
    room.cut_bottom(if height > 0.0 { height + 8.0 } else { 0.0 })
        .cut_bottom(height)
}
