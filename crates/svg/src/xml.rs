//! Parses an SVG's XML, and checks its elements before they are turned into shapes.

use resvg::usvg::roxmltree::{Document, Error, Node, ParsingOptions};

use crate::{SvgError, SvgLimits, markup};

pub(crate) fn parse<'a>(text: &'a str, limits: &SvgLimits) -> Result<Document<'a>, SvgError> {
    markup::check(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        // The white space between elements counts as nodes too.
        nodes_limit: 2 * limits.elements,
        ..Default::default()
    };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| explain(&error, text, limits))?;
    document
        .descendants()
        .try_for_each(|node| check_element(node, limits))?;
    Ok(document)
}

fn explain(error: &Error, text: &str, limits: &SvgLimits) -> SvgError {
    let (line, column) = match error {
        Error::NodesLimitReached => {
            let help = format!(
                "{} may have at most {} elements",
                limits.noun, limits.elements
            );
            return SvgError::new("this SVG has too many elements", help);
        }
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode => (text.lines().count(), 1),
        _ => (error.pos().row as usize, error.pos().col as usize),
    };
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let before = text[line_start..].chars().take(column.saturating_sub(1));
    let at = line_start + before.map(char::len_utf8).sum::<usize>();
    let cause = error
        .to_string()
        .replace(&format!(" at {}", error.pos()), "");
    let help = "mend the XML here, or export the file again";
    SvgError::new(format!("this is not a well-formed SVG: {cause}"), help).at(at..at)
}

/// Refuses what would otherwise be left out of the drawing without a word.
fn check_element(element: Node<'_, '_>, limits: &SvgLimits) -> Result<(), SvgError> {
    let refuse = |what: &str, help: &str| {
        Err(SvgError::new(format!("{} cannot {what}", limits.noun), help).at(element.range()))
    };
    let outside = element
        .attributes()
        .filter(|attribute| attribute.name() == "href")
        .map(|href| href.value().trim())
        .find(|target| !target.starts_with('#'));
    match (element.tag_name().name(), outside) {
        ("text", _) if limits.refuses_text => refuse("hold text", "convert the text to paths"),
        // A link is never followed, so it may point anywhere.
        ("a", _) | (_, None) => Ok(()),
        (_, Some(target)) if target.starts_with("data:") => {
            refuse("embed an image", "save it as a PNG instead")
        }
        (_, Some(target)) => refuse(
            &format!("refer to another file (`{target}`)"),
            "copy the shapes into this file, or save it as a PNG",
        ),
    }
}
