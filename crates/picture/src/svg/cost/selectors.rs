//! Matching selectors, and counting the steps that it takes.

use std::cell::Cell;

use resvg::usvg::roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::TimeBudget;

/// Trying one part of a selector on one element.
const SELECTOR_STEP: f64 = 20.0;

/// Matches selectors for as long as a budget allows.
pub(crate) struct SelectorMatcher {
    allowed: u64,
    steps_left: Cell<u64>,
}

impl SelectorMatcher {
    pub(crate) fn new(budget: &TimeBudget) -> Self {
        let allowed = (budget.left / SELECTOR_STEP) as u64 + 1;
        Self {
            allowed,
            steps_left: Cell::new(allowed),
        }
    }

    pub(crate) fn matches(&self, selector: &Selector<'_>, element: Node<'_, '_>) -> bool {
        let counted = CountedElement {
            element,
            steps_left: &self.steps_left,
        };
        counted.step() && selector.matches(&counted)
    }

    /// The price of the matching so far, which is past the budget if the steps have run out.
    pub(crate) fn price(&self) -> f64 {
        (self.allowed - self.steps_left.get()) as f64 * SELECTOR_STEP
    }
}

/// An element that counts a selector's steps. Once they run out it has no relatives, which ends
/// the search: a selector such as `x g g g g g g` can otherwise try billions of ways to match.
#[derive(Clone, Copy)]
struct CountedElement<'a, 'i, 'b> {
    element: Node<'a, 'i>,
    steps_left: &'b Cell<u64>,
}

impl<'a, 'i> CountedElement<'a, 'i, '_> {
    fn step(&self) -> bool {
        self.steps_left
            .replace(self.steps_left.get().saturating_sub(1))
            > 0
    }

    fn step_to(&self, relative: Option<Node<'a, 'i>>) -> Option<Self> {
        relative
            .filter(|_| self.step())
            .map(|element| Self { element, ..*self })
    }
}

impl simplecss::Element for CountedElement<'_, '_, '_> {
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
