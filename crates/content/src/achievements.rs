//! Finding the scripts that declare statistics and achievements.

use gridfall_core::Fault;
use gridfall_rules::{Achievements, LevelKind, Script};

use crate::mods::{MANIFEST, explain};
use crate::{Data, Diagnostic, Diagnostics, File, Level, Mod, Source};

/// The script whose statistics count in every game.
const FOR_EVERY_GAME: &str = "assets/achievements.rhai";

/// One compiled script of statistics and achievements. Cheap to clone.
#[derive(Clone, Debug)]
pub struct AchievementScript {
    /// What it declares.
    pub declared: Achievements,
    source: Source,
    is_stock: bool,
}

impl AchievementScript {
    fn load(owner: Option<&str>, file: &File) -> Result<Self, Diagnostic> {
        let source = file.text()?;
        match Achievements::load(owner, Script::new(source.name(), source.text())) {
            Ok(declared) => Ok(Self {
                declared,
                source,
                is_stock: file.is_stock(),
            }),
            Err(fault) => Err(explain([&source].into_iter(), &fault)),
        }
    }

    /// Whether it is asked about games of `level`: a mod's is only if the level runs the mod.
    pub fn watches(&self, level: &Level) -> bool {
        let runs = |owner| level.mods().iter().any(|it| it.name == owner);
        self.declared.owner().is_none_or(runs)
    }

    /// Whether it is built into the program.
    pub fn is_stock(&self) -> bool {
        self.is_stock
    }

    /// Finds the line of one of its faults.
    pub fn explain(&self, fault: &Fault) -> Diagnostic {
        explain([&self.source].into_iter(), fault)
    }
}

impl Mod {
    /// Compiles its achievements script, if it has one.
    #[doc(hidden)]
    pub fn achievements(&self) -> Option<Result<AchievementScript, Diagnostic>> {
        let file = self.files.get(self.achievements.as_ref()?)?;
        Some(AchievementScript::load(Some(&self.name), file))
    }
}

impl Level {
    /// What decides whether a statistic counts it.
    #[doc(hidden)]
    pub fn kind(&self) -> LevelKind {
        LevelKind {
            id: self.id.clone().into(),
            mode: self.setup.mode.clone(),
            daily: self.daily,
        }
    }
}

impl Data {
    /// Compiles the achievements script that is for every game.
    #[doc(hidden)]
    pub fn common_achievements(&self) -> Option<Result<AchievementScript, Diagnostic>> {
        // The stock one counts on the stock levels, which an exported game lacks.
        let applies = |file: &File| self.standalone().is_none() || !file.is_stock();
        let file = self.file(FOR_EVERY_GAME).filter(applies)?;
        Some(file.memo(|file| AchievementScript::load(None, file)))
    }

    /// Every achievements script that compiles, and the faults of the others. A mod that cannot be
    /// read is passed over: its levels report that.
    #[doc(hidden)]
    pub fn achievement_scripts(&self) -> (Vec<AchievementScript>, Diagnostics) {
        let mentions = |file: &File| {
            file.text()
                .is_ok_and(|it| it.text().contains("achievements"))
        };
        let owners = self.in_each_mod(MANIFEST).into_iter();
        let of_mods = owners
            .filter(|(name, manifest)| self.may_use_mod(name) && mentions(manifest))
            .filter_map(|(name, _)| self.mods(&[name]).ok()?.pop()?.achievements());
        let (mut scripts, mut faults) = (Vec::new(), Diagnostics::default());
        for loaded in self.common_achievements().into_iter().chain(of_mods) {
            scripts.extend(faults.take(loaded));
        }
        (scripts, faults)
    }
}
