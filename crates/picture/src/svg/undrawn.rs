//! The warnings for what an SVG shows in other programs, but not here.

use resvg::usvg::roxmltree::Node;

use crate::Fault;

const AS_PNG: &str = "or save it as a PNG";

/// The warning for a visible `element`, if it cannot be drawn.
pub(super) fn element(element: Node<'_, '_>) -> Option<Fault> {
    let name = element.tag_name().name();
    let warn = |message: &str, help: &str| Some(Fault::new(message, format!("{help}, {AS_PNG}")));
    let has_words = || {
        let mut texts = element.descendants().filter(Node::is_text);
        texts.any(|it| !it.text().unwrap_or_default().trim().is_empty())
    };
    let has_stand_in = element.parent().is_some_and(|it| it.has_tag_name("switch"))
        && element.next_sibling_element().is_some();
    let link = element.attributes().find(|it| it.name() == "href");
    let other_file = (link.map(|it| it.value().trim()))
        .filter(|it| !it.is_empty() && !it.starts_with('#') && !it.starts_with("data:"));
    match (name, other_file) {
        ("flowRoot", _) if has_words() => warn(
            "flowed text is not drawn",
            "convert it to plain text or to paths",
        ),
        ("foreignObject", _) if !has_stand_in && element.children().any(|it| it.is_element()) => {
            warn(
                "the HTML in a `foreignObject` is not drawn",
                "convert it to paths",
            )
        }
        ("meshgradient" | "meshGradient" | "hatch", _) => warn(
            &format!("a `{name}` is not drawn"),
            "use a plain gradient or a pattern",
        ),
        ("animate" | "animateMotion" | "animateTransform" | "set", _) => Some(Fault::new(
            "animation is not played",
            "export one frame of it",
        )),
        // A link is never followed, so it may point anywhere.
        ("a" | "script" | "color-profile", _) | (_, None) => None,
        (_, Some(target)) => warn(
            &format!("`{target:.100}` is not drawn, because an SVG cannot use another file"),
            "embed it in this file",
        ),
    }
}

/// Whether a style would move an element with this `transform`, though the renderer ignores it.
pub(super) fn is_ignored_move(property: &str, value: &str, transform: &str) -> bool {
    let needs_origin = ["rotate", "scale", "skew", "matrix"];
    match property {
        "rotate" | "scale" | "translate" => value != "none",
        "transform-box" => {
            value != "view-box" && needs_origin.iter().any(|it| transform.contains(*it))
        }
        _ => false,
    }
}

/// The warning for a `value` of `property` that could not be worked out.
pub(super) fn value(property: &str, value: &str) -> Fault {
    let (cause, help) = if value.contains("var(") {
        (
            "needs a variable that is not set here, or does not fit",
            "set it in this file",
        )
    } else if property == "transform" {
        ("is not understood", "write its numbers without units")
    } else if property == "clip-path" {
        ("is not supported", "use a `clipPath` element")
    } else if ["transform-box", "rotate", "scale", "translate"].contains(&property) {
        ("is not supported", "write it all as one `transform`")
    } else {
        ("is not understood", "write the colour as #rrggbb")
    };
    let message = format!("`{property}: {value:.100}` {cause}, so it is left out");
    Fault::new(message, format!("{help}, {AS_PNG}"))
}

pub(super) fn variables_of_use() -> Fault {
    Fault::new(
        "variables that are set on a `use` do not reach the shapes that it copies",
        format!("write the shapes out in its place, {AS_PNG}"),
    )
}
