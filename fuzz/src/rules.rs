//! Scripts that stay loaded from one execution to the next, and the limits on their work.

use std::sync::{Arc, Mutex, MutexGuard};

use gridfall_core::{
    ActionView, Catalog, Cause, Cell, Fault, Finale, Game, Ghost, Match, Moment, Move, Moves, Pair,
    Params, Piece, Place, Progress, Rules, Scene, Setup, Subject, Table, Trigger, Value, Wave,
};
use gridfall_rules::Scripts;

use crate::STOCK;

/// One input in this many is played to the engine's own limits, however long that takes.
const UNLIMITED_EVERY: u32 = 2048;

/// For the others, in hook calls. An ordinary move makes about twenty.
const ALLOWANCE: u32 = 2500;

/// What it counts as to list a scripted mode's moves, or to try one deal.
const WHOLE_BOARD: u32 = 120;

/// Compiled mods, with one hook cache for all of their games. Compiling them for each input, or
/// only running their hooks afresh, would take nearly all of the time.
pub struct LoadedScripts {
    pub catalog: Arc<Catalog>,
    host: Arc<Mutex<Box<dyn Rules>>>,
}

impl LoadedScripts {
    pub fn new(scripts: &Scripts) -> Self {
        Self {
            catalog: Arc::clone(scripts.catalog()),
            host: Arc::new(Mutex::new(scripts.rules())),
        }
    }

    /// Deals a game whose hooks fail once they have used up an allowance. That cuts an endless
    /// cascade or a hopeless deal short, and tries the engine's rollback at any point of a move.
    ///
    /// The allowance comes from a hash of `input`, so the same input always has the same one, but
    /// the fuzzer cannot breed slow ones.
    pub fn game(&self, setup: &Setup, seed: u64, input: &[u8]) -> Result<Game, Vec<Fault>> {
        let hash = (input.iter()).fold(1_u32, |hash, &byte| {
            (hash.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9e37_79b9)
        });
        let is_unlimited = hash < u32::MAX / UNLIMITED_EVERY;
        let rules = Rationed {
            host: Arc::clone(&self.host),
            left: if is_unlimited { u32::MAX } else { ALLOWANCE },
        };
        Game::new(setup, Box::new(rules), STOCK.mechanics(), seed)
    }
}

#[derive(Clone)]
struct Rationed {
    host: Arc<Mutex<Box<dyn Rules>>>,
    left: u32,
}

impl Rationed {
    fn host(&self) -> MutexGuard<'_, Box<dyn Rules>> {
        self.host.lock().expect("a panic ends the fuzzer")
    }

    fn spend(&mut self, cost: u32) -> Result<(), Fault> {
        let left = self.left.checked_sub(cost);
        self.left = left.unwrap_or(0);
        (left.map(drop)).ok_or_else(|| Fault::new(Place::Level, "the allowance is spent"))
    }
}

macro_rules! forward {
    ($($cost:expr => $hook:ident($($name:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $hook(&mut self, table: &mut Table, $($name: $type),*) -> Result<$result, Fault> {
            self.spend($cost)?;
            self.host().$hook(table, $($name),*)
        }
    )*};
}

impl Rules for Rationed {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn catalog(&self) -> Arc<Catalog> {
        self.host().catalog()
    }

    fn begin(&mut self) {
        self.host().begin();
    }

    fn begin_show(&mut self) {
        self.host().begin_show();
    }

    fn end_show(&mut self, fault: Option<&Fault>) {
        self.host().end_show(fault);
    }

    fn culprit(&self) -> Place {
        self.host().culprit()
    }

    fn scene(&mut self, table: &mut Table) -> Scene {
        match self.spend(WHOLE_BOARD) {
            Ok(()) => self.host().scene(table),
            Err(_) => Scene::default(),
        }
    }

    forward! {
        1 => special_for(found: &Match) -> Option<(Cell, Piece)>;
        1 => score(wave: &Wave) -> i64;
        1 => piece_points(index: u32) -> Option<i64>;
        1 => combine(pair: &Pair) -> ();
        1 => react(trigger: Trigger, subject: Subject, cause: Cause) -> ();
        1 => act(moment: Moment) -> ();
        1 => finale(finale: Finale) -> bool;
        1 => spawn(entry: Cell) -> Option<Piece>;
        1 => goal(index: usize) -> Progress;
        1 => aim(index: usize) -> i64;
        1 => hopeless(index: usize) -> Option<String>;
        1 => stars() -> Option<u8>;
        1 => next_stage() -> Option<Params>;
        1 => allows(made: &Move) -> bool;
        1 => play(made: &Move) -> ();
        1 => refuse_action(index: usize, made: &Move) -> Option<&'static str>;
        1 => play_action(index: usize, made: &Move) -> ();
        1 => forbids(made: &Move) -> bool;
        1 => after_wave(wave: &Wave) -> ();
        1 => opponent(round: u32) -> bool;
        1 => tick(index: usize) -> ();
        1 => guess(index: usize) -> Option<Value>;
        1 => position_aim() -> i64;
        1 => action_view(index: usize) -> Option<ActionView>;
        1 => ghosts(made: &Move) -> Vec<Ghost>;
        10 => list_action(index: usize, moves: &mut Moves) -> ();
        WHOLE_BOARD => list_moves(moves: &mut Moves) -> ();
        WHOLE_BOARD => deal_counts(cells: usize) -> Option<[usize; 8]>;
    }
}
