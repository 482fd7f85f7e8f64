//! Works out each element's style ahead of the renderer, which knows only the CSS of SVG 1.1.
//!
//! One walk over the elements applies the style sheets, puts in the variables and converts the
//! colours. It writes the file out again with each element's style in its own `style` attribute.
//! Since it then knows what is visible, it also warns of the visible things that cannot be drawn.

mod syntax;
mod values;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::Selector;

use super::cost::selectors::SelectorMatcher;
use super::cost::{TimeBudget, Work};
use super::{Warnings, undrawn};
use crate::Fault;
use syntax::Declaration;
use values::Variables;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
/// The price of a byte of a style, each time that an element gets it.
const STYLE_BYTE: f64 = 100.0;
/// The price of putting variables into one value.
const SUBSTITUTION: f64 = 100_000.0;
/// What is in these is drawn only where something names it.
const TEMPLATES: [&str; 7] = [
    "defs", "symbol", "pattern", "mask", "marker", "filter", "clipPath",
];
/// A still picture is in none of these states.
const STATES: [&str; 4] = [":hover", ":focus", ":active", ":visited"];

/// The text of `document` with no style sheet, and only values that the renderer knows.
pub(super) fn flatten(
    document: &Document<'_>,
    seconds: f64,
    warnings: &Warnings,
) -> Result<String, Work> {
    let elements = document.descendants().filter(|it| it.has_tag_name("style"));
    let sheets: Vec<_> = elements
        .map(|element| {
            let text: String = element.children().filter_map(|it| it.text()).collect();
            // The renderer's selectors lack `:root`.
            (
                element,
                syntax::without_comments(&text)
                    .replace("svg:root", "svg")
                    .replace(":root", "svg"),
            )
        })
        .collect();
    let attributes = document.descendants().flat_map(|it| it.attributes());
    let texts = attributes.map(|it| it.value());
    let texts = texts.chain(sheets.iter().map(|(_, text)| text.as_str()));
    let mut walk = Walk {
        rules: rules(&sheets, warnings),
        named: texts.flat_map(named_ids).collect(),
        budget: TimeBudget::new(seconds),
        warnings,
        text: String::new(),
    };
    let variables = Variables {
        own: Default::default(),
        outer: None,
    };
    walk.element(document.root_element(), Showing::default(), &variables)?;
    Ok(walk.text)
}

/// Each selector with its block, the weakest first.
fn rules<'a>(sheets: &'a [(Node, String)], warnings: &Warnings) -> Vec<(Selector<'a>, &'a str)> {
    let mut rules = Vec::new();
    for (element, sheet) in sheets {
        let skip = |rule: &str| {
            let message = format!("the style rule `{rule:.60}` is not applied");
            let help = "export the file with its styles inline, or save it as a PNG";
            warnings.add_at(*element, Fault::new(message, help));
        };
        for (head, block) in syntax::rules(sheet) {
            // A font is reported by the text that wants it. Other screens' rules do not apply.
            let harmless = [
                "@font-face",
                "@charset",
                "@namespace",
                "@media (prefers",
                "@media print",
            ];
            if head.starts_with('@') && !harmless.iter().any(|it| head.starts_with(it)) {
                skip(head);
            }
            for text in syntax::split(head, b',').filter(|_| !head.starts_with('@')) {
                match Selector::parse(text) {
                    Some(selector) => rules.push((selector, block)),
                    None if text.is_empty() || STATES.iter().any(|it| text.contains(it)) => {}
                    None => skip(text),
                }
            }
        }
    }
    rules.sort_by_cached_key(|(selector, _)| selector.specificity());
    rules
}

/// The ids that `text` may name, as `#id` or `url(#id)`.
fn named_ids(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split('#').skip(1);
    names.filter_map(|rest| rest.split([')', '"', '\'', ' ']).next())
}

/// Why an element may not be seen. Each is handed down to those inside it.
#[derive(Clone, Copy, Default)]
struct Showing {
    is_removed: bool,
    is_invisible: bool,
    is_unused: bool,
}

type Style<'a> = BTreeMap<&'a str, Cow<'a, str>>;

struct Walk<'a> {
    rules: Vec<(Selector<'a>, &'a str)>,
    named: HashSet<&'a str>,
    budget: TimeBudget,
    warnings: &'a Warnings,
    text: String,
}

