//! The `[params]` that a mod reads, as far as its scripts' text shows.

use super::Mod;

/// A parameter that a script asks for as `param("name", default)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// Its default as TOML, unless the script works that out.
    pub default: Option<String>,
    /// The words after `name = value` in a comment, where two spaces set them off.
    pub meaning: String,
}

impl Mod {
    /// The parameters that its scripts name, in order.
    #[doc(hidden)]
    pub fn parameters(&self) -> Vec<Parameter> {
        let mut found: Vec<Parameter> = Vec::new();
        let lines = || {
            self.scripts
                .values()
                .flat_map(|script| script.text().lines())
        };
        let code = lines().filter(|line| !line.trim_start().starts_with("//"));
        for call in code.flat_map(|line| line.split("param(\"").skip(1)) {
            let Some((name, rest)) = call.split_once('"') else {
                continue;
            };
            if found.len() < crate::limits::PARAMS && found.iter().all(|it| it.name != name) {
                found.push(Parameter {
                    name: name.to_owned(),
                    default: literal(rest),
                    meaning: lines()
                        .find_map(|line| meaning(line, name))
                        .unwrap_or_default(),
                });
            }
        }
        found
    }
}

/// The value in `, 3) + 1`, if it is written as TOML would write it.
fn literal(rest: &str) -> Option<String> {
    let rest = rest.trim_start().strip_prefix(',')?;
    let mut candidates = rest
        .match_indices(')')
        .take(4)
        .map(|(end, _)| rest[..end].trim());
    candidates
        .find(|text| text.parse::<toml_edit::Value>().is_ok())
        .map(Into::into)
}

fn meaning(line: &str, name: &str) -> Option<String> {
    let comment = line.trim_start().strip_prefix("//")?.trim_start();
    let value = comment
        .trim_start_matches("[params]: ")
        .strip_prefix(name)?
        .strip_prefix(" = ")?;
    Some(value.split_once("  ")?.1.trim().to_owned())
}
