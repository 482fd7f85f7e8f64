//! The call in progress, through which the API's functions reach the game.

use gridfall_core::{Catalog, Fault, Table};
use scoped_tls_hkt::scoped_thread_local;

use crate::{
    args::{Args, Field},
    cache::{MAX_REQUESTS, NewRequests},
    errors::{ScriptResult, raise, unplaced_fault},
    hooks::Access,
    load::Loader,
    monitor::Monitor,
    program::{Hook, Program},
    request::{Change, HookRequest, Query},
    sandbox::budget,
    testing::TestGame,
};

/// The most questions whose answers one call keeps at hand.
const MAX_QUESTIONS: usize = 8;

/// What the running script is there to do.
pub(crate) enum Phase<'a> {
    /// A script's top level, which declares things.
    Load(&'a mut Loader),
    /// A hook, with the game unless it runs before there is one.
    Hook(HookCall<'a>),
    /// A mod's test.
    Test(&'a mut TestGame<'a>),
}

pub(crate) struct HookCall<'a> {
    pub(crate) program: &'a Program,
    pub(crate) hook: &'a Hook,
    /// Which of the hook's definitions is running: 0 is the first mod's.
    pub(crate) definition: usize,
    pub(crate) args: Args<'a>,
    pub(crate) table: Option<&'a mut Table>,
    pub(crate) log: &'a mut CallLog,
    pub(crate) monitor: Option<&'a Monitor>,
}

/// The requests of one call.
#[derive(Debug, Default)]
pub(crate) struct CallLog {
    /// Answers to requests that the cache has already performed, last first.
    pub(crate) known_answers: Vec<i64>,
    pub(crate) new_requests: NewRequests,
    pub(crate) changed_board: bool,
    /// Arguments do not change, so each is recorded only the first time that it is read.
    fields: Vec<(Field, i64)>,
    /// The same goes for a question, until the game changes.
    questions: Vec<(Query, i64)>,
    length: usize,
}

/// Lets the thread-local borrow a phase, whatever the phase itself borrows.
pub(crate) trait LendPhase {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Phase));
}

impl LendPhase for Phase<'_> {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Phase)) {
        visitor(self);
    }
}

scoped_thread_local!(static mut CURRENT: for<'a> &'a mut dyn LendPhase);

/// Runs `script` in `phase`.
pub(crate) fn enter<T>(mut phase: Phase, script: impl FnOnce() -> T) -> T {
    CURRENT.set(&mut phase, script)
}

/// Lends the current phase to `work`, which must not run a script on it.
pub(crate) fn with<T>(work: impl FnOnce(&mut Phase) -> Result<T, Fault>) -> ScriptResult<T> {
    let (mut work, mut result) = (Some(work), None);
    if CURRENT.is_set() {
        CURRENT
            .with(|lender| lender.visit(&mut |phase| result = work.take().map(|work| work(phase))));
    }
    result.unwrap_or_else(|| Err(no_game())).map_err(raise)
}

fn no_game() -> Fault {
    unplaced_fault("there is no game yet at this point").with_help(
        "use this inside a hook that runs during play, or in a test after `level`".to_owned(),
    )
}

impl Phase<'_> {
    pub(crate) fn table(&self) -> Result<&Table, Fault> {
        let table = match self {
            Self::Load(_) => None,
            Self::Hook(hook_call) => hook_call.table.as_deref(),
            Self::Test(test) => test.game().map(gridfall_core::Game::table),
        };
        table.ok_or_else(no_game)
    }

    pub(crate) fn catalog(&self) -> Result<&Catalog, Fault> {
        match self {
            Self::Test(_) => self.table().map(Table::catalog),
            Self::Hook(call) if call.program.is_apart_from_rules => {
                self.table().map(Table::catalog)
            }
            _ => self.program().map(|program| &program.catalog),
        }
    }

    /// The level's scripts, as far as they have loaded.
    pub(crate) fn program(&self) -> Result<&Program, Fault> {
        match self {
            Self::Load(loader) => Ok(&loader.program),
            Self::Hook(hook_call) => Ok(hook_call.program),
            Self::Test(_) => Err(unplaced_fault("this is for mods, not for their tests")),
        }
    }

    fn perform(&mut self, request: HookRequest, needs: Access) -> Result<i64, Fault> {
        match (&mut *self, &request) {
            (Self::Hook(hook_call), _) => hook_call.perform(request, needs),
            (_, HookRequest::Query(query)) => Ok(query.answer(self.table()?)),
            (Self::Test(test), HookRequest::Change(change))
                if matches!(**change, Change::Remember(..)) =>
            {
                test.edit(|table| request.perform(table, &Args::None))
            }
            (Self::Test(_), _) => Err(unplaced_fault(
                "a test changes the game only through `play`, `wait` and `remember`",
            )),
            (Self::Load(_), _) => Err(no_game()),
        }
    }
}

