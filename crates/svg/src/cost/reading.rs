//! The price of turning XML elements into shapes.
//!
//! A small file can be slow here in two ways. References multiply: a `use` copies what it names, a
//! marker is copied to every point of a path, and both can hold more references. And every style
//! rule is tried on every element.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::{TimeBudget, Work};
use crate::MAX_DEPTH;

const ELEMENT: f64 = 4000.0;
const ATTRIBUTE_BYTE: f64 = 40.0;
/// Trying one part of a selector on one element.
const SELECTOR_STEP: f64 = 20.0;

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
    let (mut sheet, mut ids) = (StyleSheet::new(), HashMap::new());
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_insert(node);
        }
        if node.is_text()
            && node
                .parent()
                .is_some_and(|parent| parent.has_tag_name("style"))
        {
            sheet.parse_more(node.text().unwrap_or_default());
        }
    }
    let mut estimate = ReadingEstimate {
        budget: TimeBudget::new(seconds),
        sheet: &sheet,
        ids,
        styled: HashMap::new(),
        shared: HashSet::new(),
        path: Vec::new(),
    };
    estimate.visit(document.root_element(), Visit::default())
}

struct ReadingEstimate<'a> {
    budget: TimeBudget,
    sheet: &'a StyleSheet<'a>,
    ids: HashMap<&'a str, Node<'a, 'a>>,
    styled: HashMap<NodeId, Rc<StyledElement<'a>>>,
    /// The clip paths that have been paid for, of those that all their users share.
    shared: HashSet<NodeId>,
    /// The elements being visited. A reference back to one of them is not followed.
    path: Vec<NodeId>,
}

/// What an element's attributes and the style rules come to.
struct StyledElement<'a> {
    bytes: usize,
    rules_price: f64,
    /// Each property that names another element, and that element.
    references: Vec<(&'a str, Node<'a, 'a>)>,
}

/// How an element has been reached.
#[derive(Clone, Copy)]
struct Visit<'a> {
    copies: f64,
    /// Through any reference, and through one other than `use`, which keeps the styles it has.
    is_copy: bool,
    is_styled: bool,
    inherited: [Option<Node<'a, 'a>>; INHERITED.len()],
}

impl Default for Visit<'_> {
    fn default() -> Self {
        Self {
            copies: 1.0,
            is_copy: false,
            is_styled: false,
            inherited: Default::default(),
        }
    }
}

impl<'a> ReadingEstimate<'a> {
    fn visit(&mut self, element: Node<'a, 'a>, mut visit: Visit<'a>) -> Result<(), Work> {
        if self.path.len() > 4 * MAX_DEPTH {
            return Err(Work::Copies);
        }
        let styled = self.style(element)?;
        let work = if visit.is_copy {
            Work::Copies
        } else {
            Work::Shapes
        };
        let price = ELEMENT + ATTRIBUTE_BYTE * styled.bytes as f64;
        self.budget.spend(work, visit.copies * price)?;
        if visit.is_copy && !visit.is_styled {
            self.budget.spend(Work::Styles, styled.rules_price)?;
        }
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
            "path" | "polyline" | "polygon" | "line" | "rect" | "circle" | "ellipse" => {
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
            is_styled: true,
            ..Visit::default()
        };
        self.visit(target, visit)
    }

    /// Applies the style rules to `element`, and pays for that the first time.
    fn style(&mut self, element: Node<'a, 'a>) -> Result<Rc<StyledElement<'a>>, Work> {
        if let Some(known) = self.styled.get(&element.id()) {
            return Ok(known.clone());
        }
        let allowed = (self.budget.left / SELECTOR_STEP) as u64 + 1;
        let steps_left = Cell::new(allowed);
        let counted = CountedElement {
            element,
            steps_left: &steps_left,
        };
        let rules = self.sheet.rules.iter();
        let from_rules = rules
            .filter(|rule| counted.step() && rule.selector.matches(&counted))
            .flat_map(|rule| rule.declarations.iter().copied());
        let inline = DeclarationTokenizer::from(element.attribute("style").unwrap_or_default());
        let declared = from_rules.chain(inline).map(|each| (each.name, each.value));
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
        let rules_price = (allowed - steps_left.get()) as f64 * SELECTOR_STEP;
        self.budget.spend(Work::Styles, rules_price)?;
        let styled = Rc::new(StyledElement {
            bytes,
            rules_price,
            references,
        });
        self.styled.insert(element.id(), styled.clone());
        Ok(styled)
    }
}

/// An element that counts a selector's steps. Once they run out it has no relatives, which ends
/// the search: a selector such as `x g g g g g g` can otherwise try billions of ways to match.
#[derive(Clone, Copy)]
struct CountedElement<'a, 'b> {
    element: Node<'a, 'a>,
    steps_left: &'b Cell<u64>,
}

impl<'a> CountedElement<'a, '_> {
    fn step(&self) -> bool {
        self.steps_left
            .replace(self.steps_left.get().saturating_sub(1))
            > 0
    }

    fn step_to(&self, relative: Option<Node<'a, 'a>>) -> Option<Self> {
        relative
            .filter(|_| self.step())
            .map(|element| Self { element, ..*self })
    }
}

impl simplecss::Element for CountedElement<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.element.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.element.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.element.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.step()
            && self
                .element
                .attribute(name)
                .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
