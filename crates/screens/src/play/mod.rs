//! The play screen: a session, the view of its board, and all that stands around it.

mod actions;
mod aids;
mod automatic;
mod call_outs;
mod clock;
mod command;
mod counts;
mod describe;
mod difficulty;
mod draw;
mod end_card;
mod hand;
mod hud;
mod input;
mod inspector;
mod keys;
mod layout;
mod lesson;
mod numbers;
mod opening_card;
mod pause;
mod records;
mod shown;

use std::time::Duration;

use gridfall_content::{Diagnostic, Diagnostics, Level};
use gridfall_core::{Event, Move, Status};
use gridfall_sdl::{BoardInput, BoardView, Canvas, Cue, InputEvent, Notice, Picture, ViewOptions};
use gridfall_session::{HintSearch, PreparedReload, Refused, ReloadJob, Reloaded, Session};
use gridfall_ui::{Action, Ui};

use crate::difficulty::DifficultyPanel;
use crate::introduction::Introduction;
use crate::launch::{Launch, WatchedReplay};
use crate::screen::{Request, SLOW_FRAME, Screen, Showing};
use crate::shared::{FaultSource, Keys, LoadedAssets, Shared};
use actions::{HeldKeys, Offers};
use call_outs::CallOuts;
use command::Command;
use counts::ShownCounts;
use end_card::EndCard;
use inspector::Inspector;
use shown::Asked;

pub(crate) struct Play {
    pub(crate) session: Session,
    /// It was started from the editor, which leaving it goes back to.
    pub(crate) is_trial: bool,
    /// Present until the opening card is put away. Meanwhile the game stands still.
    pub(crate) introduction: Option<Introduction>,
    view: BoardView,
    call_outs: CallOuts,
    counts: ShownCounts,
    offers: Offers,
    keys: Keys,
    held: HeldKeys,
    asked: Asked,
    /// What the rules say at the start has been said.
    has_opened: bool,
    widget_changes: hud::WidgetChanges,
    /// Measured when the HUD is first drawn under these rules.
    widget_room: Option<hud::WidgetRoom>,
    picture: Option<Picture>,
    /// Some of its tiles look alike, and the player has not turned their numbers off.
    needs_numbers: bool,
    /// The version of the assets that the picture and the tiles were taken from.
    assets_version: Option<u64>,
    /// Present while a replay is watched.
    replay: Option<WatchedReplay>,
    hints: HintSearch,
    /// Present while the designer's panel is on.
    difficulty: Option<DifficultyPanel>,
    inspector: Inspector,
    /// The tutorial's hand, as it was last drawn.
    pub(crate) hand: Option<hand::HandPose>,
    end_card: Option<EndCard>,
    /// Moves come from the solver or the replay.
    automatic: bool,
    /// The solver's move, until the board is ready for it.
    found_move: Option<Move>,
    peeking: bool,
    is_best: bool,
    /// Seconds since the player or the board last did anything.
    idle: f32,
    /// How much longer timers wait for the player's first move.
    ready_in: Duration,
}

impl Play {
    pub(crate) fn new(session: Session, replay: Option<WatchedReplay>, shared: &Shared) -> Self {
        let view = BoardView::new(session.game());
        let mut play = Self {
            counts: ShownCounts::new(view.shown()),
            widget_changes: hud::WidgetChanges::default(),
            widget_room: None,
            is_trial: false,
            introduction: None,
            view,
            call_outs: CallOuts::default(),
            offers: Offers::default(),
            keys: Keys::default(),
            held: HeldKeys::default(),
            asked: Asked::default(),
            has_opened: false,
            picture: None,
            needs_numbers: false,
            assets_version: None,
            automatic: replay.is_some(),
            replay,
            hints: HintSearch::new(shared.wake.clone()),
            difficulty: None,
            inspector: Inspector::default(),
            hand: None,
            end_card: None,
            found_move: None,
            peeking: false,
            is_best: false,
            idle: -1.0,
            ready_in: clock::READY,
            session,
        };
        play.follow_settings(shared);
        play.view.deal();
        if let Some(stage) = play.session.stage().filter(|_| play.session.is_at_deal()) {
            play.view.call_out(
                &shared
                    .assets
                    .lang
                    .fill("hud.stage_begins", &[("stage", &stage)]),
                0.4,
            );
        }
        play
    }

