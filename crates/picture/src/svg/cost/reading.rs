//! The price of turning XML elements into shapes.
//!
//! A small file can be slow here because references multiply: a `use` copies what it names, a
//! marker is copied to every point of a path, and both can hold more references.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::DeclarationTokenizer;

use super::{TimeBudget, Work};
use crate::svg::MAX_DEPTH;

const ELEMENT: f64 = 4000.0;
const ATTRIBUTE_BYTE: f64 = 40.0;
/// Outlining a letter, and shaping it, which is done again for each span of its text.
const LETTER: f64 = 30_000.0;
const LETTER_IN_SPAN: f64 = 2000.0;
/// A letter's place is found by counting from the start of its text, or of the path it is on.
const LETTER_PAIR: f64 = 10.0;
const LETTER_ON_PATH_BYTE: f64 = 100.0;

/// Properties whose `url(#id)` is passed down to every shape inside the element.
const INHERITED: [&str; 6] = [
    "fill",
    "stroke",
    "marker",
    "marker-start",
    "marker-mid",
    "marker-end",
];

pub(crate) fn check(document: &Document<'_>, seconds: f64) -> Result<(), Work> {
    let mut ids = HashMap::new();
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_insert(node);
        }
    }
    let mut estimate = ReadingEstimate {
        budget: TimeBudget::new(seconds),
        ids,
        styled: HashMap::new(),
        shared: HashSet::new(),
        path: Vec::new(),
    };
    estimate.visit(document.root_element(), Visit::default())
}

struct ReadingEstimate<'a> {
    budget: TimeBudget,
    ids: HashMap<&'a str, Node<'a, 'a>>,
    styled: HashMap<NodeId, Rc<StyledElement<'a>>>,
    /// The clip paths that have been paid for, of those that all their users share.
    shared: HashSet<NodeId>,
    /// The elements being visited. A reference back to one of them is not followed.
    path: Vec<NodeId>,
}

/// What an element's attributes and its style come to.
struct StyledElement<'a> {
    bytes: usize,
    /// Each property that names another element, and that element.
    references: Vec<(&'a str, Node<'a, 'a>)>,
}

/// How an element has been reached.
#[derive(Clone, Copy)]
struct Visit<'a> {
    copies: f64,
    /// Through any reference.
    is_copy: bool,
    inherited: [Option<Node<'a, 'a>>; INHERITED.len()],
}

impl Default for Visit<'_> {
    fn default() -> Self {
        Self {
            copies: 1.0,
            is_copy: false,
            inherited: Default::default(),
        }
    }
}

impl<'a> ReadingEstimate<'a> {
    fn visit(&mut self, element: Node<'a, 'a>, mut visit: Visit<'a>) -> Result<(), Work> {
        if self.path.len() > 4 * MAX_DEPTH {
            return Err(Work::Copies);
        }
        let styled = self.style(element);
        let work = if visit.is_copy {
            Work::Copies
        } else {
            Work::Shapes
        };
        let price = ELEMENT + ATTRIBUTE_BYTE * styled.bytes as f64;
        self.budget.spend(work, visit.copies * price)?;
        self.path.push(element.id());
        for &(property, target) in &styled.references {
            match INHERITED.iter().position(|name| *name == property) {
                Some(slot) => visit.inherited[slot] = Some(target),
                None if element.has_tag_name("use") && property == "href" => {}
                None => self.follow(target, visit.copies)?,
            }
        }
        match element.tag_name().name() {
            "use" => {
                let named = styled.references.iter().filter(|(name, _)| *name == "href");
                for &(_, target) in named {
                    if !self.path.contains(&target.id()) {
                        self.visit(
                            target,
                            Visit {
                                is_copy: true,
                                ..visit
                            },
                        )?;
                    }
                }
            }
            "text" => {
                let price = self.text_price(element);
                self.budget.spend(Work::Text, visit.copies * price)?;
                let spans = element.descendants().count() as f64;
                for target in visit.inherited.into_iter().flatten() {
                    self.follow(target, visit.copies * spans)?;
                }
            }
            "tspan" | "textPath" | "tref" | "path" | "polyline" | "polygon" | "line" | "rect"
            | "circle" | "ellipse" => {
                // A point takes at least four bytes to write.
                let points = 2.0 + styled.bytes as f64 / 4.0;
                for (property, target) in INHERITED.into_iter().zip(visit.inherited) {
                    let each = if matches!(property, "marker" | "marker-mid") {
                        points
                    } else {
                        1.0
                    };
                    target.map_or(Ok(()), |target| self.follow(target, visit.copies * each))?;
                }
            }
            _ => {}
        }
        for child in element.children().filter(Node::is_element) {
            self.visit(child, visit)?;
        }
        self.path.pop();
        Ok(())
    }

    /// Visits a gradient, pattern, marker, mask, clip path or filter, for `copies` users.
    fn follow(&mut self, target: Node<'a, 'a>, copies: f64) -> Result<(), Work> {
        let is_shared = target.has_tag_name("clipPath")
            && target.attribute("clipPathUnits") != Some("objectBoundingBox");
        if self.path.contains(&target.id()) || is_shared && !self.shared.insert(target.id()) {
            return Ok(());
        }
        let visit = Visit {
            copies,
            is_copy: true,
            ..Visit::default()
        };
        self.visit(target, visit)
    }

    fn text_price(&mut self, text: Node<'a, 'a>) -> f64 {
        let letters_in = |node: Node<'_, '_>| -> f64 {
            let texts = node.descendants().filter(Node::is_text);
            texts
                .map(|it| it.text().unwrap_or_default().chars().count() as f64)
                .sum()
        };
        let (mut letters, mut spans, mut path_bytes) = (letters_in(text), 0.0, 0.0);
        for span in text.descendants().filter(Node::is_element) {
            // A span with a place of its own is shaped apart from the others.
            spans += if span.has_attribute("x") { 0.0 } else { 1.0 };
            for &(_, target) in &self.style(span).references {
                match span.tag_name().name() {
                    // No text is longer than the markup that holds it.
                    "tref" => letters += target.range().len() as f64,
                    "textPath" => path_bytes += target.range().len() as f64,
                    _ => {}
                }
            }
        }
        letters
            * (LETTER
                + LETTER_IN_SPAN * spans
                + LETTER_PAIR * letters
                + LETTER_ON_PATH_BYTE * path_bytes)
    }

    fn style(&mut self, element: Node<'a, 'a>) -> Rc<StyledElement<'a>> {
        if let Some(known) = self.styled.get(&element.id()) {
            return known.clone();
        }
        let inline = DeclarationTokenizer::from(element.attribute("style").unwrap_or_default());
        let declared = inline.map(|each| (each.name, each.value));
        let attributes = element.attributes().map(|each| (each.name(), each.value()));
        let (mut bytes, mut references) = (0, Vec::new());
        for (name, value) in attributes
            .filter(|(name, _)| *name != "style")
            .chain(declared)
        {
            bytes += name.len() + value.len();
            let own = (name == "href").then_some(value);
            let urls = value
                .split("url(")
                .skip(1)
                .filter_map(|rest| rest.split(')').next());
            let targets = own.into_iter().chain(urls).filter_map(|link| {
                self.ids
                    .get(link.trim().trim_matches(['"', '\'']).strip_prefix('#')?)
            });
            references.extend(targets.map(|&target| (name, target)));
        }
        let styled = Rc::new(StyledElement { bytes, references });
        self.styled.insert(element.id(), styled.clone());
        styled
    }
}
