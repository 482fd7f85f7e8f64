//! Text that no font can draw.

use gridfall_content::{Diagnostic, File, Level, Source};
use gridfall_sdl::Theme;

/// A warning if the words that `level` shows have letters that no font has.
pub(super) fn in_level(level: &Level, theme: &Theme) -> Option<Diagnostic> {
    let caption = level.picture.as_ref().and_then(|it| it.caption.as_ref());
    let steps = level.setup.tutorial.iter().map(|step| &step.text);
    let texts = [&level.name]
        .into_iter()
        .chain(&level.lesson)
        .chain(caption)
        .chain(steps);
    warning(&texts.cloned().collect::<String>(), level.source(), theme)
}

/// The same for all of a script or a TOML file but its lines of comment.
pub(super) fn in_file(file: &File, theme: &Theme) -> Option<Diagnostic> {
    let source = file.text().ok().filter(|_| !file.is_stock())?;
    let lines = source.text().lines().map(str::trim_start);
    let shown = lines.filter(|line| !line.starts_with("//") && !line.starts_with("# "));
    warning(&shown.collect::<String>(), &source, theme)
}

fn warning(text: &str, source: &Source, theme: &Theme) -> Option<Diagnostic> {
    let letters = theme.missing_letters(text);
    let (message, help) = Theme::describe_missing(&letters)?;
    let mut lines = (1..).zip(source.text().lines());
    let place = lines
        .find_map(|(line, text)| Some((line, text.chars().position(|it| letters.contains(&it))?)));
    let fault = match place {
        Some((line, before)) => source.error_at(line, before + 1, message),
        None => Diagnostic::error(message).in_file(source.name()),
    };
    Some(fault.with_help(help).warning())
}
