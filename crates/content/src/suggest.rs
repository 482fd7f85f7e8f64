//! "Did you mean ...?"

pub use gridfall_core::closest;

/// Asks whether the closest candidate was meant.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(word, candidates).map(|name| format!("did you mean `{name}`?"))
}

/// Asks whether the closest candidate was meant, or else lists them all as `plural`.
pub(crate) fn or_list(word: &str, candidates: &[impl AsRef<str>], plural: &str) -> Option<String> {
    let names: Vec<&str> = candidates.iter().map(AsRef::as_ref).collect();
    did_you_mean(word, names.iter().copied())
        .or_else(|| (!names.is_empty()).then(|| format!("the {plural} are {}", names.join(", "))))
}
