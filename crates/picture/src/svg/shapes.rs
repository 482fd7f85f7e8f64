//! The checks on the shapes that an SVG comes to, once its references have been followed.

use resvg::usvg;

use super::SvgLimits;
use crate::Fault;

pub(crate) fn check(tree: &usvg::Tree, limits: &SvgLimits) -> Result<(), Fault> {
    let SvgLimits {
        noun,
        shapes,
        pattern_size,
        ..
    } = *limits;
    let mut allowance = shapes;
    if !count_shapes(tree.root(), &mut allowance) {
        let help = format!("{noun} may have at most {shapes}");
        return Err(Fault::new("this SVG has too many shapes", help));
    }
    let longer_side = tree.size().width().max(tree.size().height());
    if !patterns_fit(tree.root(), 1.0 / longer_side, pattern_size) {
        let help =
            format!("a pattern's tile may be at most {pattern_size} times the size of {noun}");
        return Err(Fault::new("this SVG has a pattern that is too large", help));
    }
    Ok(())
}

/// Counts the shapes drawn, every use of a mask or pattern included, until the allowance is gone.
fn count_shapes(group: &usvg::Group, allowance: &mut usize) -> bool {
    group.children().iter().all(|node| {
        let Some(left) = allowance.checked_sub(1) else {
            return false;
        };
        *allowance = left;
        let mut within = true;
        node.subroots(|root| within = within && count_shapes(root, allowance));
        within
            && if let usvg::Node::Group(inner) = node {
                count_shapes(inner, allowance)
            } else {
                true
            }
    })
}

/// The renderer allocates a pattern's whole tile, and would abort on a huge one. `zoom` turns the
/// group's units into multiples of the drawing's size.
fn patterns_fit(group: &usvg::Group, zoom: f32, largest: f32) -> bool {
    let scale = |transform: usvg::Transform| {
        let (x, y) = transform.get_scale();
        x.max(y)
    };
    let zoom = zoom * scale(group.transform());
    group.children().iter().all(|node| match node {
        usvg::Node::Group(inner) => {
            let mut fit = patterns_fit(inner, zoom, largest);
            node.subroots(|root| {
                fit = fit && patterns_fit(root, zoom * scale(inner.transform()), largest)
            });
            fit
        }
        usvg::Node::Path(path) => {
            let paints = [
                path.fill().map(usvg::Fill::paint),
                path.stroke().map(usvg::Stroke::paint),
            ];
            paints.into_iter().flatten().all(|paint| {
                let usvg::Paint::Pattern(pattern) = paint else {
                    return true;
                };
                let (zoom, tile) = (zoom * scale(pattern.transform()), pattern.rect());
                tile.width().max(tile.height()) * zoom <= largest
                    && patterns_fit(pattern.root(), zoom, largest)
            })
        }
        // The outlines of a text, or an embedded SVG.
        _ => {
            let mut fit = true;
            node.subroots(|root| fit = fit && patterns_fit(root, zoom, largest));
            fit
        }
    })
}

/// Whether anything in `group` is an embedded picture.
pub(crate) fn has_picture(group: &usvg::Group) -> bool {
    group.children().iter().any(|node| {
        let mut found = match node {
            usvg::Node::Group(inner) => has_picture(inner),
            other => matches!(other, usvg::Node::Image(_)),
        };
        node.subroots(|root| found = found || has_picture(root));
        found
    })
}
