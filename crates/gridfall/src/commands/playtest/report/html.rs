//! Putting users' text into a page.

use std::fmt::{self, Write};

/// Text that stays text, inside an element or a quoted attribute.
pub(super) struct EscapedText<'a>(pub(super) &'a str);

impl fmt::Display for EscapedText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ if gridfall_content::is_control_code(letter) => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}
