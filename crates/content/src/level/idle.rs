//! Settings that a level has written, and that do nothing.

use gridfall_core::{Fault, Game, Place, Side, SpawnRule, StarMeasure};

use super::Level;
use crate::{Diagnostic, Diagnostics};

impl Level {
    /// A warning for each setting that does nothing in `game`, or not what it seems to.
    #[doc(hidden)]
    pub fn idle_settings(&self, game: &Game) -> Diagnostics {
        let (setup, mechanic) = (game.setup(), game.mechanic());
        let in_mode = format!("in the mode `{}`", mechanic.name());
        let mut idle: Vec<(&str, &str)> = Vec::new();
        // Loading the level has already warned of `image`.
        let ignored = mechanic
            .ignored_keys()
            .iter()
            .filter(|&&key| key != "image");
        idle.extend(ignored.map(|&key| (key, &*in_mode)));
        if !mechanic.shuffles() {
            idle.push(("shuffle", &in_mode));
        }
        for key in ["spawners", "spawns"] {
            if !setup.refill && !mechanic.ignored_keys().contains(&key) {
                idle.push((key, "while `refill` is false"));
            }
        }
        if !game.catalog().pieces().any(|(_, piece)| piece.exits) {
            idle.push((
                "exits",
                "here: none of the level's mods has a piece that leaves by an exit",
            ));
        }
        if setup.time.is_none() && game.catalog().timers.is_empty() {
            idle.push(("move_time", "in a level without `time` or a timer"));
        }
        let warning = |(key, why): (&str, &str)| {
            let span = self
                .spans
                .key(key)
                .filter(|_| !self.is_read_by_script(key))?;
            let fault = self
                .source
                .error(span, format!("`{key}` does nothing {why}"));
            Some(fault.with_help("remove it").warning())
        };
        let warnings = idle.into_iter().filter_map(warning);
        let mut warnings: Diagnostics = warnings
            .chain(self.stars_out_of_order(game))
            .chain(self.stage_not_taken(game))
            .chain(
                (spawns_without_limits(game).into_iter())
                    .chain(layers_out_of_order(game))
                    .map(|fault| self.explain(&fault).warning()),
            )
            .collect();
        warnings.sort();
        warnings
    }

    /// Scripts can ask for these keys, by functions of the same names, and make their own use
    /// of them.
    fn is_read_by_script(&self, key: &str) -> bool {
        let calls: &[&str] = match key {
            "colors" => &["colors("],
            "spawners" => &["spawners("],
            "exits" => &["exits(", "exit_distance("],
            _ => &[],
        };
        let mut scripts = self.mods().iter().flat_map(|owner| owner.scripts.values());
        scripts.any(|script| calls.iter().any(|call| script.text().contains(call)))
    }

    fn stars_out_of_order(&self, game: &Game) -> Option<Diagnostic> {
        let mut ordered = game.setup().stars.clone();
        ordered.sort_unstable();
        let message = match game.catalog().hud.star_measure() {
            StarMeasure::Score => {
                "these `stars` are scores, so they should rise from one star to three"
            }
            StarMeasure::Moves => {
                ordered.reverse();
                "these `stars` are the most moves allowed, so they should fall from one star to three"
            }
            _ => return None,
        };
        if ordered == game.setup().stars {
            return None;
        }
        let help = format!(
            "write `stars = {ordered:?}`; a mod whose stars measure something else says so in `hud`"
        );
        let fault = self.source.error(self.spans.key("stars")?, message);
        Some(fault.with_help(help).warning())
    }

    /// The parameter `stage` chooses the stage of a run, and the rules say which one it became.
    fn stage_not_taken(&self, game: &Game) -> Option<Diagnostic> {
        let played = i64::from(game.catalog().hud.stage?);
        let mut params = game.setup().params.iter();
        let (key, asked) = params.find(|(key, _)| key.eq_ignore_ascii_case("stage"))?;
        let asked = asked.as_int().filter(|&asked| asked != played)?;
        let message = format!("`{key} = {asked}` does nothing: the level plays stage {played}");
        let fault = self
            .source
            .error(self.spans.of(&Place::Param(key.clone())), message);
        Some(fault.with_help("stages are counted from 1").warning())
    }
}

/// A `piece` that nothing holds back takes the place of every refill.
fn spawns_without_limits(game: &Game) -> Vec<Fault> {
    let check = |(index, rule): (usize, &SpawnRule)| {
        let least = rule.least.filter(|&least| least > 0);
        let limits = [rule.every, rule.chance, least, rule.most, rule.total];
        let piece = rule.piece.as_ref().filter(|_| limits == [None; 5])?;
        let message = format!("`{piece}` has no limit, so nothing else falls in here");
        let help = format!(
            "add `every`, `chance`, `most` or `total`; if that is meant, write weights = {{ \"{piece}\" = 1 }}"
        );
        Some(Fault::new(Place::Entry("spawns", index), message).with_help(help))
    };
    let rules = game.setup().spawns.iter();
    rules.enumerate().filter_map(check).collect()
}

/// For each kind of layer, the first cell where it is written so that it is out of reach, or so
/// that the rules collect it at once.
fn layers_out_of_order(game: &Game) -> Vec<Fault> {
    let (catalog, state) = (game.catalog(), game.state());
    let (mut seen, mut faults) = (Vec::new(), Vec::new());
    for cell in state.board().reading_order() {
        let written = (game.setup().board.as_ref())
            .and_then(|rows| rows.get(usize::from(cell.y()))?.get(usize::from(cell.x())));
        let Some(token) = written.and_then(|text| catalog.parse_token(text).ok()) else {
            continue;
        };
        for side in Side::ALL {
            let stack: Vec<_> = token.layers(side).map(|layer| layer.kind).collect();
            for (depth, &kind) in stack.iter().enumerate() {
                let of = catalog.layer(kind);
                let name = &of.name;
                let mut above = stack[depth + 1..].iter().map(|&it| catalog.layer(it));
                let is_collected = state.moves_used() == 0
                    && state.collected_layers(kind) > 0
                    && state.board().layer_of_kind(kind, cell).is_none();
                let (message, help) = match above.find(|it| it.indestructible) {
                    _ if seen.contains(&kind) => continue,
                    Some(cover) if !of.indestructible => (
                        format!(
                            "no hit can reach this `{name}`: it lies beneath `{}`, which never goes",
                            cover.name
                        ),
                        format!(
                            "layers are written from the bottom up: `{}+{name}`",
                            cover.name
                        ),
                    ),
                    _ if is_collected => (
                        format!("this `{name}` is collected before the first move"),
                        format!(
                            "layers are written from the bottom up, so put what covers it after it: `{name}+...`"
                        ),
                    ),
                    _ => continue,
                };
                seen.push(kind);
                faults.push(Fault::new(Place::Cell(cell), message).with_help(help));
            }
        }
    }
    faults
}
