//! The one way that a number is written, on the board and around it.

/// `number` with `thousands` between each three of its digits.
#[doc(hidden)]
pub fn group_digits(number: i64, thousands: &str) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text += thousands;
        }
        text.push(digit);
    }
    text
}
