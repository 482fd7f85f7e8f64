//! The sprites and sounds that a level's mods ask for.

use gridfall_core::{Color, Layer, Piece, Place, Value};
use rhai::{ASTNode, Expr, Position, Stmt};

use crate::{
    Scripts,
    keys::{APPEARANCE_KEYS, GHOST_KEYS, GoalHook},
    program::{Given, HookId, Program, ThingHooks},
    shown, syntax,
};

impl Scripts {
    /// The sprites that the mods' pieces, layers and goals need at their first hit points, and
    /// those that widgets, actions, looks, ghosts and `fly` name outright, each with the place that
    /// asks for it.
    pub fn sprites(&self) -> Vec<(String, Place)> {
        let (catalog, program) = (self.catalog(), &self.program);
        let mut found: Vec<(String, Place)> = Vec::new();
        for (name, position) in &program.declared_at {
            let (mut forms, mut has_badge) = (Vec::new(), false);
            if let Some(kind) = catalog.find_piece(name) {
                let of = catalog.piece(kind);
                has_badge = of.look.badge.is_some();
                for value in if of.numbered { of.value } else { 1 }..=of.value {
                    forms.extend(Color::ALL.map(|color| {
                        catalog.sprites(Piece {
                            value,
                            ..catalog.new_piece(kind, Some(color))
                        })
                    }));
                }
            } else if let Some(kind) = catalog.find_layer(name) {
                let of = catalog.layer(kind);
                has_badge = of.look.badge.is_some();
                forms.extend((1..=of.hp).map(|hp| catalog.layer_sprites(Layer { kind, hp })));
            }
            let names = match self.shows_usual_art(name) {
                true => forms.concat(),
                false => (forms.iter_mut().filter(|_| has_badge).filter_map(Vec::pop)).collect(),
            };
            let place = program.sources.place(*position);
            found.extend(names.into_iter().map(|name| (name, place.clone())));
        }
        for (info, goal) in catalog.goals.iter().zip(&program.goals) {
            let icon = (info.icon.clone()).filter(|icon| catalog.parse_token(icon).is_err());
            let hook = goal.hooks[GoalHook::Icon as usize];
            found.extend(icon.zip(hook.map(|hook| program.place(hook))));
        }
        for (name, position) in program.named_icons() {
            let names = shown::sprites(&name, catalog).unwrap_or_default();
            found.extend((names.into_iter()).map(|name| (name, program.sources.place(position))));
        }
        once_each(found)
    }

    /// Whether the piece or layer `name` is ever drawn with its own art: not if its `look` plainly
    /// always gives other.
    fn shows_usual_art(&self, name: &str) -> bool {
        let (catalog, program) = (self.catalog(), &self.program);
        let hooks: Option<&ThingHooks> = match catalog.find_piece(name) {
            Some(kind) => program.piece_hooks.get(kind.index()),
            None => {
                (catalog.find_layer(name)).and_then(|kind| program.layer_hooks.get(kind.index()))
            }
        };
        let gives_art = |result: &Option<Expr>| match result {
            Some(Expr::Map(map, _)) => map.0.iter().any(|(key, art)| {
                let is_nothing = |art: &Option<Expr>| matches!(art, None | Some(Expr::Unit(_)));
                key.name == "art" && !syntax::results(art).iter().any(is_nothing)
            }),
            _ => false,
        };
        let look = hooks.and_then(|hooks| hooks.look);
        !look.is_some_and(|look| program.results(look).iter().all(gives_art))
    }

    /// The sounds that the mods name, each with the place that asks for it.
    pub fn sounds(&self) -> Vec<(String, Place)> {
        let (catalog, program) = (self.catalog(), &self.program);
        let declared = program.declared_at.iter().filter_map(|(name, position)| {
            let look = (catalog
                .find_piece(name)
                .map(|kind| &catalog.piece(kind).look))
            .or_else(|| {
                catalog
                    .find_layer(name)
                    .map(|kind| &catalog.layer(kind).look)
            })?;
            Some((look.sound.clone()?, *position))
        });
        let all = declared.chain(program.texts_given_to("sound"));
        once_each((all.map(|(name, at)| (name, program.sources.place(at)))).collect())
    }
}

impl Program {
    /// What the newest definition of `hook` may return, as it is written.
    fn results(&self, hook: HookId) -> Vec<Option<Expr>> {
        let function = self.hooks[hook].definitions.last().and_then(|function| {
            let parameters = function.captured.len() + usize::from(function.takes_argument);
            (self.files[function.file].ast.iter_fn_def())
                .find(|found| found.name == function.name && found.params.len() == parameters)
        });
        let Some(function) = function else {
            return vec![None];
        };
        let mut results = syntax::function_results(function);
        syntax::visit_function(function, &mut |node| {
            if let ASTNode::Stmt(Stmt::Return(value, flags, _)) = node
                && !flags.contains(rhai::ASTFlags::BREAK)
            {
                results.extend(value.as_deref().map_or(vec![None], syntax::results));
            }
        });
        results
    }

    /// The board tokens and sprites that are written out as something to show.
    fn named_icons(&self) -> Vec<(String, Position)> {
        let mut found = self.texts_given_to("fly");
        let of_actions = self.actions.iter().map(|action| {
            let [_, _, icon, _] = &action.shown;
            icon
        });
        for icon in self
            .widgets
            .iter()
            .map(|widget| widget.icon())
            .chain(of_actions)
        {
            match icon {
                Given::Value(name) => found.extend(self.written(name)),
                Given::Hook(hook) => found.extend(syntax::texts(self.results(*hook))),
                Given::Nothing => {}
            }
        }
        for widget in &self.widgets {
            if let [Given::Value(Value::List(row)), ..] = &widget.shown {
                found.extend(row.iter().filter_map(|name| self.written(name)));
            }
        }
        if self.catalog.answers.scene || !self.actions.is_empty() {
            let functions = self.files.iter().flat_map(|file| file.ast.iter_fn_def());
            for function in functions {
                syntax::visit_function(function, &mut |node| found.extend(names_in_look(node)));
            }
        }
        found
    }

    fn written(&self, name: &Value) -> Option<(String, Position)> {
        let name = name.as_text()?;
        Some((
            name.to_owned(),
            self.position_of_text(name).unwrap_or(Position::NONE),
        ))
    }
}

/// The `art` and the `badge` of a map that has only the keys of a look or a ghost.
fn names_in_look(node: &ASTNode) -> Vec<(String, Position)> {
    let ASTNode::Expr(Expr::Map(map, _)) = node else {
        return Vec::new();
    };
    let is_known = |key: &str| (APPEARANCE_KEYS.iter().chain(&GHOST_KEYS)).any(|it| it.0 == key);
    if !map.0.iter().all(|(key, _)| is_known(&key.name)) {
        return Vec::new();
    }
    (map.0.iter())
        .filter(|(key, _)| key.name == "art" || key.name == "badge")
        .flat_map(|(_, value)| syntax::texts(syntax::results(value)))
        .filter(|(name, _)| name != "none" && !name.contains('{'))
        .collect()
}

fn once_each(mut found: Vec<(String, Place)>) -> Vec<(String, Place)> {
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found.dedup_by(|a, b| a.0 == b.0);
    found
}
