//! Turning values of today's CSS into those that the renderer knows.

use std::borrow::Cow;
use std::collections::HashMap;
use std::str::FromStr;

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};

use super::syntax::{find_outside, split};

/// How deep variables may name variables, and colours mix colours. This also ends a circle.
const MAX_NESTING: u32 = 12;
/// The bytes that putting variables into one value may go through.
const MAX_BYTES: usize = 1024;

/// The variables that an element sets, and those of the elements around it.
pub(super) struct Variables<'a> {
    pub(super) own: HashMap<&'a str, &'a str>,
    pub(super) outer: Option<&'a Variables<'a>>,
}

impl Variables<'_> {
    /// The value of the variable, and the place in which the variables that it names are found.
    fn get(&self, name: &str) -> Option<(&str, &Self)> {
        let mut scopes = std::iter::successors(Some(self), |scope| scope.outer);
        scopes.find_map(|scope| Some((*scope.own.get(name)?, scope)))
    }

    /// `value` with each `var()` replaced, or `None` if one has no value.
    fn substitute(&self, mut value: &str, depth: u32, left: &mut usize) -> Option<String> {
        *left = left
            .checked_sub(value.len() + 1)
            .filter(|_| depth < MAX_NESTING)?;
        let mut result = String::new();
        while let Some((before, rest)) = value.split_once("var(") {
            let close = find_outside(rest, b")")?;
            let (name, fallback) = match rest[..close].split_once(',') {
                Some((name, fallback)) => (name, Some((fallback.trim(), self))),
                None => (&rest[..close], None),
            };
            let (found, scope) = self.get(name.trim()).or(fallback)?;
            result.extend([before, &scope.substitute(found, depth + 1, left)?]);
            value = &rest[close + 1..];
        }
        Some(result + value)
    }
}

/// The `value` of `property` as the renderer reads it, or `None` if there is no such form.
pub(super) fn translate<'a>(
    property: &str,
    value: &'a str,
    variables: &Variables<'_>,
) -> Option<Cow<'a, str>> {
    let value: Cow<str> = if value.contains("var(") {
        variables.substitute(value, 0, &mut { MAX_BYTES })?.into()
    } else {
        value.into()
    };
    let is_understood = match property {
        _ if matches!(&*value, "" | "inherit" | "none") => true,
        // An animation's `fill` is not a paint.
        "fill" if matches!(&*value, "freeze" | "remove") => true,
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" => {
            svgtypes::Paint::from_str(&value).is_ok()
        }
        "transform" => {
            return svgtypes::Transform::from_str(&value)
                .is_ok()
                .then_some(value);
        }
        "clip-path" => return value.contains("url(").then_some(value),
        _ => true,
    };
    if is_understood {
        return Some(value);
    }
    let value = value.to_ascii_lowercase();
    Some(match value.as_str() {
        "currentcolor" => "currentColor".into(),
        "unset" => "inherit".into(),
        "initial" if property == "stroke" => "none".into(),
        "initial" => "black".into(),
        _ => {
            let color = parse_color(&value, 0)?.to_alpha_color::<Srgb>().to_rgba8();
            let [red, green, blue, alpha] = color.to_u8_array();
            format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}").into()
        }
    })
}

fn parse_color(text: &str, depth: u32) -> Option<DynamicColor> {
    let arguments = |name| Some(split(text.strip_prefix(name)?.strip_suffix(')')?, b','));
    if depth > MAX_NESTING || text.len() > MAX_BYTES {
        None
    } else if let Some(mut both) = arguments("light-dark(") {
        parse_color(both.next()?, depth + 1)
    } else if let Some(mut parts) = arguments("color-mix(") {
        let space = ColorSpaceTag::from_str(parts.next()?.strip_prefix("in ")?.trim()).ok()?;
        let mut part = || {
            let part = parts.next()?;
            let with_share = part.strip_suffix('%').and_then(|it| it.rsplit_once(' '));
            let share = with_share.and_then(|(_, share)| share.parse::<f32>().ok());
            let color = with_share.map_or(part, |(color, _)| color.trim());
            Some((parse_color(color, depth + 1)?, share))
        };
        let ((from, first), (to, second)) = (part()?, part()?);
        let second = second.or(first.map(|share| 100.0 - share)).unwrap_or(50.0);
        let total = first.unwrap_or(100.0 - second) + second;
        let mixed = from
            .interpolate(to, space, HueDirection::Shorter)
            .eval(second / total);
        (total > 0.0).then(|| mixed.multiply_alpha((total / 100.0).min(1.0)))
    } else {
        color::parse_color(text).ok()
    }
}
