//! Cutting CSS into rules and declarations. The renderer's own parser drops the rest of a block
//! when it meets a variable or nested brackets.

/// One `name: value`.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    pub(super) is_important: bool,
}

/// `text` without its comments.
pub(super) fn without_comments(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once("/*") {
        kept.extend([before, " "]);
        text = rest.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + text
}

/// Where the first of `stops` is in `text`, outside quotes and brackets.
pub(super) fn find_outside(text: &str, stops: &[u8]) -> Option<usize> {
    let (mut depth, mut quote) = (0usize, None);
    text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            (None, _) if depth == 0 && stops.contains(&byte) => return true,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })
}

/// The trimmed parts of `text` between each `separator` that is outside quotes and brackets.
pub(super) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside(text, &[separator]);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim())
    })
}

/// The declarations of a block, or of a `style` attribute.
pub(super) fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(block, b';').filter_map(|part| {
        let (name, value) = part.split_once(':')?;
        let plain = value.strip_suffix("important");
        let plain = plain.and_then(|rest| rest.trim_end().strip_suffix('!'));
        Some(Declaration {
            name: name.trim(),
            value: plain.unwrap_or(value).trim(),
            is_important: plain.is_some(),
        })
    })
}

/// What stands before each block of a style sheet, and the block. `@import` has none.
pub(super) fn rules(mut sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let open = find_outside(sheet, b"{;")?;
        let (head, rest) = (sheet[..open].trim(), &sheet[open + 1..]);
        if sheet.as_bytes()[open] == b';' {
            sheet = rest;
            return Some((head, ""));
        }
        let close = find_outside(rest, b"}").unwrap_or(rest.len());
        sheet = rest.get(close + 1..).unwrap_or("");
        Some((head, &rest[..close]))
    })
}
