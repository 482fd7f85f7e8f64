//! The tool and the brush in hand, and what the pointer does with them on the board.
//!
//! Places here are in board units: the middle of the cell `x,y` is at `(x, y)`.

use gridfall_core::{Cell, CellSet};
use gridfall_draft::{Area, Brush, Layout, Stroke, Symmetry};
use gridfall_sdl::{Vec2, vec2};

use super::command::Tool;
use super::tab::Work;

/// A drag counts as in a cell within this distance of its middle, so that a diagonal one does not
/// paint the cells whose corners it cuts.
const CELL_REACH: f32 = 0.56;
/// The eraser takes a wall, and not the cell, within this distance of it.
const WALL_REACH: f32 = 0.16;

pub(super) struct Hand {
    pub(super) tool: Tool,
    pub(super) brush: Brush,
    pub(super) symmetry: Symmetry,
    /// Where the pointer is, if it is in the window.
    pub(super) pointer: Option<Vec2>,
    gesture: Option<Gesture>,
}

/// What the pointer is in the middle of.
enum Gesture {
    Draw {
        brush: Brush,
        stroke: Stroke,
        removes: bool,
    },
    Rectangle {
        from: Cell,
        removes: bool,
    },
    Select {
        from: Cell,
    },
    Move {
        area: Area,
        from: Cell,
    },
    /// The part follows the pointer until a click lays it.
    Paste(Layout),
}

impl Hand {
    pub(super) fn new(brush: Brush) -> Self {
        Self {
            tool: Tool::Paint,
            brush,
            symmetry: Symmetry::default(),
            pointer: None,
            gesture: None,
        }
    }

