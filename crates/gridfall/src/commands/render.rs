//! `gridfall render`.

use std::path::PathBuf;
use std::time::Duration;

use gridfall_content::write_atomic;
use gridfall_core::{Input, Status};
use gridfall_session::{Cancel, Session};
use gridfall_solve::Options;
use gridfall_store::Folders;

use super::check_output_file;
use super::position::{DealArgs, MoveArgs, pixels, show};
use crate::cli::{CommandResult, Context, Failure, report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level file or name, or a picture
    level: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    position: MoveArgs,
    /// Draw the finished picture, or for another level the end of the solver's game
    #[arg(long)]
    solved: bool,
    #[command(flatten)]
    deal: DealArgs,
    /// The size of the PNG
    #[arg(long, value_name = "WxH", value_parser = pixels, default_value = "1280x720")]
    resolution: (u32, u32),
    /// The theme [default: jewel]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let written = args.output.canonicalize().ok();
    if written.is_some() && written == args.level.canonicalize().ok() {
        return Err(Failure::usage(format!(
            "-o {}: this is the file to draw; name another to write",
            args.output.display()
        )));
    }
    check_output_file("-o", &args.output)?;
    let level = context.level(&args.level)?;
    let seed = Some(args.position.seed(&level));
    let start = args.deal.start(level.id.clone(), seed);
    let mut session = Session::start(&context.data, &start, &Cancel::default())?;

    // A copy meets the moves first, so that a bad one is refused just as `run` refuses it.
    let mut game = session.game().fork();
    let mut events = args.position.play(&level, &mut game)?;
    let mut inputs = args.position.inputs()?;
    if args.solved && level.picture.is_none() && game.state().status() == Status::Playing {
        let cache = Folders::find().map(|folders| folders.cache);
        let options = Options {
            time: Duration::from_secs(2),
            stop_when_won: true,
            cache,
            ..Options::default()
        };
        let solution = gridfall_solve::solve(&game, &options).map_err(Failure::error)?;
        events.extend((solution.inputs.iter()).map_while(|input| game.apply(input).ok()));
        inputs.extend(solution.inputs);
    }
    show(&level, &mut game, &events);
    for input in inputs {
        match input {
            Input::Move(made) => session.play(&made),
            Input::Wait(milliseconds) => session.tick(Duration::from_millis(milliseconds.into())),
        }
        .map_err(Failure::error)?;
    }
    let (mut canvas, warnings) = gridfall_screens::render_still(
        &context.data,
        session,
        args.resolution,
        args.theme.as_deref(),
        args.solved,
    )?;
    report(&warnings);
    write_atomic(&args.output, &canvas.to_png())
        .map_err(|error| Failure::writing(&args.output, &error))
}
