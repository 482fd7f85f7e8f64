//! `gridfall run`.

mod json;

use std::path::PathBuf;

use gridfall_core::{Game, Widget, WidgetValue};
use gridfall_rules::Monitor;

use super::legal_moves;
use super::position::{DealArgs, MoveArgs, show};
use crate::cli::{CommandResult, Context, Failure};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level file or name
    level: PathBuf,
    #[command(flatten)]
    position: MoveArgs,
    #[command(flatten)]
    deal: DealArgs,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let mut level = context.level(&args.level)?;
    args.deal.apply(&mut level);
    let monitor = Monitor::default();
    let played = level
        .monitored_game(&level.setup, args.position.seed(&level), &monitor)
        .map_err(Failure::from)
        .and_then(|mut game| Ok((args.position.play(&level, &mut game)?, game)));
    let print_output = || {
        monitor
            .take_output()
            .iter()
            .for_each(|line| note!("{line}"))
    };
    print_output();
    let (events, mut game) = played?;
    let (scene, stars) = show(&level, &mut game, &events);
    print_output();
    if args.json {
        out!(
            "{}",
            json::position(&level, &game, &events, stars, &scene.widgets)
        );
    } else {
        print_position(&game, &scene.widgets);
    }
    Ok(())
}

fn print_position(game: &Game, widgets: &[Widget]) {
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
    for widget in widgets {
        out!("widget: {} = {}", widget.name, widget_text(&widget.value));
    }
    for (number, line) in legal_moves::lines(game).iter().enumerate() {
        out!("{:13}{line}", if number == 0 { "legal moves:" } else { "" });
    }
}

fn widget_text(value: &WidgetValue) -> String {
    match value {
        WidgetValue::Counter(number) => number.to_string(),
        WidgetValue::Meter(number, most) => format!("{number}/{most}"),
        WidgetValue::Text(text) => text.clone(),
        WidgetValue::Icons(icons) => {
            let names: Vec<_> = icons.iter().map(|icon| icon.name.as_str()).collect();
            format!("[{}]", names.join(" "))
        }
    }
}
