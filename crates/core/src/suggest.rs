//! "Did you mean ...?"

/// Only this many letters of a word are compared, so that a huge one costs no time.
const LONGEST_WORD: usize = 256;

/// One word is taken for a shortening of another if both have this many letters.
const SHORTEST_PREFIX: usize = 4;

fn folded(word: &str) -> String {
    let letters = word.chars().take(LONGEST_WORD);
    letters.flat_map(char::to_lowercase).collect()
}

/// How many letters of `word` are wrong, missing, extra or exchanged if `name` was meant, and
/// whether that is few: at most one in three.
fn edits_between(word: &str, name: &str) -> (usize, bool) {
    let edits = strsim::osa_distance(word, name);
    let letters = word.chars().count().max(name.chars().count());
    (edits, edits <= (letters / 3).max(1))
}

/// Whether `word` is a few keystrokes away from `name`, in any letter case.
#[doc(hidden)]
pub fn is_slip_for(word: &str, name: &str) -> bool {
    edits_between(&folded(word), &folded(name)).1
}

/// The candidate that `word` most likely stands for, in any letter case: one that is a few
/// keystrokes away, or one that it shortens or lengthens.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = folded(word);
    let rank = |candidate: &'a str| {
        let name = folded(candidate);
        let (edits, is_slip) = edits_between(&word, &name);
        let is_prefix = word.len().min(name.len()) >= SHORTEST_PREFIX
            && (name.starts_with(&word) || word.starts_with(&name));
        (is_slip || is_prefix).then_some((edits, candidate))
    };
    let ranked = candidates.into_iter().filter_map(rank);
    ranked.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// Asks whether the [`closest`] candidate was meant, if there is one.
#[doc(hidden)]
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(word, candidates).map(|name| format!("did you mean `{name}`?"))
}

/// Asks whether the closest candidate was meant, or else lists them all as `plural`.
#[doc(hidden)]
pub fn suggest_or_list(word: &str, candidates: &[impl AsRef<str>], plural: &str) -> Option<String> {
    let names: Vec<&str> = candidates.iter().map(AsRef::as_ref).collect();
    suggest(word, names.iter().copied())
        .or_else(|| (!names.is_empty()).then(|| format!("the {plural} are {}", names.join(", "))))
}

/// Advice for a misspelt `word`: the nearest of the `known` words, or else a list of them.
pub fn did_you_mean<S: AsRef<str>>(
    word: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let known: Vec<S> = known.into_iter().collect();
    if let near @ Some(_) = suggest(word, known.iter().map(S::as_ref)) {
        return near;
    }
    let quoted = |name: &S| format!("`{}`", name.as_ref());
    let names: Vec<_> = known.iter().map(quoted).collect();
    (1..=24)
        .contains(&names.len())
        .then(|| format!("use one of {}", names.join(", ")))
}
