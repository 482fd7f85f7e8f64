//! What the achievements and the statistics share: their headings, icons and numbers.

use std::collections::BTreeMap;

use gridfall_content::{AchievementScript, DEFAULT_THEME, Data, title};
use gridfall_sdl::{ArtFile, Paint, Picture, Rect, Rgba};
use gridfall_session::{Statistic, Task};
use gridfall_ui::{Lang, Ui};

use super::sections::Section;
use crate::shared::Shared;

/// Adds `item` under the heading of `statistic`, which is one of `script`'s.
pub(super) fn add<T>(
    sections: &mut Vec<Section<T>>,
    (script, statistic): (&AchievementScript, &Statistic),
    item: T,
    shared: &Shared,
) {
    let name = match (&statistic.group, script.declared.owner()) {
        (Some(group), _) => group.clone(),
        (None, Some(owner)) => {
            (shared.library.pack(owner)).map_or_else(|| title(owner), |pack| pack.name.clone())
        }
        (None, None) => "records.general".into(),
    };
    let title = shared.assets.lang.get(&name);
    match sections.iter_mut().find(|section| section.title == title) {
        Some(section) => section.items.push(item),
        None => sections.push(Section {
            title: title.into(),
            note: String::new(),
            items: vec![item],
        }),
    }
}

/// A value of `statistic`, as the player reads it.
pub(super) fn figure(lang: &Lang, statistic: &Statistic, value: i64) -> String {
    let key = match value {
        _ if !statistic.is_time => return lang.number(value),
        3600.. => "records.hours",
        _ => "records.minutes",
    };
    let (hours, minutes) = (lang.number(value / 3600), value / 60 % 60);
    lang.fill(key, &[("hours", &hours), ("minutes", &minutes)])
}

/// By mod, and then by name.
type ModSprites = BTreeMap<String, BTreeMap<String, Picture>>;

/// The sprites that mods bring for their achievements. The menus' theme does not have them.
#[derive(Default)]
pub(super) struct Icons {
    sprites: ModSprites,
    /// The files that they were read from, and the number of scripts.
    seen: Option<(Data, usize)>,
    task: Option<Task<ModSprites>>,
}

impl Icons {
    pub(super) fn update(&mut self, shared: &Shared) {
        if let Some(done) = self.task.as_ref().and_then(Task::poll) {
            (self.sprites, self.task) = (done.unwrap_or_default(), None);
        }
        let (data, scripts) = (&shared.data, shared.tracker.scripts());
        let is_current = |it: &(Data, usize)| it.0.is_same_snapshot(data) && it.1 == scripts.len();
        if !self.seen.as_ref().is_some_and(is_current) && !shared.tracker.is_working() {
            let (data, scripts) = (data.clone(), scripts.to_vec());
            self.seen = Some((data.clone(), scripts.len()));
            self.task = Some(Task::spawn(&shared.wake, move |_| {
                scripts.iter().filter_map(|it| load(&data, it)).collect()
            }));
        }
    }

    #[cfg(test)]
    pub(super) fn is_loading(&self) -> bool {
        self.task.is_some()
    }

    /// Draws the sprites `names` of `script`: as they are, or else dimmed.
    pub(super) fn draw(
        &self,
        ui: &mut Ui,
        rect: Rect,
        (script, names): (&AchievementScript, &[String]),
        is_lit: bool,
    ) {
        let own = (script.declared.owner()).and_then(|owner| self.sprites.get(owner));
        for name in names {
            let paint = match (is_lit, name.starts_with("icon-")) {
                (true, true) => Paint::tinted(ui.colors.accent).scale(0.85),
                (true, false) => Paint::PLAIN,
                (false, true) => Paint::tinted(ui.colors.text_dim).scale(0.85).alpha(0.5),
                (false, false) => Paint::tinted(Rgba::new(150, 150, 165, 255)).alpha(0.6),
            };
            if let Some(picture) = own.and_then(|own| own.get(name)) {
                let rect = ui.metrics.to_pixels(rect.fit(picture.aspect()));
                ui.canvas.picture(picture, rect, paint);
            } else if ui.has_sprite(name) {
                ui.sprite(name, rect, paint);
            }
        }
    }
}

/// A sprite that cannot be read is left out: the mod's levels report it.
fn load(data: &Data, script: &AchievementScript) -> Option<(String, BTreeMap<String, Picture>)> {
    let (owner, it) = (script.declared.owner()?, &script.declared);
    let common = data.assets(DEFAULT_THEME, None).sprites;
    let files = (data.assets_with(DEFAULT_THEME, &data.mods(&[owner]).ok()?)).sprites;
    let names = it.statistics().iter().flat_map(|it| &it.icon);
    let names = names.chain(it.achievements().iter().flat_map(|it| &it.icon));
    let picture = |name: &String| {
        let file = files.get(name)?;
        let is_own = common.get(name).is_none_or(|it| it.name() != file.name());
        let (path, bytes) = (file.name(), &is_own.then(|| file.bytes().ok())??);
        Some((name.clone(), Picture::load(ArtFile { path, bytes }).ok()?))
    };
    Some((owner.into(), names.filter_map(picture).collect()))
}
