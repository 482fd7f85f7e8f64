//! The line under the board: a lesson, a picture's caption, or how far a replay has come.

use gridfall_sdl::Rect;
use gridfall_ui::{Cut, Ui};

use super::Play;

const ONE_LINE: f32 = 42.0;
/// A script's lesson is not known beforehand, and is given this many lines.
const SCRIPTED_LINES: usize = 2;

impl Play {
    pub(super) fn line(&self, ui: &Ui) -> Option<String> {
        if let Some((have, need)) = self.replay.as_ref().map(|replay| replay.inputs.progress()) {
            let [have, need] = [have, need].map(|moves| ui.lang.number(moves as i64));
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
        let line = match (&self.view.scene().lesson, &level.lesson) {
            (Some(scripted), _) => scripted,
            (None, Some(lesson)) if self.session.is_in_lesson() => lesson,
            (None, lesson) => caption.or(lesson.as_ref())?,
        };
        Some(ui.lang.get(line).trim().to_owned()).filter(|line| !line.is_empty())
    }

    /// Whether the line is a tutorial step's, which makes no sense without the board in view.
    pub(super) fn is_telling_step(&self) -> bool {
        let mut steps = self.session.game().setup().tutorial.iter();
        steps.any(|step| self.view.scene().lesson.as_ref() == Some(&step.text))
    }

    /// Room for the longest line that may stand there, so that the board never moves.
    pub(super) fn line_height(&self, ui: &Ui, is_narrow: bool) -> f32 {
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
        let letters = if is_narrow { 56 } else { 80 };
        let rows_in = |line: &str| line.chars().count().div_ceil(letters).max(1);
        let rows = |text| ui.lang.get(text).trim().lines().map(rows_in).sum::<usize>();
        let game = self.session.game();
        let scripted = game.catalog().hud.lesson || !game.setup().tutorial.is_empty();
        let rows = lines.into_iter().flatten().map(rows);
        match rows.chain(scripted.then_some(SCRIPTED_LINES)).max() {
            None => 0.0,
            Some(0 | 1) => ONE_LINE,
            Some(rows) => 8.0 + 25.0 * rows.min(4) as f32,
        }
    }
}

/// Draws `line` at the top of `room`, on a card that is no larger than it needs.
pub(super) fn draw(ui: &mut Ui, mut room: Rect, line: &str) {
    let mut style = ui.font(19.0).centered();
    let mut width = ui.measure(line, style, 0.0).x + 40.0;
    if line.contains('\n') || width > room.w && room.h > 60.0 {
        style = style.wrap();
    } else if width > room.w && room.h > ONE_LINE {
        // Two lines of about the same length.
        (style, width) = (style.wrap(), width / 2.0 + 90.0);
    } else {
        room = room.cut_top(ONE_LINE);
    }
    let rect = room.middle(width, room.h);
    ui.card(rect, 21.0);
    ui.text(line, rect.pad(16.0, 3.0), style);
}
