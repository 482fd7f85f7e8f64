//! Parses an SVG's XML.

use resvg::usvg::roxmltree::{Document, Error, ParsingOptions};

use super::{SvgLimits, markup};
use crate::Fault;

pub(crate) fn parse<'a>(text: &'a str, limits: &SvgLimits) -> Result<Document<'a>, Fault> {
    markup::check(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        // The white space between elements counts as nodes too.
        nodes_limit: 2 * limits.elements,
        ..Default::default()
    };
    Document::parse_with_options(text, options).map_err(|error| explain(&error, text, limits))
}

fn explain(error: &Error, text: &str, limits: &SvgLimits) -> Fault {
    let (line, column) = match error {
        Error::NodesLimitReached => {
            let help = format!(
                "{} may have at most {} elements",
                limits.noun, limits.elements
            );
            return Fault::new("this SVG has too many elements", help);
        }
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode => (text.lines().count(), 1),
        _ => (error.pos().row as usize, error.pos().col as usize),
    };
    let cause = error
        .to_string()
        .replace(&format!(" at {}", error.pos()), "");
    let help = "mend the XML here, or export the file again";
    Fault {
        position: Some((line, column)),
        ..Fault::new(format!("this is not a well-formed SVG: {cause}"), help)
    }
}
