//! `playtest --before`: the results of an earlier run, to compare with.

use std::path::{Path, PathBuf};

use gridfall_content::{Diagnostic, Level};
use gridfall_solve::{Playtest, Skill, WinRate};
use serde::Deserialize;

use crate::cli::CommandResult;

/// Far more than the lines of every level of a large game take.
const MOST_BYTES: u64 = 256 << 20;

/// What is needed of a line that `playtest --json` printed.
#[derive(Clone, Deserialize)]
pub(super) struct EarlierResult {
    level: String,
    bot: String,
    skill: Option<f64>,
    seed: u64,
    deal: Option<u64>,
    games: u64,
    wins: u64,
    score: Option<Mean>,
}

#[derive(Clone, Deserialize)]
struct Mean {
    mean: f64,
}

impl EarlierResult {
    pub(super) fn rate(&self) -> WinRate {
        WinRate {
            games: self.games,
            wins: self.wins.min(self.games),
        }
    }

    pub(super) fn mean_score(&self) -> Option<f64> {
        self.score.as_ref().map(|score| score.mean)
    }
}

/// The lines of the file, each with its number.
pub(super) struct EarlierRun {
    path: PathBuf,
    results: Vec<(usize, EarlierResult)>,
}

impl EarlierRun {
    pub(super) fn read(path: &Path) -> CommandResult<Self> {
        let fault = |message: String| {
            Diagnostic::error(message)
                .in_file(path.display())
                .with_help("`playtest LEVEL --json > FILE` writes the file that `--before` reads")
        };
        let text =
            read_text(path).map_err(|error| fault(format!("cannot read this file: {error}")))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let results = lines
            .filter(|(_, line)| !line.trim().is_empty())
            .map(|(number, line)| {
                let result = serde_json::from_str(line).map(|result| (number, result));
                result.map_err(|error| {
                    let error = error.to_string();
                    let cause = error.split(" at line ").next().unwrap_or_default();
                    fault(format!(
                        "line {number} is not the result of a playtest: {cause}"
                    ))
                })
            });
        let results: Vec<_> = results.collect::<Result<_, _>>()?;
        if results.is_empty() {
            return Err(fault("there is no result in this file".to_owned()).into());
        }
        Ok(Self {
            path: path.into(),
            results,
        })
    }

    /// The last result for `level`, which must be of the same games as `playtest`. If one level is
    /// tested and the file has one, they are compared whatever their names.
    pub(super) fn result_for(
        &self,
        level: &Level,
        playtest: &Playtest,
        is_only_level: bool,
    ) -> CommandResult<Option<EarlierResult>> {
        let is_pair = is_only_level && self.results.len() == 1;
        let mut results = self.results.iter();
        let Some((line, old)) = results.rfind(|(_, old)| is_pair || old.level == level.label)
        else {
            note!("{} has no result for {}", self.path.display(), level.label);
            return Ok(None);
        };
        let bot = (playtest.bot.name(), playtest.bot.skill().map(Skill::get));
        let games = (playtest.seed, playtest.deal, playtest.games);
        if (&*old.bot, old.skill) == bot && (old.seed, old.deal, old.games) == games {
            return Ok(Some(old.clone()));
        }
        let skill = old.skill.map(|skill| format!(" --skill {skill}"));
        let seed = (old.seed != playtest.seed).then(|| format!(" --seed {}", old.seed));
        let [skill, seed] = [skill, seed].map(Option::unwrap_or_default);
        let deal = match old.deal {
            deal if deal == playtest.deal => String::new(),
            Some(deal) => format!(", all dealt from seed {deal}"),
            None => ", and a fresh deal for each".to_owned(),
        };
        let message =
            format!("line {line} is of another bot or other seeds, so it is no comparison");
        Err(Diagnostic::error(message)
            .in_file(self.path.display())
            .with_help(format!(
                "play the same games, with `--bot {}{skill} --games {}{seed}`{deal}",
                old.bot, old.games
            ))
            .into())
    }
}

/// The file's text. A shell on Windows may have written it as UTF-16.
fn read_text(path: &Path) -> std::io::Result<String> {
    use std::io::Read;
    let mut bytes = Vec::new();
    (std::fs::File::open(path)?.take(MOST_BYTES)).read_to_end(&mut bytes)?;
    let Some(wide) = bytes.strip_prefix(&[0xff, 0xfe]) else {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    };
    let units = wide
        .as_chunks()
        .0
        .iter()
        .map(|&pair| u16::from_le_bytes(pair));
    Ok(String::from_utf16_lossy(&units.collect::<Vec<_>>()))
}