    /// Takes the level's picture and tiles from `assets`.
    fn take_picture(&mut self, assets: &LoadedAssets) {
        let board = self.session.game().state().board();
        let tiles = assets.tiles(self.session.level(), board);
        if tiles.picture != self.picture {
            let is_alike = |it: &Picture| it.has_alike_tiles(board.width(), board.height());
            self.needs_numbers = tiles.picture.as_ref().is_some_and(is_alike);
        }
        self.picture.clone_from(&tiles.picture);
        self.view.set_tiles(tiles);
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    pub(crate) fn shows_numbers(&self, shared: &Shared) -> bool {
        self.needs_numbers || shared.store.settings().tile_numbers
    }

    pub(crate) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Whether the card at the end of the game covers the board.
    pub(crate) fn is_covered(&self) -> bool {
        self.end_card.as_ref().is_some_and(EndCard::is_open)
    }

    /// Whether the board or the score needs every frame.
    fn is_moving(&self) -> bool {
        let is_ending = self.end_card.is_none() && self.session.state().status() != Status::Playing;
        self.view.is_animating() || self.counts.is_counting() || is_ending && !self.view.is_held()
    }

    /// Ends every animation, for a still picture. With `whole`, a picture shows as it is solved.
    pub(crate) fn freeze(&mut self, whole: bool) {
        self.view.set_peek(whole);
        self.view.skip();
    }

    fn peek(&mut self, peeking: bool) {
        self.peeking = peeking && self.has_picture();
        self.view.set_peek(self.peeking);
    }

    /// Lets time pass. Unless the player `is_present`, only what is already under way goes on.
    fn run(&mut self, passed: Duration, is_present: bool, shared: &mut Shared) {
        let seconds = passed.as_secs_f32();
        if !std::mem::replace(&mut self.has_opened, true) {
            self.open(shared);
        }
        let was_busy = self.view.is_busy();
        self.view.update(passed);
        self.offers.update(seconds);
        self.call_outs.update(seconds, was_busy);
        if is_present {
            self.tick(passed, was_busy, shared);
            self.make_waiting_moves(passed, shared);
        }
        self.idle = if self.view.is_busy() || !is_present {
            0.0
        } else {
            self.idle + seconds
        };
        self.take_found_move(shared);
        if is_present && self.session.waiting().is_none() {
            self.play_by_itself(shared);
        }
        self.follow_rules();
        self.report_shown_faults(shared);
        for notice in self.view.take_notices() {
            self.take_notice(notice, shared);
        }
        self.counts.update(seconds, self.view.shown());
        self.widget_changes
            .update(seconds, &self.view.scene().widgets);
        self.inspector.listen(&self.session, shared);
        match &mut self.end_card {
            Some(card) => card.update(passed, &mut shared.cues),
            None if self.session.state().status() != Status::Playing && !self.view.is_busy() => {
                self.end_card = Some(EndCard::new(
                    &self.session,
                    self.is_replay(),
                    shared.take_new_rewards(),
                    &mut shared.cues,
                ));
                self.automatic &= self.is_replay();
                self.peek(false);
            }
            None => {}
        }
    }

    /// Takes up the settings, the tools and the picture, which can change while the game is paused.
    fn follow_settings(&mut self, shared: &Shared) {
        if self.assets_version.replace(shared.assets_version) != Some(shared.assets_version) {
            self.take_picture(&shared.assets);
            self.view.set_thousands(shared.assets.lang.thousands());
        }
        let settings = shared.store.settings();
        self.keys = Keys::of(settings);
        self.view.options = ViewOptions {
            speed: f32::from(settings.animation_speed) / 100.0,
            reduced_motion: settings.reduced_motion,
            numbers: self.shows_numbers(shared),
            coordinates: shared.tools.inspector,
            stepping: shared.tools.stepping,
            bonus_label: shared.assets.lang.get("hud.bonus").to_owned(),
        };
        self.follow_difficulty(shared);
    }

    /// Makes the move that the view has `offered`, if it has.
    fn make(&mut self, offered: Option<Move>, shared: &mut Shared) {
        if let Some(made) = offered {
            self.stop_automatic();
            let played = self.session.play(&made);
            self.show_move(played, shared);
        }
    }

    fn show_move(&mut self, played: Result<Vec<Event>, Refused>, shared: &mut Shared) {
        (self.idle, self.found_move) = (0.0, None);
        match played {
            Ok(events) => {
                self.view.play(&events, self.session.game());
                self.call_outs = CallOuts::default();
                self.offers.close_cards();
                self.ready_in = Duration::ZERO;
                self.note_scene_faults(&events);
                self.inspector.follow(&events, &self.session);
                self.save(shared);
            }
            Err(Refused::Fault(fault)) => {
                self.inspector.follow(&[], &self.session);
                self.stop_automatic();
                self.view.show(self.session.game());
                report_fault(fault, shared);
            }
            Err(_) => shared.cues.push(Cue::new("invalid")),
        }
    }

    fn show_step_back(&mut self, shared: &mut Shared) {
        self.stop_automatic();
        match self.session.retry_reload() {
            Some(Err(faults)) => shared.report(FaultSource::Reload, faults),
            Some(Ok(_)) => self.forget_old_rules(),
            None => {}
        }
        self.show_position();
        self.save(shared);
        shared.cues.push(Cue::new("swap").raised(-3.0));
    }

    fn forget_old_rules(&mut self) {
        (self.asked, self.widget_room) = (Asked::default(), None);
        self.measure_difficulty();
    }

    fn show_position(&mut self) {
        self.view.show(self.session.game());
        self.counts = ShownCounts::new(self.view.shown());
        self.found_move = None;
        self.ready_in = clock::READY;
        self.held.clear();
        self.offers = Offers::default();
        self.asked.forget_answers();
        if self.session.state().status() == Status::Playing {
            (self.end_card, self.is_best) = (None, false);
        }
    }

    fn save(&mut self, shared: &mut Shared) {
        self.count(shared);
        let is_best = self.session.save(&mut shared.store);
        self.is_best |= is_best && self.session.state().status() != Status::Playing;
    }

    fn take_notice(&mut self, notice: Notice, shared: &mut Shared) {
        let lang = &shared.assets.lang;
        match notice {
            Notice::Sound(cue) => shared.cues.push(cue),
            Notice::Wave { combo, cleared } => {
                if let Some((call_out, strength)) = self.call_outs.praise(lang, combo, cleared) {
                    self.view.call_out(call_out, strength);
                }
            }
            Notice::Said(text) => {
                self.call_outs.note_script_spoke();
                self.view.call_out(lang.get(&text), 0.5);
            }
            Notice::Shuffling => self.view.call_out(lang.get("hud.shuffled"), 0.0),
            Notice::Collected(goal) => self.counts.collect(goal),
            Notice::Ended(_) => {}
        }
    }
}

impl Screen for Play {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, showing: Showing) {
        self.follow_settings(shared);
        self.follow_rules();
        self.draw_all(ui, shared, showing.age);
        // The game under a dialog is frozen, wherever it had got to.
        ui.report.moving &= showing.is_in_front;
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(&command) => self.command(command, shared),
            None => self.act_on_difficulty(action, shared),
        }
    }

    fn is_interlude(&self) -> bool {
        (self.replay.as_ref()).is_some_and(|replay| matches!(replay.launch, Launch::Loss(_)))
    }

    fn back(&mut self, shared: &mut Shared) -> Request {
        self.command(Command::Leave, shared)
    }

    fn event(&mut self, event: &InputEvent, shared: &mut Shared) -> Option<Request> {
        // The controller's trigger steps on where there is something to step through.
        let steps = matches!(event, InputEvent::PadDown { .. })
            && (self.view.is_held() || self.is_replay());
        if shared.tools.inspector && !self.is_covered() && !steps && self.inspector.scroll(event) {
            return Some(Request::Nothing);
        }
        self.take_event(event, shared)
    }

    fn update(&mut self, passed: Duration, shared: &mut Shared, showing: Showing) {
        self.follow_settings(shared);
        if showing.is_in_front && self.introduction.is_none() {
            self.run(passed, showing.has_focus, shared);
        }
    }

    fn frame_timeout(&self, showing: Showing) -> Option<Duration> {
        if self.introduction.is_some() {
            None
        } else if showing.is_in_front && self.is_moving() {
            Some(Duration::ZERO)
        } else if showing.is_in_front && showing.has_focus && !self.is_covered() {
            Some(
                self.next_due()
                    .map_or(SLOW_FRAME, |due| due.min(SLOW_FRAME)),
            )
        } else {
            self.difficulty.as_ref()?.frame_timeout()
        }
    }

    fn prepare_sprites(&self, canvas: &mut Canvas) {
        self.view.prepare(canvas);
    }

    /// Saves the game with the time on its clock, and lets go of whatever was under way.
    fn suspend(&mut self, shared: &mut Shared) {
        self.session.save(&mut shared.store);
        self.held.clear();
        self.view.arm(None);
        self.view.input(BoardInput::Cancel);
        self.view.input(BoardInput::PointerLeft);
        self.ready_in = clock::READY;
        self.view.set_hint(None);
        self.hints.cancel();
        self.found_move = None;
        self.idle = 0.0;
    }

    fn level(&self) -> Option<&Level> {
        Some(self.session.level())
    }

    fn session(&self) -> Option<&Session> {
        Some(&self.session)
    }

    /// A replay keeps the level that it was recorded on.
    fn reload_job(&self) -> Option<ReloadJob> {
        (!self.is_replay()).then(|| self.session.reload_job())
    }

    /// A move that is still being shown jumps to its end.
    fn reload(
        &mut self,
        prepared: PreparedReload,
        shared: &mut Shared,
    ) -> Result<Reloaded, Diagnostics> {
        let prepared = prepared.checked_against(&self.session, &shared.store);
        let reloaded = self.session.reload(prepared)?;
        if reloaded != Reloaded::Same {
            self.introduction = None;
            self.show_position();
            self.forget_old_rules();
        }
        // A new seed or move time changes the playtest, and not the game in hand.
        self.measure_difficulty();
        self.follow_settings(shared);
        Ok(reloaded)
    }
}

/// A fault is printed each time that a move runs into it.
fn report_fault(fault: Diagnostic, shared: &mut Shared) {
    shared.report(FaultSource::Move, fault);
    shared.cues.push(Cue::new("invalid"));
}

#[cfg(test)]
impl Play {
    pub(crate) fn is_searching(&self) -> bool {
        self.hints.is_searching()
    }

    /// Whether a move is still being shown or counted.
    pub(crate) fn is_unsettled(&self) -> bool {
        !self.view.is_held()
            && self.introduction.is_none()
            && (self.view.is_busy() || self.is_moving() && self.view.hint().is_none())
    }

    pub(crate) fn hint(&self) -> Option<&Move> {
        self.view.hint()
    }

    /// What the opening card's button does.
    pub(crate) fn beginning() -> Action {
        Command::Begin.into()
    }

    pub(crate) fn view(&self) -> &BoardView {
        &self.view
    }

    pub(crate) fn cell_center(&self, cell: gridfall_core::Cell) -> gridfall_sdl::Vec2 {
        self.view.cell_rect(cell).center()
    }
}
