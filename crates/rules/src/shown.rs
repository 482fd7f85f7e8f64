//! Reading what scripts want shown: texts, colours, icons, looks and ghosts.

use gridfall_core::{Appearance, Catalog, CellSet, Color, Fault, Ghost, Icon, Tint, WidgetValue};
use rhai::{Array, Dynamic, Map};

use crate::{
    convert::{self, optional},
    declare::{asset_name, each_key},
    errors::unplaced_fault,
    keys::{APPEARANCE_KEYS, GHOST_KEYS},
};

const MAX_LINE: usize = 200;
const MAX_ICONS: usize = 32;
const MAX_GHOSTS: usize = 256;

/// A text or a number, cut to the length of a line.
pub(crate) fn line(value: &Dynamic) -> Result<String, Fault> {
    if value.is_int() || value.is_float() || value.is_char() {
        return Ok(value.to_string());
    }
    let text = convert::text(value).map_err(|_| convert::mismatch("a text or a number", value))?;
    Ok(text.chars().take(MAX_LINE).collect())
}

pub(crate) fn tint(value: &Dynamic) -> Result<Tint, Fault> {
    let text = convert::text(value)?;
    let Some(hex) = text.strip_prefix('#') else {
        return convert::color(&text).map(Tint::Gem);
    };
    let digits: Option<Vec<_>> = hex
        .chars()
        .take(9)
        .map(|digit| Some(digit.to_digit(16)? as u8))
        .collect();
    match digits.as_deref() {
        Some(&[r, g, b]) => Ok(Tint::Rgba([r * 17, g * 17, b * 17, 255])),
        Some(digits) if matches!(digits.len(), 6 | 8) => {
            Ok(Tint::Rgba(std::array::from_fn(|part| {
                digits
                    .get(2 * part..2 * part + 2)
                    .map_or(255, |pair| pair[0] * 16 + pair[1])
            })))
        }
        _ => Err(
            unplaced_fault(format!("`{}` is not a colour", line(value)?))
                .with_help("write `#rgb`, `#rrggbb` or `#rrggbbaa`, or a gem's colour".to_owned()),
        ),
    }
}

fn angle(value: &Dynamic) -> Result<i16, Fault> {
    if value.is_string() {
        return convert::direction(value).map(|direction| [180, 0, 270, 90][direction as usize]);
    }
    convert::int(value).map(|degrees| degrees.rem_euclid(360) as i16)
}

/// The sprites of a board token, or else the sprite of that name.
pub(crate) fn sprites(name: &str, catalog: &Catalog) -> Result<Vec<String>, Fault> {
    let names_a_layer = catalog
        .find_layer(name.split(':').next().unwrap_or(name))
        .is_some();
    // Failing to read a token is slow, since it looks for a near name.
    let is_word =
        name.len() > 1 && name.starts_with(char::is_alphabetic) && !name.contains([':', '+']);
    if is_word
        && !names_a_layer
        && catalog.find_piece(name).is_none()
        && Color::parse(name).is_none()
    {
        return asset_name(name).map(|name| vec![name]);
    }
    match catalog.parse_token(name) {
        Ok(token) => {
            let layer =
                |layer: Option<_>| layer.into_iter().flat_map(|it| catalog.layer_sprites(it));
            let piece = token.piece.filter(|_| !names_a_layer);
            let piece = piece.into_iter().flat_map(|piece| catalog.sprites(piece));
            Ok(layer(token.under)
                .chain(piece)
                .chain(layer(token.over))
                .collect())
        }
        Err(fault) if name.contains([':', '+']) => Err(fault),
        Err(_) => asset_name(name).map(|name| vec![name]),
    }
}

pub(crate) fn icon(value: &Dynamic, catalog: &Catalog) -> Result<Icon, Fault> {
    let name = convert::text(value)?;
    Ok(Icon {
        sprites: sprites(&name, catalog)?,
        name: name.into(),
    })
}

