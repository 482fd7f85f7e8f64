//! Reading a TOML file key by key, so that one pass finds all of its faults.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::data::same_name;
use crate::text::Span;
use crate::{Diagnostic, Diagnostics, Source, limits};

/// The newest version of the file formats that this program reads.
pub(crate) const FORMAT: u32 = 1;

/// A TOML file being read, and the faults found in it so far.
pub(crate) struct Document<'a> {
    pub(crate) source: &'a Source,
    root: DeTable<'a>,
    /// Lines with a syntax error, on which further complaints would be noise.
    broken_lines: Vec<Span>,
    faults: RefCell<Diagnostics>,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(source: &'a Source) -> Self {
        let (root, errors) = DeTable::parse_recoverable(source.text());
        let mut document = Self {
            source,
            root: root.into_inner(),
            broken_lines: Vec::new(),
            faults: RefCell::default(),
        };
        let mut errors: Vec<_> = errors
            .iter()
            .map(|e| (e.span().unwrap_or(0..0), e.message()))
            .collect();
        errors.sort_by_key(|(span, _)| span.start);
        for (span, message) in errors {
            if document.is_full() {
                break;
            }
            if !document.is_broken(&span) {
                let line = source.line_around(span.start);
                document.push(crate::syntax::explain(source, span, message));
                document.broken_lines.push(line);
            }
        }
        document
    }

    pub(crate) fn root(&self) -> TomlTable<'_> {
        TomlTable::new(self, &self.root)
    }

    /// Records a fault at `span`.
    pub(crate) fn fault(&self, span: Span, message: impl AsRef<str>, help: Option<String>) {
        if !self.is_full() && !self.is_broken(&span) {
            self.push(self.source.error(span, message).maybe_help(help));
        }
    }

    pub(crate) fn push(&self, fault: Diagnostic) {
        if !self.is_full() {
            self.faults.borrow_mut().push(fault);
        }
    }

    /// Whether enough faults have been found that looking for more is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.faults.borrow().len() >= limits::FAULTS
    }

    pub(crate) fn into_faults(self) -> Diagnostics {
        let mut faults = self.faults.into_inner();
        faults.sort();
        faults
    }

    fn is_broken(&self, span: &Span) -> bool {
        self.broken_lines
            .iter()
            .any(|line| (line.start..=line.end).contains(&span.start))
    }
}

/// A table whose keys are asked for one by one. Those never asked for are unknown.
pub(crate) struct TomlTable<'a> {
    document: &'a Document<'a>,
    /// In the file's order.
    items: Vec<Item<'a>>,
    asked: Vec<&'static str>,
}

impl<'a> TomlTable<'a> {
    fn new(document: &'a Document<'a>, table: &'a DeTable<'a>) -> Self {
        let mut items: Vec<_> = table
            .iter()
            .map(|(key, value)| Item {
                document,
                key: key.get_ref(),
                key_span: key.span(),
                value,
            })
            .collect();
        items.sort_by_key(|item| item.key_span.start);
        Self {
            document,
            items,
            asked: Vec::new(),
        }
    }

    /// The value of `key`, in any letter case.
    pub(crate) fn get(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.asked.push(key);
        let mut found = self.items.extract_if(.., |item| same_name(item.key, key));
        let first = found.next();
        for again in found {
            let message = format!("`{key}` is set twice");
            self.document
                .fault(again.key_span, message, Some("remove one of them".into()));
        }
        first
    }

    /// Checks the version in `key`. False for a newer one, whose other keys mean nothing to us.
    pub(crate) fn version(&mut self, key: &'static str, newest: u32) -> bool {
        self.get(key)
            .is_none_or(|item| item.is_known_version(newest))
    }

    /// The keys that were not asked for.
    pub(crate) fn rest(self) -> Vec<Item<'a>> {
        self.items
    }

    /// Reports each key that was not asked for.
    pub(crate) fn refuse_rest(self) {
        for item in &self.items {
            if self.document.is_full() {
                break;
            }
            let help = gridfall_core::suggest_or_list(item.key, &self.asked, "keys");
            self.document.fault(
                item.key_span.clone(),
                format!("unknown key `{}`", item.key),
                help,
            );
        }
    }
}