impl<'a> Walk<'a> {
    fn element(
        &mut self,
        element: Node<'a, 'a>,
        around: Showing,
        outer: &Variables<'_>,
    ) -> Result<(), Work> {
        let name = element.tag_name().name();
        let is_foreign = element.tag_name().namespace().is_some_and(|it| it != SVG);
        if is_foreign || name == "style" {
            return Ok(());
        }
        let inline = syntax::without_comments(element.attribute("style").unwrap_or_default());
        let declared = self.declarations(element, &inline)?;
        let own = declared.iter().filter(|it| it.name.starts_with("--"));
        let variables = Variables {
            own: own.map(|it| (it.name, it.value)).collect(),
            outer: Some(outer),
        };
        let mut unknown = BTreeMap::new();
        let mut translate = |name, value, is_replacing: bool| {
            let translated = values::translate(name, value, &variables);
            match translated {
                None if !is_replacing => _ = unknown.insert(name, value),
                _ => _ = unknown.remove(name),
            }
            translated
        };
        let (mut attributes, mut style) = (Style::new(), Style::new());
        for attribute in element.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            match (attribute.namespace(), name) {
                (None, "style" | "class") => {}
                (None, "href" | "id" | "d") => _ = attributes.insert(name, value.into()),
                (None, _) => attributes.extend(translate(name, value, false).map(|it| (name, it))),
                (Some(XLINK), "href") => _ = attributes.entry(name).or_insert(value.into()),
                (Some(XML), "space") => _ = attributes.insert("xml:space", value.into()),
                _ => {}
            }
        }
        // The order is kept, since `font` and `marker` each stand for several properties.
        let mut inline = String::new();
        for &Declaration { name, value, .. } in
            declared.iter().filter(|it| !it.name.starts_with('-'))
        {
            // Design tools put a plain colour before one that not every program knows.
            let is_replacing = style.contains_key(name) || attributes.contains_key(name);
            if let Some(value) =
                translate(name, value, is_replacing).filter(|it| is_readable(name, it))
            {
                inline.extend([name, ":", &value, ";"]);
                style.insert(name, value);
            }
        }

        let property = |name| style.get(name).or(attributes.get(name)).map(|it| it.trim());
        let is_named = (element.attribute("id")).is_some_and(|id| self.named.contains(id));
        let is_clear = property("opacity").is_some_and(|it| it.parse() == Ok(0.0));
        // A `use` shows what it names even from inside a hidden group.
        let around = if is_named { Showing::default() } else { around };
        let showing = Showing {
            is_removed: around.is_removed || is_clear || property("display") == Some("none"),
            is_invisible: property("visibility").map_or(around.is_invisible, |it| {
                matches!(it, "hidden" | "collapse")
            }),
            is_unused: around.is_unused || !is_named && TEMPLATES.contains(&name),
        };
        let is_seen = !(showing.is_removed || showing.is_invisible || showing.is_unused);
        if is_seen {
            let values = unknown
                .iter()
                .map(|(name, value)| undrawn::value(name, value));
            let transform = property("transform").unwrap_or_default();
            let moves = (style.iter())
                .filter(|(name, value)| undrawn::is_ignored_move(name, value, transform))
                .map(|(name, value)| undrawn::value(name, value));
            let copied =
                (name == "use" && !variables.own.is_empty()).then(undrawn::variables_of_use);
            for fault in values
                .chain(moves)
                .chain(copied)
                .chain(undrawn::element(element))
            {
                self.warnings.add_at(element, fault);
            }
        } else if name == "image" && !is_named {
            // It would be decoded, and might be warned of, though it draws nothing.
            return Ok(());
        }

        if element.parent_element().is_none() {
            attributes.insert("xmlns", SVG.into());
        }
        attributes.extend((!inline.is_empty()).then(|| ("style", inline.into())));
        self.text.extend(["<", name]);
        for (name, value) in &attributes {
            self.text.extend([" ", name, "=\""]);
            self.write_escaped(value);
            self.text.push('"');
        }
        self.text.push('>');
        let holds_text = matches!(name, "text" | "tspan" | "textPath" | "a");
        for child in element.children() {
            if child.is_element() {
                self.element(child, showing, &variables)?;
            } else if child.is_text() && holds_text && !showing.is_removed {
                self.write_escaped(child.text().unwrap_or_default());
            }
        }
        self.text.extend(["</", name, ">"]);
        Ok(())
    }

    /// What the style sheets and then `inline` declare for `element`, the weakest first.
    fn declarations<'b>(
        &mut self,
        element: Node<'a, 'a>,
        inline: &'b str,
    ) -> Result<Vec<Declaration<'b>>, Work>
    where
        'a: 'b,
    {
        let matcher = SelectorMatcher::new(&self.budget);
        let mut blocks = Vec::new();
        for (selector, block) in &self.rules {
            blocks.extend(matcher.matches(selector, element).then_some(*block));
        }
        blocks.push(inline);
        self.budget.spend(Work::Styles, matcher.price())?;
        let attributes = element.attributes().map(|it| it.value());
        let variables = attributes.filter(|it| it.contains("var(")).count();
        self.budget
            .spend(Work::Styles, SUBSTITUTION * variables as f64)?;
        let mut declared = Vec::new();
        for block in blocks {
            let variables = block.matches("var(").count() as f64;
            let price = STYLE_BYTE * block.len() as f64 + SUBSTITUTION * variables;
            self.budget.spend(Work::Styles, price)?;
            declared.extend(syntax::declarations(block));
        }
        declared.sort_by_key(|it| it.is_important);
        Ok(declared)
    }

    fn write_escaped(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                '&' => self.text.push_str("&amp;"),
                '<' => self.text.push_str("&lt;"),
                '>' => self.text.push_str("&gt;"),
                '"' => self.text.push_str("&quot;"),
                _ => self.text.push(letter),
            }
        }
    }
}

/// Whether the renderer's parser gets past a declaration. If not, it would drop all that follow.
fn is_readable(name: &str, value: &str) -> bool {
    let text = format!("{name}:{value};a:b");
    simplecss::DeclarationTokenizer::from(text.as_str()).count() == 2
}