/// A widget's value, but never a meter.
pub(crate) fn widget_value(value: &Dynamic, catalog: &Catalog) -> Result<WidgetValue, Fault> {
    if let Some(items) = value.read_lock::<Array>() {
        let icons = items.iter().take(MAX_ICONS).map(|item| icon(item, catalog));
        return icons.collect::<Result<_, _>>().map(WidgetValue::Icons);
    }
    (value.as_int().map(WidgetValue::Counter))
        .or_else(|_| line(value).map(WidgetValue::Text))
        .map_err(|_| convert::mismatch("a number, a text or an array of icons", value))
}

/// Tries the value of a widget's or an action's `key`, as far as can be before all pieces are declared.
pub(crate) fn check_constant(key: &str, value: &Dynamic) -> Result<(), Fault> {
    match key {
        "value" if value.is_array() => Ok(()),
        "max" | "count" => convert::int(value).map(drop),
        "color" => tint(value).map(drop),
        "icon" => convert::text(value).map(drop),
        _ => line(value).map(drop),
    }
}

/// What a look starts from: the usual art and badge, and what fills in a sprite's name.
#[derive(Default)]
pub(crate) struct Usual {
    pub(crate) art: Vec<String>,
    pub(crate) badge: Option<String>,
    pub(crate) color: Option<Color>,
    pub(crate) hp: u8,
}

pub(crate) fn appearance(
    value: &Dynamic,
    usual: Usual,
    catalog: &Catalog,
) -> Result<Appearance, Fault> {
    read_look(value, usual, catalog, false).map(|ghost| ghost.look)
}

fn read_look(
    value: &Dynamic,
    usual: Usual,
    catalog: &Catalog,
    is_ghost: bool,
) -> Result<Ghost, Fault> {
    let map = convert::cast::<Map>(value, "a look, as in #{ tint: \"red\" }")?;
    let (mut art, mut badge) = (usual.art, usual.badge);
    let (mut look, mut cells) = (Appearance::default(), CellSet::EMPTY);
    let name = |value: &Dynamic| {
        let name =
            convert::text(value)?.replace("{color}", usual.color.unwrap_or(Color::Red).name());
        Ok::<_, Fault>(
            Some(name.replace("{hp}", &usual.hp.to_string())).filter(|name| name != "none"),
        )
    };
    let known = [
        &APPEARANCE_KEYS[..],
        if is_ghost { &GHOST_KEYS } else { &[] },
    ];
    each_key("look", &map, &known, |key, value| {
        match key {
            _ if value.is_unit() => {}
            "art" => art = name(value)?.map_or(Ok(Vec::new()), |name| sprites(&name, catalog))?,
            "badge" => badge = name(value)?.as_deref().map(asset_name).transpose()?,
            "tint" => look.tint = Some(tint(value)?),
            "angle" => look.angle = angle(value)?,
            "text" => look.text = Some(line(value)?),
            "text_color" => look.text_color = Some(tint(value)?),
            _ => cells = convert::cells(value)?,
        }
        Ok(())
    })?;
    if is_ghost && !map.contains_key("cells") {
        return Err(unplaced_fault("a ghost needs the key `cells`"));
    }
    look.sprites = art.into_iter().chain(badge).collect();
    Ok(Ghost { cells, look })
}

/// Cells to light, a look with its cells, or an array of either.
pub(crate) fn ghosts(value: &Dynamic, catalog: &Catalog) -> Result<Vec<Ghost>, Fault> {
    let one = |value: &Dynamic| match value.is_map() {
        true => read_look(value, Usual::default(), catalog, true),
        false => convert::cells(value).map(|cells| Ghost {
            cells,
            look: Appearance::default(),
        }),
    };
    match value.read_lock::<Array>() {
        Some(items) if items.iter().any(Dynamic::is_map) => {
            items.iter().take(MAX_GHOSTS).map(one).collect()
        }
        _ => Ok(optional(value, one)?.into_iter().collect()),
    }
}
