//! Small pictures of a pack's levels, which another thread deals a few at a time.

use std::collections::{BTreeMap, BTreeSet};

use gridfall_content::{Data, File, LevelId, Mod};
use gridfall_core::BoardData;
use gridfall_sdl::{BoardPainter, Picture, Rect, Theme, ViewOptions};
use gridfall_session::Task;
use gridfall_ui::Ui;

use crate::shared::{Shared, load_theme};

const AT_ONCE: usize = 8;
/// The longer side of a puzzle's picture, in pixels.
const PICTURE_SIDE: u32 = 320;

#[derive(Clone)]
struct Thumbnail {
    /// A level with an error has none.
    board: Option<BoardData>,
    /// With the hash of its file.
    picture: Option<(u64, Picture)>,
}

/// Thumbnails, with the art of their mods.
type Dealt = (Vec<Thumbnail>, Art);

#[derive(Default)]
pub(super) struct Thumbnails {
    /// Those of older files stand in until the new ones are ready.
    known: BTreeMap<LevelId, Thumbnail>,
    current: BTreeSet<LevelId>,
    /// The art of the mods that the levels run.
    art: Art,
    dealing: Option<(Vec<LevelId>, Task<Dealt>)>,
}

#[derive(Clone, Default)]
struct Art {
    mods: Vec<Mod>,
    theme: Option<Theme>,
}

impl Thumbnails {
    /// The files have changed, or another pack is shown.
    pub(super) fn outdate(&mut self) {
        self.current.clear();
        self.art.mods.clear();
        self.dealing = None;
    }

    #[cfg(test)]
    pub(super) fn is_working(&self) -> bool {
        self.dealing.is_some()
    }

    /// Takes in what is ready, and starts on the next few of `levels`.
    pub(super) fn update<'a>(
        &mut self,
        data: &Data,
        levels: impl Iterator<Item = &'a LevelId>,
        shared: &Shared,
    ) {
        if let Some((levels, task)) = &self.dealing {
            let Some(dealt) = task.poll() else {
                return;
            };
            self.current.extend(levels.iter().cloned());
            if let Ok((thumbnails, art)) = dealt {
                self.known.extend(levels.iter().cloned().zip(thumbnails));
                self.art = art;
            }
        }
        let next: Vec<_> = levels
            .filter(|level| !self.current.contains(level))
            .take(AT_ONCE)
            .cloned()
            .collect();
        self.dealing = (!next.is_empty()).then(|| {
            let old: Vec<_> = next
                .iter()
                .map(|level| (level.clone(), self.known.get(level).cloned()))
                .collect();
            let (data, mut art, in_use) =
                (data.clone(), self.art.clone(), shared.assets.theme.clone());
            let theme = shared.store.settings().theme.clone();
            let task = Task::spawn(&shared.wake, move |cancel| {
                let had = art.mods.len();
                let wanted = old.into_iter().take_while(|_| !cancel.is_set());
                let dealt = wanted
                    .map(|(level, old)| deal(&data, &level, old, &mut art.mods))
                    .collect();
                if art.mods.len() > had && !cancel.is_set() {
                    let previous = art.theme.as_ref().unwrap_or(&in_use);
                    art.theme = load_theme(&data.assets_with(&theme, &art.mods), previous).ok();
                }
                (dealt, art)
            });
            (next, task)
        });
    }

    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect, level: &LevelId) {
        let Some(Thumbnail { board, picture }) = self.known.get(level) else {
            return;
        };
        let Some(data) = board else {
            return ui.icon("warning", rect.center(), rect.h * 0.35, ui.colors.bad);
        };
        let mut painter = BoardPainter::default();
        painter.tiles.picture = picture.clone().map(|(_, picture)| picture);
        painter.lay_out(&data.board, ui.metrics.to_pixels(rect));
        let in_use = ui.canvas.theme().clone();
        ui.canvas
            .set_theme(self.art.theme.as_ref().unwrap_or(&in_use));
        painter.draw(
            ui.canvas,
            data,
            &ViewOptions {
                reduced_motion: true,
                ..ViewOptions::default()
            },
        );
        ui.canvas.set_theme(&in_use);
    }
}

/// Deals `level`, and adds its mods to `mods`.
fn deal(data: &Data, level: &LevelId, old: Option<Thumbnail>, mods: &mut Vec<Mod>) -> Thumbnail {
    let Ok(level) = data.level(level) else {
        return Thumbnail {
            board: None,
            picture: None,
        };
    };
    for own in level.mods() {
        if mods.iter().all(|known| known.name != own.name) {
            mods.push(own.clone());
        }
    }
    let game = level.game(level.seed.unwrap_or_default());
    let picture = level.picture.as_ref().and_then(|spec| {
        let kept = old
            .and_then(|old| old.picture)
            .filter(|(hash, _)| *hash == spec.image.hash());
        kept.or_else(|| Some((spec.image.hash(), small_picture(&spec.image)?)))
    });
    Thumbnail {
        board: game.ok().as_ref().map(BoardData::of_game),
        picture,
    }
}

/// Keeps every few pixels, since a pack may have many pictures.
fn small_picture(file: &File) -> Option<Picture> {
    let whole = gridfall_content::Picture::decode(file).ok()?;
    let step = whole.width.max(whole.height).div_ceil(PICTURE_SIDE);
    let rows = whole
        .rgba
        .chunks_exact(whole.width as usize * 4)
        .step_by(step as usize);
    let pixels = rows.flat_map(|row| row.chunks_exact(4).step_by(step as usize).flatten());
    Picture::from_rgba(
        whole.width.div_ceil(step),
        whole.height.div_ceil(step),
        pixels.copied().collect(),
    )
}