impl HookCall<'_> {
    fn perform(&mut self, request: HookRequest, needs: Access) -> Result<i64, Fault> {
        if self.hook.access < needs {
            return Err(unplaced_fault(format!(
                "{} {}",
                self.hook.title,
                self.hook.access.limit()
            )));
        }
        if let HookRequest::Query(Query::Recall(key)) = &request
            && self.hook.access == Access::Public
            && self.program.catalog.secrets.contains(key)
        {
            let message = format!("{} cannot recall the secret `{key}`", self.hook.title);
            let help = "bots and hints see which moves are legal, so that must follow from what the player can see";
            return Err(unplaced_fault(message).with_help(help.to_owned()));
        }
        let table = self.table.as_deref_mut().ok_or_else(no_game)?;
        let log = &mut *self.log;
        let field = match &request {
            HookRequest::Field(field) => Some(*field),
            _ => None,
        };
        if let Some(&(_, answer)) = log.fields.iter().find(|&&(seen, _)| Some(seen) == field) {
            return Ok(answer);
        }
        if let HookRequest::Change(change) = &request {
            log.changed_board |= change.changes_board();
            log.questions.clear();
            budget::charge_operations(change.cost(&self.program.catalog));
        }
        let mut question = None;
        if let HookRequest::Query(query) = &request {
            // If this stops the script, the request is its last.
            let _ = budget::charge_work(query.work());
            if let Some(&(_, answer)) = log.questions.iter().find(|(asked, _)| asked == query) {
                return Ok(answer);
            }
            let is_kept = log.questions.len() < MAX_QUESTIONS && !matches!(query, Query::Recall(_));
            question = is_kept.then(|| query.clone());
        }
        log.length += 1;
        let answer = log.known_answers.pop().unwrap_or_else(|| {
            let answer = request.perform(table, &self.args);
            log.new_requests.incomplete |= log.length > MAX_REQUESTS;
            if !log.new_requests.incomplete {
                log.new_requests.answered.push((request, answer));
            }
            answer
        });
        log.questions.extend(question.map(|query| (query, answer)));
        log.fields.extend(field.map(|field| (field, answer)));
        Ok(answer)
    }
}

/// Reads a property of the hook's argument.
pub(crate) fn field(field: Field) -> ScriptResult<i64> {
    with(|phase| phase.perform(HookRequest::Field(field), Access::Public))
}

/// Asks the game something whose answer is one number.
pub(crate) fn query(query: Query) -> ScriptResult<i64> {
    with(|phase| phase.perform(HookRequest::Query(query), Access::Public))
}

pub(crate) fn random(bound: usize) -> ScriptResult<i64> {
    with(|phase| phase.perform(HookRequest::Random(bound), Access::Remember))
}

/// Changes the game. The answer is false if the change cannot be made.
pub(crate) fn try_change(change: Change) -> ScriptResult<bool> {
    let needs = change.needs();
    with(|phase| phase.perform(HookRequest::Change(Box::new(change)), needs)).map(|done| done == 1)
}

pub(crate) fn change_game(change: Change) -> ScriptResult<()> {
    try_change(change).map(drop)
}

/// Reads something that is the same all through a level, such as the board's shape.
pub(crate) fn read_level<T>(read: impl FnOnce(&Table) -> T) -> ScriptResult<T> {
    with(|phase| phase.table().map(read))
}

/// Reads something that is not one number, such as a set of cells. The cache records the call
/// only up to here.
pub(crate) fn read_uncached<T>(read: impl FnOnce(&Table, &Args) -> T) -> ScriptResult<T> {
    budget::charge_work(500)?;
    with(|phase| {
        let mut args = Args::None;
        if let Phase::Hook(hook_call) = phase {
            hook_call.log.new_requests.incomplete = true;
            args = hook_call.args;
        }
        Ok(read(phase.table()?, &args))
    })
}

/// Looks a name up in what the mods have declared.
pub(crate) fn read_catalog<T>(read: impl FnOnce(&Catalog) -> Result<T, Fault>) -> ScriptResult<T> {
    with(|phase| read(phase.catalog()?))
}

pub(crate) fn print(text: &str) {
    // Outside a phase, nobody is listening.
    let _ = with(|phase| {
        let monitor = match phase {
            Phase::Load(loader) => Some(&loader.program.load_output),
            Phase::Hook(hook_call) => hook_call.monitor,
            Phase::Test(test) => Some(&test.monitor),
        };
        if let Some(monitor) = monitor {
            monitor.print(text);
        }
        Ok(())
    });
}
