//! `gridfall replay`.

use std::path::{Path, PathBuf};

use gridfall_content::Diagnostic;
use serde_json::json;

use crate::cli::{CommandResult, Context, Failure, for_each, report};
use gridfall_store::Replay;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Replay files. To watch one instead, `gridfall play FILE`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    // The exit status is the verdict on every file, whether or not anyone reads the list.
    for_each(&args.files, true, |file| verify(file, args.json, context))
}

fn verify(file: &Path, as_json: bool, context: &Context) -> CommandResult {
    let replay = Replay::read(file)?;
    let fault = |message: &str| Diagnostic::error(message).in_file(file.display());
    let verdict = gridfall_session::verify(&context.data, &replay).map_err(|faults| {
        let heading = fault("this replay cannot be played");
        Failure::Faults(std::iter::once(heading).chain(faults).collect())
    })?;
    let (state, recording) = (verdict.session.state(), &replay.game);
    if as_json {
        let line = json!({
            "replay": file.display().to_string(),
            "level": recording.level.to_string(),
            "verified": verdict.mismatch.is_none(),
            "scripts_changed": verdict.scripts_changed,
            "from_deal": recording.from.is_none(),
            "assisted": recording.assisted,
            "seed": verdict.session.seed(),
            "moves": recording.inputs,
            "score": state.score(),
            "status": state.status().name(),
            "moves_used": state.moves_used(),
        });
        out!("{line}");
    } else if verdict.mismatch.is_none() {
        let level = &recording.level;
        out!(
            "{}: verified: {level}, seed {}, {}, score {}, {} moves{}",
            file.display(),
            verdict.session.seed(),
            state.status().name(),
            state.score(),
            state.moves_used(),
            if recording.from.is_some() {
                ", from a recorded position"
            } else {
                ""
            },
        );
    }
    let Some(mismatch) = verdict.mismatch else {
        if verdict.scripts_changed {
            report(&[fault(
                "the scripts have changed since it was recorded, but it ends the same",
            )
            .warning()]);
        }
        return Ok(());
    };
    let help = if verdict.scripts_changed {
        "the scripts have changed since it was recorded; name a folder with the old ones in --data"
    } else {
        "the scripts are the same, so the file has been altered"
    };
    Err(fault(&format!("this replay does not verify: {mismatch}"))
        .with_help(help)
        .into())
}
