//! Installing or uninstalling, off the frame loop, and what came of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gridfall_content::{Data, Diagnostic, Diagnostics, LevelId};
use gridfall_sdl::vec2;
use gridfall_session::{Cancel, Task};
use gridfall_share::{Bundle, install, uninstall};
use gridfall_ui::{Action, Button, Choice, Cut, Lang, Ui, draw_faults, faults_height, shorten};

use super::form::{BUTTON, FRAME, buttons, cancel, done};
use super::unfinished::choose_level;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{LogEntry, Shared};

pub(crate) struct Installing {
    /// The key of its title if it fails.
    refusal: &'static str,
    /// Set by whichever comes first: the player's Back, or the start of the writing.
    is_decided: Arc<AtomicBool>,
    task: Task<Result<Done, Diagnostics>>,
    outcome: Option<Result<Done, Diagnostics>>,
}

struct Done {
    /// The key of its title.
    title: &'static str,
    lines: Vec<String>,
    level: Option<LevelId>,
    warnings: Diagnostics,
    /// The files as they now are.
    data: Data,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PlayIt;

impl Choice for PlayIt {}

/// Back, while the work goes on. It is a widget apart, so that the focus does not stay on Back.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop;

impl Choice for Stop {}

impl Installing {
    /// Installs an archive, a folder or a script.
    pub(crate) fn file(path: PathBuf, shared: &Shared) -> Self {
        Self::bundle(move |_| Bundle::read(&path), shared)
    }

    /// Installs the level in `text`.
    pub(crate) fn pasted(text: String, shared: &Shared) -> Self {
        let label = shared.assets.lang.get("mods.clipboard").to_owned();
        Self::bundle(move |data| Bundle::of_pasted(data, &label, &text), shared)
    }

    fn bundle(
        read: impl FnOnce(&Data) -> Result<Bundle, Diagnostic> + Send + 'static,
        shared: &Shared,
    ) -> Self {
        let check = shared.check;
        let is_decided = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&is_decided);
        Self::start(
            "mods.cannot_install",
            is_decided,
            shared,
            move |data, lang, cancel| {
                let bundle = read(data)?;
                let installed = install(data, &bundle, |data, keys| {
                    let mut faults = check(data, keys);
                    let is_stopped = cancel.is_set() || seen.swap(true, Ordering::SeqCst);
                    faults.extend(is_stopped.then(|| Diagnostic::error("cancelled")));
                    faults
                })?;
                let line = |part: &gridfall_share::Part| {
                    let kind = lang.get(&format!("mods.{}", part.kind)).to_owned();
                    lang.fill(
                        "mods.part",
                        &[("kind", &kind), ("name", &shorten(&part.name, 40))],
                    )
                };
                let mut lines: Vec<_> = bundle.parts.iter().map(line).collect();
                lines.extend(installed.versions.map(|(old, new)| {
                    let (old, new) = (shorten(&old, 20), shorten(&new, 20));
                    lang.fill("mods.versions", &[("old", &old), ("new", &new)])
                }));
                let count = installed.warnings.len();
                lines.extend(
                    (count > 0).then(|| lang.fill("mods.with_warnings", &[("count", &count)])),
                );
                Ok(Done {
                    title: if installed.is_update {
                        "mods.updated"
                    } else if installed.is_new {
                        "mods.installed"
                    } else {
                        "mods.already"
                    },
                    lines,
                    level: installed.first_level,
                    warnings: installed.warnings,
                    data: data.refresh(),
                })
            },
        )
    }

    /// Uninstalls what is called `name`.
    pub(crate) fn undone(name: String, shared: &Shared) -> Self {
        let is_decided = Arc::new(AtomicBool::new(true));
        Self::start(
            "mods.cannot_uninstall",
            is_decided,
            shared,
            move |data, lang, _| {
                let gone = uninstall(data, &name)?;
                let kept = gone
                    .kept_in
                    .map(|folder| lang.fill("mods.kept", &[("path", &folder.display())]));
                let needs = |name: &String| lang.fill("mods.needed_by", &[("name", name)]);
                let lines = [name]
                    .into_iter()
                    .chain(kept)
                    .chain(gone.dependents.iter().map(needs));
                Ok(Done {
                    title: "mods.uninstalled",
                    lines: lines.collect(),
                    level: None,
                    warnings: Diagnostics::default(),
                    data: data.refresh(),
                })
            },
        )
    }

    fn start(
        refusal: &'static str,
        is_decided: Arc<AtomicBool>,
        shared: &Shared,
        work: impl FnOnce(&Data, &Lang, &Cancel) -> Result<Done, Diagnostics> + Send + 'static,
    ) -> Self {
        let (data, lang) = (shared.data.clone(), shared.assets.lang.clone());
        Self {
            refusal,
            is_decided,
            task: Task::spawn(&shared.wake, move |cancel| {
                work(&data.refresh(), &lang, cancel)
            }),
            outcome: None,
        }
    }
}

impl Screen for Installing {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let (title, text, closing) = match &self.outcome {
            None => (
                "mods.working",
                ui.lang.get("mods.checking").to_owned(),
                vec![Button::new(Stop, "back", "menu.back")],
            ),
            Some(Ok(it)) if it.level.is_some() => {
                let play = Button::new(PlayIt, "play", "menu.play").accent();
                (it.title, it.lines.join("\n"), vec![cancel(), play])
            }
            Some(Ok(it)) => (it.title, it.lines.join("\n"), done()),
            Some(Err(faults)) => {
                let errors: Vec<_> = faults.iter().filter(|it| it.is_error()).collect();
                let size = vec2(820.0, FRAME + faults_height(&errors) + 20.0 + BUTTON);
                return ui.dialog(age, size, ui.lang.get(self.refusal), |ui, mut room| {
                    buttons(ui, room.cut_bottom(BUTTON), done());
                    draw_faults(ui, room.cut_top(faults_height(&errors)), &errors);
                });
            }
        };
        ui.dialog(
            age,
            vec2(640.0, 320.0),
            ui.lang.get(title),
            |ui, mut room| {
                buttons(ui, room.cut_bottom(BUTTON), closing);
                ui.prefer(PlayIt);
                ui.text(&text, room.pad(0.0, 10.0), ui.font(22.0).centered().wrap());
            },
        );
    }

    fn update(&mut self, _: Duration, shared: &mut Shared, _: Showing) {
        let Some(outcome) = self.task.poll() else {
            return;
        };
        let outcome = outcome.map_err(Into::into).flatten();
        let faults = outcome
            .as_ref()
            .map_or_else(|faults| faults, |it| &it.warnings);
        shared
            .log
            .extend(faults.iter().cloned().map(LogEntry::Fault));
        if let Ok(done) = &outcome {
            // The watcher will bring the same, but Play may be pressed before it does.
            shared.data = done.data.clone();
        }
        self.outcome = Some(outcome);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        if action.get::<Stop>().is_some() {
            return self.back(shared);
        }
        match (action.get(), &self.outcome) {
            (
                Some(PlayIt),
                Some(Ok(Done {
                    level: Some(level), ..
                })),
            ) => choose_level(level, shared),
            _ => Request::Nothing,
        }
    }

    fn back(&mut self, shared: &mut Shared) -> Request {
        if self.outcome.is_none() {
            // Once the writing has begun, the dialog stays to tell how it went.
            if self.is_decided.swap(true, Ordering::SeqCst) {
                return Request::Nothing;
            }
            shared.toast("cross", self.refusal);
        }
        Request::CloseDialogs
    }
}