    /// The place of the grid that the pointer is on.
    pub(super) fn hovered(&self, layout: &Layout) -> Option<Cell> {
        cell_at(self.pointer?, layout)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn is_pasting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Paste(_)))
    }

    /// The cell that a portal is being drawn from.
    pub(super) fn portal_start(&self) -> Option<Cell> {
        match &self.gesture {
            Some(Gesture::Draw {
                brush: Brush::Portal,
                stroke: Stroke::Path(cells),
                removes: false,
            }) => cells.first().copied(),
            _ => None,
        }
    }

    /// The tool that works with the brush: belts, portals and tiles have no area to fill.
    pub(super) fn working_tool(&self) -> Tool {
        match self.brush {
            Brush::Belt | Brush::Portal | Brush::Tile(_) if self.tool.paints() => Tool::Paint,
            _ => self.tool,
        }
    }

    /// The edge that a click would build a wall on, or take one from.
    pub(super) fn hovered_edge(&self, layout: &Layout) -> Option<(Cell, Cell)> {
        let (edge, distance, _) = nearest_edge(self.pointer?, layout)?;
        match (self.working_tool(), &self.brush) {
            (Tool::Paint, Brush::Wall) => Some(edge),
            (Tool::Erase, _) if distance < WALL_REACH && layout.has_wall(edge.0, edge.1) => {
                Some(edge)
            }
            _ => None,
        }
    }

    /// The cells that a click would change, but for their mirror images.
    pub(super) fn reach(&self, work: &Work) -> CellSet {
        let (layout, offer) = (work.draft.layout(), work.draft.offer());
        let Some(cell) = self.hovered(layout) else {
            return CellSet::EMPTY;
        };
        match self.working_tool() {
            Tool::Fill => layout.region(cell, |a, b| offer.is_same_token(a, b)),
            Tool::Paint => self.brush.footprint(cell, layout, offer),
            _ => CellSet::of(cell),
        }
    }

    /// A button has gone down. The second one `removes` what the brush lays.
    pub(super) fn press(&mut self, removes: bool, work: &mut Work) {
        if self.is_pasting() && !removes && self.hovered(work.draft.layout()).is_some() {
            return self.finish(work);
        }
        // A second button during a drag calls it off.
        if self.cancel(work) {
            return;
        }
        let layout = work.draft.layout();
        let (Some(cell), edge) = (self.hovered(layout), self.hovered_edge(layout)) else {
            work.selection = CellSet::EMPTY;
            return;
        };
        let has_wall = edge.is_some_and(|(a, b)| layout.has_wall(a, b));
        let start = edge.map_or(Stroke::Path(vec![cell]), |edge| Stroke::Edges(vec![edge]));
        let draw = |brush: &Brush, stroke, removes| Gesture::Draw {
            brush: brush.clone(),
            stroke,
            removes,
        };
        let toggles = removes || has_wall || self.brush.toggles_off(layout, cell);
        self.gesture = Some(match self.working_tool() {
            Tool::Pick => return self.pick(work),
            Tool::Paint => draw(&self.brush, start, toggles),
            Tool::Erase => draw(&Brush::Eraser, start, true),
            Tool::Fill => draw(&self.brush, Stroke::Cells(self.reach(work)), removes),
            Tool::Rectangle => Gesture::Rectangle {
                from: cell,
                removes,
            },
            Tool::Select if removes => return work.selection = CellSet::EMPTY,
            Tool::Select => match Area::around(work.selection) {
                Some(area) if work.selection.contains(cell) => Gesture::Move { area, from: cell },
                _ => Gesture::Select { from: cell },
            },
        });
        work.draft.end_step();
        self.show(work);
    }

    /// Takes what is under the pointer as the brush.
    pub(super) fn pick(&mut self, work: &Work) {
        if let Some(cell) = self.hovered(work.draft.layout()) {
            self.take(Brush::picked(work.draft.layout(), cell, work.draft.offer()));
        }
    }

    pub(super) fn take(&mut self, brush: Brush) {
        self.brush = brush;
        if !self.tool.paints() {
            self.tool = Tool::Paint;
        }
    }

    /// The pointer has moved to `to`.
    pub(super) fn point(&mut self, to: Vec2, work: &mut Work) {
        let from = self.pointer.replace(to).unwrap_or(to);
        let layout = work.draft.layout();
        let has_changed = match &mut self.gesture {
            None => false,
            Some(Gesture::Draw { stroke, brush, .. }) => extend(
                stroke,
                (from, to),
                matches!(brush, Brush::Belt | Brush::Flow(_)),
                layout,
            ),
            Some(_) => nearest_middle(from) != nearest_middle(to),
        };
        if has_changed {
            self.show(work);
        }
    }

    /// A button has come up.
    pub(super) fn release(&mut self, work: &mut Work) {
        if !self.is_pasting() {
            self.finish(work);
        }
    }

    pub(super) fn start_pasting(&mut self, part: Layout, work: &mut Work) {
        self.finish(work);
        work.draft.end_step();
        (self.tool, self.gesture) = (Tool::Select, Some(Gesture::Paste(part)));
        self.show(work);
    }

    /// Takes back what is under way, and says whether anything was.
    pub(super) fn cancel(&mut self, work: &mut Work) -> bool {
        work.draft.cancel_stroke();
        match self.gesture.take() {
            Some(Gesture::Move { area, .. }) => work.selection = area.cells(),
            Some(Gesture::Paste(_) | Gesture::Select { .. }) => work.selection = CellSet::EMPTY,
            Some(_) => {}
            None => return false,
        }
        true
    }

    /// Keeps a stroke as far as it has come. A part that has not been laid is taken back.
    pub(super) fn let_go(&mut self, work: &mut Work) {
        if self.is_pasting() {
            self.cancel(work);
        }
        self.finish(work);
    }

    /// Lets go of a stroke that the draft has ended, because its file was saved from elsewhere.
    pub(super) fn follow(&mut self, work: &Work) {
        self.gesture
            .take_if(|it| !matches!(it, Gesture::Select { .. }) && !work.draft.is_in_stroke());
    }

    fn finish(&mut self, work: &mut Work) {
        if self.gesture.take().is_some() {
            work.draft.end_step();
        }
    }

    /// Makes the draft show the gesture as far as it has come.
    fn show(&self, work: &mut Work) {
        let (offer, grid) = (work.draft.offer().clone(), work.draft.layout().area());
        let at = nearest_middle(self.pointer.unwrap_or_default());
        let clamp = |at: f32, last: u8| at.clamp(0.0, last.into()) as u8;
        let nearest = Cell::new(clamp(at.x, grid.last.x()), clamp(at.y, grid.last.y()));
        let is_on_grid = self.hovered(work.draft.layout()).is_some();
        let draft = &mut work.draft;
        let mut paint = |brush: &Brush, stroke: &Stroke, removes| {
            draft.stroke(|layout| brush.paint(layout, stroke, self.symmetry, removes, &offer));
        };
        match &self.gesture {
            None => {}
            Some(Gesture::Draw {
                brush,
                stroke,
                removes,
            }) => paint(brush, stroke, *removes),
            Some(Gesture::Rectangle { from, removes }) => {
                paint(
                    &self.brush,
                    &Stroke::Cells(Area::between(*from, nearest).cells()),
                    *removes,
                );
            }
            Some(Gesture::Select { from }) => {
                work.selection = Area::between(*from, nearest).cells()
            }
            Some(Gesture::Move { area, from }) => {
                let along = |of: fn(Cell) -> u8| i32::from(of(nearest)) - i32::from(of(*from));
                let (dx, dy) = within(*area, (along(Cell::x), along(Cell::y)), grid);
                draft.stroke(|layout| layout.shift(*area, (dx, dy)));
                work.selection = area.cells().shifted(dx, dy);
            }
            Some(Gesture::Paste(part)) if is_on_grid => {
                let start = |at: u8, side: u8| i32::from(at) - i32::from(side - 1) / 2;
                let corner = (
                    start(nearest.x(), part.width()),
                    start(nearest.y(), part.height()),
                );
                let (x, y) = within(part.area(), corner, grid);
                draft.stroke(|layout| layout.paste(part, (x, y)));
                work.selection = part.area().cells().shifted(x, y) & grid.cells();
            }
            Some(Gesture::Paste(_)) => {
                draft.stroke(|_| {});
                work.selection = CellSet::EMPTY;
            }
        }
    }
}