/// A value with its key. Each way of reading it records a fault when it gives `None`.
#[derive(Clone)]
pub(crate) struct Item<'a> {
    pub(crate) document: &'a Document<'a>,
    pub(crate) key: &'a str,
    pub(crate) key_span: Span,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    pub(crate) fn span(&self) -> Span {
        self.value.span()
    }

    /// The key and its value together.
    pub(crate) fn whole_span(&self) -> Span {
        self.key_span.start..self.span().end.max(self.key_span.end)
    }

    pub(crate) fn raw(&self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub(crate) fn fault(&self, message: impl AsRef<str>, help: Option<String>) {
        self.document.fault(self.span(), message, help);
    }

    /// Records that the value should be `wanted`, as in `example`.
    pub(crate) fn mismatch<T>(&self, wanted: &str, example: &str) -> Option<T> {
        let found = match self.raw() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a number",
            DeValue::Float(_) => "a number with a decimal point",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date or time",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.fault(
            format!("`{}` must be {wanted}, not {found}", self.key),
            Some(format!("write it like {example}")),
        );
        None
    }

    pub(crate) fn text(&self) -> Option<&'a str> {
        self.raw()
            .as_str()
            .or_else(|| self.mismatch("text", "\"this\", in quotes"))
    }

    pub(crate) fn boolean(&self) -> Option<bool> {
        self.raw()
            .as_bool()
            .or_else(|| self.mismatch("true or false", "`true`, without quotes"))
    }

    pub(crate) fn integer<T>(&self, range: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        let Some(integer) = self.raw().as_integer() else {
            let quoted = self
                .raw()
                .as_str()
                .and_then(|text| text.trim().parse::<i64>().ok());
            let example =
                quoted.map_or("`5`".into(), |number| format!("`{number}`, without quotes"));
            return self.mismatch("a whole number", &example);
        };
        let number = i128::from_str_radix(integer.as_str(), integer.radix()).ok();
        let fitting = number.and_then(|number| T::try_from(number).ok());
        fitting.filter(|number| range.contains(number)).or_else(|| {
            let (key, least, most) = (self.key, range.start(), range.end());
            // A bound that only the size of an integer sets is noise to one who wrote 0.
            let is_open_ended = T::try_from(u32::MAX.into()).is_ok_and(|large| large <= *most);
            let message = match number {
                Some(..=0) if is_open_ended => format!("`{key}` must be at least {least}"),
                _ => format!("`{key}` must be from {least} to {most}"),
            };
            self.fault(message, None);
            None
        })
    }

    /// False, with a fault, for a version after `newest`.
    pub(crate) fn is_known_version(&self, newest: u32) -> bool {
        let version = self.integer(1..=i64::MAX).unwrap_or(1);
        let is_known = version <= i64::from(newest);
        if !is_known {
            let key = self.key.to_lowercase();
            self.fault(
                format!("this file is for a newer Gridfall: it has {key} {version}, and this version reads {key} {newest}"),
                Some("update Gridfall".into()),
            );
        }
        is_known
    }

    /// One of `choices`, in any letter case.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let found = choices
            .iter()
            .find(|(name, _)| same_name(name, text.trim()));
        found.map(|&(_, choice)| choice).or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            self.fault(
                format!("unknown {} `{text}`", self.key),
                gridfall_core::suggest_or_list(text, &names, "choices"),
            );
            None
        })
    }

    pub(crate) fn list(&self, example: &str) -> Option<Vec<Item<'a>>> {
        match self.raw().as_array() {
            Some(values) => Some(
                values
                    .iter()
                    .map(|value| Item {
                        value,
                        ..self.clone()
                    })
                    .collect(),
            ),
            None => self.mismatch("a list", example),
        }
    }

    /// The items of a list, or the value itself when it is not one.
    pub(crate) fn one_or_many(&self) -> Vec<Item<'a>> {
        match self.raw() {
            DeValue::Array(_) => self.list("").unwrap_or_default(),
            _ => vec![self.clone()],
        }
    }

    pub(crate) fn table(&self, example: &str) -> Option<TomlTable<'a>> {
        match self.raw().as_table() {
            Some(table) => Some(TomlTable::new(self.document, table)),
            None => self.mismatch("a table", example),
        }
    }
}
