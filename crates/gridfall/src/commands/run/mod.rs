//! `gridfall run`.

mod json;

use std::path::PathBuf;

use gridfall_core::Game;
use gridfall_rules::Monitor;

use super::position::MoveArgs;
use crate::cli::{CommandResult, Context, Failure};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level file or name
    level: PathBuf,
    #[command(flatten)]
    position: MoveArgs,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let level = context.level(&args.level)?;
    let monitor = Monitor::default();
    let played = level
        .monitored_game(&level.setup, args.position.seed(&level), &monitor)
        .map_err(Failure::from)
        .and_then(|mut game| {
            let events = args.position.play(&level, &mut game)?;
            Ok((game, events))
        });
    monitor
        .take_output()
        .iter()
        .for_each(|line| note!("{line}"));
    let (game, events) = played?;
    if args.json {
        out!("{}", json::position(&level, &game, &events));
    } else {
        print_position(&game);
    }
    Ok(())
}

fn print_position(game: &Game) {
    let (state, catalog) = (game.state(), game.catalog());
    let rows = catalog.rows(state.board());
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.split(' ').collect()).collect();
    let width = |x: usize| rows.iter().map(|row| row[x].len()).max().unwrap_or(0);
    for row in &rows {
        let cells: Vec<_> = row
            .iter()
            .enumerate()
            .map(|(x, token)| format!("{token:0$}", width(x)))
            .collect();
        out!("{}", cells.join(" ").trim_end());
    }
    out!("");
    out!("status: {}", state.status().name());
    out!("score: {}", state.score());
    let left = state
        .moves_left()
        .map(|left| format!(", {left} left"))
        .unwrap_or_default();
    out!("moves: {} used{left}", state.moves_used());
    if let Some(left) = state.time_left() {
        out!("time: {:.1} s left", left as f64 / 1000.0);
    }
    for (goal, progress) in catalog.goals.iter().zip(state.goals()) {
        let met = if progress.met { ", met" } else { "" };
        out!(
            "goal: {} ({}/{}{met})",
            goal.label,
            progress.have,
            progress.need
        );
    }
    let legal: Vec<_> = state
        .legal_moves()
        .iter()
        .map(|made| made.to_string())
        .collect();
    if !legal.is_empty() {
        out!("legal moves: {}", legal.join(" "));
    }
}
