//! `theme.toml`: a theme's name, font and colours.

use std::collections::BTreeMap;

use gridfall_core::suggest_or_list;
use serde::Deserialize;
use toml::Spanned;

use super::{ArtError, ArtFile};
use crate::color::Rgba;

const FORMAT: i64 = 1;
const GEM_NAMES: [&str; 8] = [
    "red", "green", "blue", "yellow", "purple", "orange", "cyan", "white",
];

/// A theme's colours, named as in its `[colors]` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    /// Ordinary text.
    pub text: Rgba,
    /// Captions and what is switched off.
    pub text_dim: Rgba,
    /// What should catch the eye.
    pub accent: Rgba,
    /// Text on the accent colour.
    pub accent_text: Rgba,
    /// The inside of a panel.
    pub panel: Rgba,
    /// The rim of a panel.
    pub panel_edge: Rgba,
    /// A button.
    pub button: Rgba,
    /// A button under the pointer or in focus.
    pub button_hover: Rgba,
    /// The plate behind the cells.
    pub board: Rgba,
    /// The frame around the board.
    pub board_edge: Rgba,
    /// Every other cell.
    pub cell_light: Rgba,
    /// The remaining cells.
    pub cell_dark: Rgba,
    /// The veil behind a dialog.
    pub shade: Rgba,
    /// Success.
    pub good: Rgba,
    /// Failure and danger.
    pub bad: Rgba,
    gems: [Rgba; 8],
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            text: Rgba::WHITE,
            text_dim: Rgba::rgb(184, 178, 216),
            accent: Rgba::rgb(255, 200, 70),
            accent_text: Rgba::rgb(58, 32, 0),
            panel: Rgba::new(34, 26, 74, 230),
            panel_edge: Rgba::rgb(126, 108, 208),
            button: Rgba::rgb(74, 58, 158),
            button_hover: Rgba::rgb(104, 86, 204),
            board: Rgba::new(16, 12, 44, 220),
            board_edge: Rgba::rgb(216, 176, 96),
            cell_light: Rgba::new(255, 255, 255, 30),
            cell_dark: Rgba::new(255, 255, 255, 14),
            shade: Rgba::new(6, 4, 20, 176),
            good: Rgba::rgb(96, 224, 128),
            bad: Rgba::rgb(255, 96, 104),
            gems: [
                Rgba::rgb(255, 56, 80),
                Rgba::rgb(56, 216, 104),
                Rgba::rgb(56, 128, 255),
                Rgba::rgb(255, 220, 56),
                Rgba::rgb(184, 88, 255),
                Rgba::rgb(255, 144, 40),
                Rgba::rgb(64, 228, 236),
                Rgba::rgb(236, 240, 255),
            ],
        }
    }
}

impl Palette {
    /// The colour of the gems called `name`, such as `red`.
    pub fn gem(&self, name: &str) -> Option<Rgba> {
        GEM_NAMES
            .iter()
            .position(|gem| *gem == name)
            .map(|index| self.gems[index])
    }

    fn slots(&mut self) -> impl Iterator<Item = (&'static str, &mut Rgba)> {
        let interface = [
            ("text", &mut self.text),
            ("text_dim", &mut self.text_dim),
            ("accent", &mut self.accent),
            ("accent_text", &mut self.accent_text),
            ("panel", &mut self.panel),
            ("panel_edge", &mut self.panel_edge),
            ("button", &mut self.button),
            ("button_hover", &mut self.button_hover),
            ("board", &mut self.board),
            ("board_edge", &mut self.board_edge),
            ("cell_light", &mut self.cell_light),
            ("cell_dark", &mut self.cell_dark),
            ("shade", &mut self.shade),
            ("good", &mut self.good),
            ("bad", &mut self.bad),
        ];
        interface
            .into_iter()
            .chain(GEM_NAMES.into_iter().zip(&mut self.gems))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "format")]
    _format: Option<i64>,
    pub(super) name: Option<String>,
    pub(super) font: Option<String>,
    #[serde(default)]
    colors: BTreeMap<Spanned<String>, Spanned<String>>,
}

/// Read first, because a newer format may hold keys that this one refuses.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<i64>>,
}

impl Manifest {
    /// Reads `file`, and lays its colours over `palette`.
    pub(super) fn read(file: ArtFile<'_>, palette: &mut Palette) -> Result<Self, Vec<ArtError>> {
        let text = file
            .check_size("a theme.toml", 1)
            .and_then(|()| file.text())
            .map_err(|error| vec![error])?;
        let refuse = |error: toml::de::Error| {
            let help = "a theme.toml holds `format`, `name`, `font` and a `[colors]` table of quoted colours";
            vec![
                file.error(error.message(), help)
                    .at(&text, error.span().map_or(0, |span| span.start)),
            ]
        };
        let version: Version = toml::from_str(&text).map_err(refuse)?;
        if let Some(format) = version.format.filter(|format| *format.get_ref() != FORMAT) {
            let message = format!("this theme is in format {}", format.get_ref());
            let help = format!("this version of Gridfall reads format {FORMAT}");
            return Err(vec![
                file.error(message, help).at(&text, format.span().start),
            ]);
        }
        let manifest: Self = toml::from_str(&text).map_err(refuse)?;
        let mut errors = Vec::new();
        for (key, value) in &manifest.colors {
            let slot = palette
                .slots()
                .find(|(name, _)| name.eq_ignore_ascii_case(key.get_ref()));
            match (slot, Rgba::parse(value.get_ref())) {
                (Some((_, slot)), Some(color)) => *slot = color,
                (Some(_), None) => {
                    let message = format!("`{}` is not a colour", value.get_ref());
                    let help = "write \"#rrggbb\", or \"#rrggbbaa\" with opacity";
                    errors.push(file.error(message, help).at(&text, value.span().start));
                }
                (None, _) => {
                    let message = format!("a theme has no colour called `{}`", key.get_ref());
                    errors.push(
                        file.error(message, suggest(key.get_ref()))
                            .at(&text, key.span().start),
                    );
                }
            }
        }
        errors.sort_by_key(|error| error.position);
        if errors.is_empty() {
            Ok(manifest)
        } else {
            Err(errors)
        }
    }
}

fn suggest(unknown: &str) -> String {
    let names: Vec<_> = Palette::default().slots().map(|(name, _)| name).collect();
    suggest_or_list(unknown, &names, "colours").unwrap_or_default()
}
