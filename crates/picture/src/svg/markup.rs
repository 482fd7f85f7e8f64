//! The checks on an SVG's text, for what would overflow or stall the XML parser itself.

use super::MAX_DEPTH;
use crate::Fault;

/// The parser compares each attribute of an element with all the others, and each namespace too.
const MAX_ATTRIBUTES: usize = 256;
const MAX_NAMESPACES: usize = 64;
/// The most text that entities, such as `&name;`, may come to.
const MAX_ENTITY_BYTES: usize = 64 << 20;
/// The parser's own limit on the entities that one entity may lead to.
const ENTITIES_IN_ENTITY: usize = 255;

pub(crate) fn check(text: &str) -> Result<(), Fault> {
    let mut entities = Vec::new();
    check_tags(text, &mut entities)?;
    for entity in &entities {
        let value = entity
            .find(['"', '\''])
            .map_or("", |quote| &entity[quote..]);
        check_tags(value, &mut Vec::new()).map_err(|error| Fault {
            position: None,
            ..error
        })?;
    }
    // Each use looks through the list of entities, and then copies one.
    let longest = entities
        .iter()
        .map(|entity| entity.len())
        .max()
        .unwrap_or(0);
    let nested = entities.iter().any(|entity| entity.contains('&'));
    let each = (entities.len() + longest) * if nested { ENTITIES_IN_ENTITY } else { 1 };
    if each > 0 && each.saturating_mul(text.matches('&').count()) > MAX_ENTITY_BYTES {
        let help = "write the text out in place of each `&name;`, or export the file again";
        return Err(Fault::new(
            "this SVG's entities come to too much text",
            help,
        ));
    }
    Ok(())
}

/// Also gathers the declarations of entities, which may hold more tags.
fn check_tags<'a>(text: &'a str, entities: &mut Vec<&'a str>) -> Result<(), Fault> {
    // For each open element, the namespaces that it and those around it declare.
    let mut open: Vec<usize> = Vec::new();
    let mut offset = 0;
    while let Some(start) = text[offset..].find('<').map(|found| offset + found) {
        let rest = &text[start..];
        let until = |opening: usize, end: &str| {
            rest[opening..]
                .find(end)
                .map_or(rest.len(), |at| opening + at)
        };
        let tag = &rest[..match rest.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => until(4, "-->"),
            [b'<', b'!', b'[', ..] => until(3, "]]>"),
            [b'<', b'?', ..] => until(2, "?>"),
            _ if rest.starts_with("<!DOCTYPE") => {
                unquoted(rest, b"[>").next().unwrap_or(rest.len())
            }
            [b'<', b'!', ..] if !rest.starts_with("<!ENTITY") => until(2, ">"),
            _ => unquoted(rest, b">").next().unwrap_or(rest.len()),
        }];
        offset = start + tag.len();
        let refuse = |message: &str, help: String| Err(Fault::new(message, help).at(text, start));
        match tag.as_bytes().get(1) {
            _ if tag.starts_with("<!ENTITY") => entities.push(tag),
            Some(b'!' | b'?') => {}
            Some(b'/') => _ = open.pop(),
            _ => {
                let namespaces = open.last().unwrap_or(&0) + tag.matches("xmlns:").count();
                if unquoted(tag, b"=").count() > MAX_ATTRIBUTES || namespaces > MAX_NAMESPACES {
                    let help = format!(
                        "it may have {MAX_ATTRIBUTES}, and see {MAX_NAMESPACES} namespaces"
                    );
                    return refuse("this element has too many attributes", help);
                }
                if !tag.ends_with('/') {
                    open.push(namespaces);
                }
                if open.len() > MAX_DEPTH {
                    let help = format!("elements may be nested at most {MAX_DEPTH} deep");
                    return refuse("this SVG is nested too deeply", help);
                }
            }
        }
    }
    Ok(())
}

/// Where any of `wanted` appears in `tag`, outside quotes.
fn unquoted(tag: &str, wanted: &[u8]) -> impl Iterator<Item = usize> {
    let mut quote = None;
    tag.bytes().enumerate().filter_map(move |(at, byte)| {
        match quote {
            Some(open) if open == byte => quote = None,
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            _ => {}
        }
        (quote.is_none() && wanted.contains(&byte)).then_some(at)
    })
}
