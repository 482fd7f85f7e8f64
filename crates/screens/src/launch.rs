//! A game to start, and loading it.

use std::path::PathBuf;

use gridfall_content::{Data, Diagnostics, LevelId};
use gridfall_draft::{Checked, Draft};
use gridfall_session::{BotGame, Cancel, ReplayInputs, Resumed, Session, Start};
use gridfall_store::{Replay, SavedGame, Settings};

use crate::introduction::Introduction;
use crate::shared::LoadedAssets;

/// A game to start, or a level to edit.
#[derive(Clone, Debug)]
pub enum Launch {
    New(Start),
    Saved(Box<SavedGame>),
    /// A level, a picture or a replay.
    File(PathBuf),
    /// A game that a bot lost, to watch.
    Loss(Box<BotGame>),
    Edit(LevelId),
}

/// What a [`Launch`] has led to.
pub(crate) enum Opened {
    Game(Box<Loaded>),
    Draft(Box<OpenedDraft>, Box<LoadedAssets>),
}

/// A level that is ready to be edited.
pub(crate) struct OpenedDraft {
    pub(crate) draft: Draft,
    pub(crate) checked: Checked,
}

/// A game that is ready to be shown.
pub(crate) struct Loaded {
    pub(crate) session: Session,
    pub(crate) replay: Option<WatchedReplay>,
    pub(crate) assets: LoadedAssets,
    /// What a new game of a pack's level opens on.
    pub(crate) introduction: Option<Introduction>,
    /// The key of something to tell the player about it.
    pub(crate) notice: Option<&'static str>,
    /// The file of the saved game that was asked for, if the level had to start over instead.
    pub(crate) outdated_save: Option<PathBuf>,
}

/// What starts a replay, and what is still to come of it.
pub(crate) struct WatchedReplay {
    pub(crate) launch: Launch,
    pub(crate) inputs: ReplayInputs,
}

impl Launch {
    /// Too slow for a frame.
    pub(crate) fn load(
        &self,
        data: &Data,
        settings: &Settings,
        assets: &LoadedAssets,
        cancel: &Cancel,
    ) -> Result<Opened, Diagnostics> {
        let mut outdated_save = None;
        let (session, replay, notice) = match self {
            Self::Edit(id) => return open_draft(id, data, settings, assets),
            Self::New(start) => (Session::start(data, start, cancel)?, None, None),
            Self::Saved(saved) => match Session::resume(data, saved)? {
                (session, Resumed::Exactly) => (session, None, None),
                (session, Resumed::Changed) => (session, None, Some("notice.changed")),
                (session, Resumed::Restarted) => {
                    outdated_save = Some(saved.file.clone());
                    (session, None, Some("notice.board_changed"))
                }
            },
            Self::File(path) if Replay::is_replay(path) => {
                let (session, inputs) = Session::watch(data, &Replay::read(path)?)?;
                let notice = inputs.changed().then_some("notice.replay_changed");
                (
                    session,
                    Some(WatchedReplay {
                        launch: self.clone(),
                        inputs,
                    }),
                    notice,
                )
            }
            Self::Loss(game) => {
                let (launch, (session, inputs)) = (self.clone(), game.watch()?);
                let replay = WatchedReplay { launch, inputs };
                (session, Some(replay), Some("difficulty.watching"))
            }
            Self::File(path) => (
                Session::start(data, &Start::new(data.find_level(path)?), cancel)?,
                None,
                None,
            ),
        };
        let assets = assets.for_level(data, settings, session.level())?;
        let introduction = match self {
            Self::New(_) => Introduction::of(data, &session, cancel),
            _ => None,
        };
        Ok(Opened::Game(Box::new(Loaded {
            introduction,
            session,
            replay,
            assets,
            notice,
            outdated_save,
        })))
    }
}

/// A faulty level opens too, and one whose picture cannot be read opens without it.
fn open_draft(
    id: &LevelId,
    data: &Data,
    settings: &Settings,
    old: &LoadedAssets,
) -> Result<Opened, Diagnostics> {
    let mut draft = Draft::open(data, id)?;
    let checked = draft.check();
    let level = checked.level.with_mods(&checked.offer.mods);
    let assets = old
        .for_level(data, settings, &level)
        .unwrap_or_else(|fault| {
            let mut assets = old.themed(data, settings, &level);
            assets.faults.push(fault);
            assets
        });
    Ok(Opened::Draft(
        Box::new(OpenedDraft { draft, checked }),
        Box::new(assets),
    ))
}
