//! The solver for any puzzle: a game in which nothing is hidden or left to chance.
//!
//! Three searches take turns on one [`Graph`] of positions, so that a move which one has tried is
//! free for the others. [`Seeker`] looks for any win. [`shorten`] then looks around the best line for
//! short cuts. [`Prover`] goes through all lines, shortest first, and so ends the work: with a line
//! that none can beat, or with the knowledge that there is no win.

mod every_move;
mod graph;
mod prove;
mod routes;
mod seek;
mod shorten;

use gridfall_core::{Counts, Game, Move, MoveError};

use super::search::{Aim, Search};
use super::{Progress, Solver};
use graph::{Graph, Halt, START, WIN};
use prove::Prover;
use routes::Routes;
use seek::Seeker;
use shorten::shorten;

pub(super) const SOLVER: Solver = Solver {
    aim: Aim::ShortestWin,
    pace: 1000,
    run,
    rewards_retrying: |_| true,
};

/// The moves that each search may try in its first turn.
const FIRST_TURN: u64 = 200;
/// Until there is a win, the seeker's turns are this many times as long as the prover's.
const SEEKER_SHARE: u64 = 4;

/// Searches, and starts again whenever something that it took for granted turns out to be false.
fn run(game: &mut Game, search: &Search) {
    if search.start.goals().is_empty() && search.shortest_win().is_none() {
        return;
    }
    let (mut kept, mut trusts_rules) = (counts_that_matter(game), true);
    loop {
        game.restore(&search.start);
        let shortest_before = search.shortest_win();
        let mut graph = Graph::new(game, search, kept, trusts_rules);
        let mut halt = take_turns(&mut graph, search).err();
        if matches!(halt, None | Some(Halt::OutOfBudget | Halt::Full)) {
            halt = submit_best(&mut graph, search).err().or(halt);
        }
        match halt {
            Some(Halt::Read(counts)) => kept = kept | counts,
            Some(Halt::FalsePromise(reason)) => {
                search.report(Progress::FalsePromise { reason });
                trusts_rules = false;
            }
            // With an empty memory there is room to look around the new line.
            Some(Halt::Full) if search.shortest_win() != shortest_before => {}
            Some(Halt::Fault(fault)) => return search.fail(MoveError::Fault(fault)),
            None | Some(Halt::OutOfBudget | Halt::Full) => return,
        }
    }
}

/// The counts that tell positions apart from the start. Others join them once the rules read them.
///
/// Reaching a position sooner is as good as reaching it later, even under a move limit, so the moves
/// used are left out if they can be. They cannot if running out of moves may be what wins the game,
/// or if a move may cost other than one.
fn counts_that_matter(game: &Game) -> Counts {
    let mut actions = game.catalog().actions.iter();
    let costs_vary = game.mode().is_none() || actions.any(|action| action.free && !action.booster);
    if game.state().moves_left().is_some() && (costs_vary || may_win_by_ending(game)) {
        Counts::MOVES
    } else {
        Counts::NONE
    }
}

fn may_win_by_ending(game: &Game) -> bool {
    let catalog = game.catalog();
    !catalog.answers.no_finale || catalog.goals.iter().any(|goal| goal.at_end)
}

fn take_turns(graph: &mut Graph, search: &Search) -> Result<(), Halt> {
    graph.add_start()?;
    if let Some(line) = search.winning_line() {
        graph.follow(&line)?;
    }
    let (mut seeker, mut prover) = (Seeker::new(), Prover::new(graph));
    loop {
        // Each turn costs a pass over the graph, so turns grow with it.
        let turn = FIRST_TURN.max(graph.tried() / 8);
        if !graph.has_win() {
            seeker.run(graph, SEEKER_SHARE * turn)?;
        }
        if graph.has_win() {
            seeker = Seeker::new();
            let routes = Routes::new(graph);
            submit(graph, search, &routes.to(WIN))?;
            shorten(graph, routes, turn)?;
        }
        if prover.run(graph, search.shortest_win(), turn)? {
            break;
        }
    }
    if let Some(shortest) = prover.routes().cost(WIN) {
        submit(graph, search, &prover.routes().to(WIN))?;
        // The shortest line may be too slow for a time limit.
        if search.shortest_win().is_none_or(|moves| moves > shortest) {
            return Ok(());
        }
    }
    if graph.is_exact() {
        submit_best(graph, search)?;
        search.conclude();
    }
    Ok(())
}

/// Submits the shortest win in the graph, or else the way to the position that is nearest to one.
fn submit_best(graph: &mut Graph, search: &Search) -> Result<(), Halt> {
    if search.budget.cancelled() || search.is_concluded() {
        return Ok(());
    }
    let end = if graph.has_win() {
        WIN
    } else {
        graph.nearest()
    };
    if end == START {
        return Ok(());
    }
    submit(graph, search, &Routes::new(graph).to(end))
}

/// Has the engine replay the line along `route`, and holds the rules to what they promised on it.
fn submit(graph: &mut Graph, search: &Search, route: &[u32]) -> Result<(), Halt> {
    let edges = graph.edges_along(route);
    let line: Vec<Move> = edges.iter().map(|edge| graph.made(edge).clone()).collect();
    search.submit(graph.game(), &line);
    let mut left: u32 = edges.iter().map(|edge| edge.cost).sum();
    for (made, (&position, edge)) in route.iter().zip(&edges).enumerate() {
        let needed = graph.needed(position);
        if route.last() == Some(&WIN) && needed > left {
            return Err(Halt::FalsePromise(format!(
                "`moves_needed` gave {needed} {}, where {left} will do",
                place_on(&line[..made])
            )));
        }
        left -= edge.cost;
    }
    Ok(())
}

/// Names the position that `line` leads to.
fn place_on(line: &[Move]) -> String {
    if line.is_empty() {
        return "at the start".to_owned();
    }
    let moves: Vec<_> = line.iter().map(Move::to_string).collect();
    format!("after `{}`", moves.join(" "))
}