/// As much of the shift `by` as keeps `area` on `grid`.
pub(super) fn within(area: Area, by: (i32, i32), grid: Area) -> (i32, i32) {
    let limit = |by: i32, of: fn(Cell) -> u8| {
        let room = i32::from(of(grid.last)) - i32::from(of(area.last));
        by.min(room).max(-i32::from(of(area.first)))
    };
    (limit(by.0, Cell::x), limit(by.1, Cell::y))
}

pub(super) fn cell_at(at: Vec2, layout: &Layout) -> Option<Cell> {
    let at = nearest_middle(at);
    Cell::at(at.x as i32, at.y as i32)
        .filter(|it| it.x() < layout.width() && it.y() < layout.height())
}

/// The two cells of the edge nearest to `at`, how far away it is, and how far its nearer end is.
fn nearest_edge(at: Vec2, layout: &Layout) -> Option<((Cell, Cell), f32, f32)> {
    let off = at - nearest_middle(at);
    let (to_side, to_top) = (0.5 - off.x.abs(), 0.5 - off.y.abs());
    let step = match to_side < to_top {
        true => vec2(off.x.signum(), 0.0),
        false => vec2(0.0, off.y.signum()),
    };
    let (a, b) = (
        cell_at(at, layout)?,
        cell_at(nearest_middle(at) + step, layout)?,
    );
    Some((
        (a.min(b), a.max(b)),
        to_side.min(to_top),
        to_side.max(to_top),
    ))
}

/// Adds what the pointer has passed between two places to `stroke`, and says whether there was
/// anything. A path that `is_unbroken` goes round a corner that the pointer has cut.
fn extend(
    stroke: &mut Stroke,
    (from, to): (Vec2, Vec2),
    is_unbroken: bool,
    layout: &Layout,
) -> bool {
    let before = stroke.clone();
    let samples = ((to - from).length() * 10.0).ceil().clamp(1.0, 1000.0);
    for at in (1..=samples as u32).map(|step| from.lerp(to, step as f32 / samples)) {
        match stroke {
            Stroke::Path(cells) => {
                let cell =
                    cell_at(at, layout).filter(|_| (at - nearest_middle(at)).length() < CELL_REACH);
                if let Some((cell, &last)) =
                    cell.zip(cells.last()).filter(|(cell, last)| cell != *last)
                {
                    let is_diagonal =
                        last.distance(cell) == 2 && last.x() != cell.x() && last.y() != cell.y();
                    cells.extend(
                        (is_unbroken && is_diagonal).then(|| Cell::new(cell.x(), last.y())),
                    );
                    cells.push(cell);
                }
            }
            Stroke::Edges(edges) => {
                let along = nearest_edge(at, layout)
                    .filter(|&(_, away, to_end)| away < 0.22 && to_end > 0.3);
                edges.extend(along.map(|it| it.0).filter(|edge| !edges.contains(edge)));
            }
            Stroke::Cells(_) => {}
        }
    }
    *stroke != before
}

fn nearest_middle(at: Vec2) -> Vec2 {
    vec2(at.x.round(), at.y.round())
}
