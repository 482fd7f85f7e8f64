//! Legal moves in words. An action may have a move for every cell, so its list is cut short.

use gridfall_core::{Game, Move, suggest_or_list};

const SHOWN: usize = 12;

/// The legal moves of the action `name`, or without one, those of the mode.
fn moves_of(game: &Game, name: Option<&str>) -> Vec<String> {
    let legal = game.state().legal_moves().iter();
    let wanted = legal.filter(|made| made.action() == name);
    wanted.map(|made| made.to_string()).collect()
}

fn some_of(moves: &[String], shown: usize) -> String {
    match moves.len().saturating_sub(shown) {
        0 => moves.join(" "),
        rest => format!("{} and {rest} more", moves[..shown].join(" ")),
    }
}

/// The mode's moves, cut to `own`, and then each action's, cut to `each`.
fn lists(game: &Game, own: usize, each: usize) -> Vec<String> {
    let actions = game.catalog().actions.iter();
    let actions = actions.map(|action| some_of(&moves_of(game, Some(&action.name)), each));
    let all = [some_of(&moves_of(game, None), own)]
        .into_iter()
        .chain(actions);
    all.filter(|list| !list.is_empty()).collect()
}

/// A line with all of the mode's moves, and a line for each action that has any.
pub(super) fn lines(game: &Game) -> Vec<String> {
    lists(game, usize::MAX, SHOWN / 2)
}

/// What to try instead of `refused`.
pub(super) fn help(game: &Game, refused: &Move) -> Option<String> {
    if let Some(name) = refused.action() {
        let catalog = game.catalog();
        let own = moves_of(game, Some(name));
        if !own.is_empty() {
            return Some(format!(
                "its legal moves there are {}",
                some_of(&own, SHOWN)
            ));
        }
        if catalog.find_action(name).is_none() {
            let directions = game
                .state()
                .legal_moves()
                .iter()
                .filter_map(|made| made.direction());
            let directions = directions.map(|direction| direction.name());
            let names = catalog.actions.iter().map(|action| &*action.name);
            let near = gridfall_core::suggest(
                name,
                names.clone().chain(directions.map(|name| -> &str { name })),
            );
            let help =
                near.or_else(|| suggest_or_list(name, &names.collect::<Vec<_>>(), "actions"));
            if help.is_some() {
                return help;
            }
        }
    }
    let lists = lists(game, SHOWN, 1);
    (!lists.is_empty()).then(|| format!("the legal moves there are {}", lists.join("; ")))
}
