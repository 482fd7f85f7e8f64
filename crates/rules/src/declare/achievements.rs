//! Declaring statistics and achievements.

use gridfall_core::Fault;
use rhai::{Array, Dynamic, Map, Position};

use super::{asset_name, each_key, required};
use crate::{
    achievements::{Achievement, Declared, Statistic},
    convert::{self, boolean, int_in},
    errors::{unknown, unplaced_fault},
    hooks::Access,
    keys::{ACHIEVEMENT_KEYS, STATISTIC_KEYS},
    load::Loader,
    shown,
};

/// The most statistics in one script, and the most achievements.
const MAX_OF_EACH: usize = 256;
const MAX_SPRITES: usize = 4;

impl Loader {
    fn declared(&mut self) -> Result<&mut Declared, Fault> {
        self.achievements.as_mut().ok_or_else(|| {
            let help = "put this in achievements.rhai, and add `achievements = \"achievements.rhai\"` to mod.toml";
            unplaced_fault("statistics and achievements are no part of a game's rules")
                .with_help(help.to_owned())
        })
    }

    pub(crate) fn declare_statistic(
        &mut self,
        name: &str,
        map: &Map,
        position: Position,
    ) -> Result<(), Fault> {
        let declared = self.declared()?;
        let (key, owner) = (declared.key(name), declared.owner.clone());
        let taken = declared.statistics.iter().map(|it| &it.key);
        check_name(name, &key, taken, "statistics")?;
        let mut hook = None;
        let mut it = Statistic {
            key,
            label: None,
            group: None,
            icon: vec!["icon-score".into()],
            keeps_most: false,
            is_time: false,
            is_of_levels: map.contains_key("level"),
            place: self.program.sources.place(position),
            mode: None,
            pack: None,
            daily: false,
            hook: 0,
        };
        each_key(name, map, &[&STATISTIC_KEYS], |key, value| {
            let line = || convert::optional(value, shown::line);
            match key {
                "game" | "level" => self.hook(&mut hook, name, key, Access::Read, value)?,
                "label" => it.label = line()?,
                "group" => it.group = line()?,
                "mode" => it.mode = line()?,
                "pack" => it.pack = line()?,
                "daily" => it.daily = boolean(value)?,
                "time" => it.is_time = boolean(value)?,
                "icon" => it.icon = sprites(value)?,
                _ => {
                    it.keeps_most = match &*convert::text(value)? {
                        "sum" => false,
                        "most" => true,
                        word => return Err(unknown("way to keep it", word, ["sum", "most"])),
                    }
                }
            }
            Ok(())
        })?;
        let has_both = it.is_of_levels && map.contains_key("game");
        it.hook = hook.filter(|_| !has_both).ok_or_else(|| {
            unplaced_fault(format!("`{name}` needs either the key `game` or `level`"))
        })?;
        // A record does not tell which mods its level runs.
        if it.is_of_levels && it.mode.is_none() {
            it.pack = it.pack.or(owner);
        }
        self.declared()?.statistics.push(it);
        Ok(())
    }

    pub(crate) fn declare_achievement(
        &mut self,
        name: &str,
        map: &Map,
        position: Position,
    ) -> Result<(), Fault> {
        let place = self.program.sources.place(position);
        let declared = self.declared()?;
        let key = declared.key(name);
        let taken = declared.achievements.iter().map(|it| &it.key);
        check_name(name, &key, taken, "achievements")?;
        let mut it = Achievement {
            key,
            label: String::new(),
            text: String::new(),
            icon: Vec::new(),
            statistic: 0,
            at: 1,
            place,
        };
        each_key(name, map, &[&ACHIEVEMENT_KEYS], |key, value| {
            match key {
                "label" => it.label = shown::line(value)?,
                "text" => it.text = shown::line(value)?,
                "icon" => it.icon = sprites(value)?,
                "at" => it.at = int_in(value, 1, i64::MAX)?,
                _ => it.statistic = declared.find_statistic(&convert::text(value)?)?,
            }
            Ok(())
        })?;
        for key in ["label", "text", "statistic"] {
            required(name, key, map.contains_key(key))?;
        }
        if it.icon.is_empty() {
            it.icon.clone_from(&declared.statistics[it.statistic].icon);
        }
        declared.achievements.push(it);
        Ok(())
    }
}

impl Declared {
    fn find_statistic(&self, name: &str) -> Result<usize, Fault> {
        let key = self.key(name);
        let names = self.statistics.iter();
        let names = names.filter_map(|it| it.key.rsplit('/').next());
        (self.statistics.iter().position(|it| it.key == key))
            .ok_or_else(|| unknown("statistic", name, names))
    }
}

fn check_name<'a>(
    name: &str,
    key: &str,
    mut taken: impl ExactSizeIterator<Item = &'a String>,
    what: &str,
) -> Result<(), Fault> {
    let message = if name.is_empty() || name.len() > 64 || name.contains('/') {
        format!("the names of {what} have 1 to 64 letters, and no `/`")
    } else if taken.len() >= MAX_OF_EACH {
        format!("a script can declare at most {MAX_OF_EACH} {what}")
    } else if taken.any(|other| other == key) {
        format!("two {what} are called `{name}`")
    } else {
        return Ok(());
    };
    Err(unplaced_fault(message))
}

fn sprites(value: &Dynamic) -> Result<Vec<String>, Fault> {
    let one = |value: &Dynamic| Ok(asset_name(&convert::text(value)?)?.to_lowercase());
    match value.read_lock::<Array>() {
        Some(names) => names.iter().take(MAX_SPRITES).map(one).collect(),
        None => one(value).map(|name| vec![name]),
    }
}
