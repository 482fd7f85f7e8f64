//! The script reference and the Rhai definition file, written from what is registered.

use crate::{
    api::API,
    api::ReferenceEntry,
    convert::MAX_STORED,
    hooks::{Access, GLOBALS},
    keys::*,
    monitor::MAX_LINES,
    request::MAX_KEYS,
    sandbox::{
        MAX_ARRAY, MAX_CALL_DEPTH, MAX_MAP, MAX_NESTING, MAX_TEXT, MAX_VALUE_BYTES, budget, memory,
    },
};

const INTRO: &str = "\
# Script reference

Every hook, declaration and function of script API 1. [Modding](modding.md) is the tutorial, and
[gridfall.d.rhai](gridfall.d.rhai) gives editors the same functions. Both files are written from
the engine's own tables by `./dev docs`.

Where a function takes `cells`, give it a Cell, Cells or an array of them. A `thing` is the name
of a colour, a piece or a layer. A `piece` is a board token, such as `\"bomb\"`, `\"R:bomb\"` or
`\"crate:2\"`.

## Hooks

A mod defines a hook by defining a function of its name. The last mod to do so wins, and
`previous()` calls the one that it replaced.
";

fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        format!(
            "| {} |\n",
            cells
                .iter()
                .map(|cell| cell.replace('|', "\\|"))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let head = line(head.iter().map(|&name| name.to_owned()).collect())
        + "|---".repeat(head.len()).as_str()
        + "|\n";
    format!("\n{head}{}", rows.into_iter().map(line).collect::<String>())
}

fn keys(title: &str, groups: &[&[Key]]) -> String {
    let rows = groups
        .iter()
        .flat_map(|keys| keys.iter())
        .map(|(key, doc)| vec![format!("`{key}`"), (*doc).to_owned()]);
    format!("\n### {title}\n{}", table(&["key", "meaning"], rows))
}

/// The script reference, as Markdown.
pub fn reference() -> String {
    let hooks = GLOBALS.iter().map(|hook| {
        let may = match hook.access {
            Access::Public | Access::Read => "look",
            Access::Remember => "look, `random`, `remember`",
            Access::Act => "anything",
        };
        vec![
            format!("`{}({})`", hook.name, hook.argument),
            hook.doc.to_owned(),
            may.to_owned(),
        ]
    });
    let mut text = INTRO.to_owned() + table(&["hook", "does", "may"], hooks).as_str();
    for section in API.entries.chunk_by(|a, b| a.section == b.section) {
        let rows = section
            .iter()
            .map(|entry| vec![format!("`{}`", entry.signature), entry.doc.to_owned()]);
        text += &format!(
            "\n## {}\n{}",
            section[0].section,
            table(&["write", "for"], rows)
        );
        if section[0].name() == "piece" {
            text += &keys("Keys of a piece", &[&PIECE_KEYS]);
            text += &keys("Keys of a layer", &[&LAYER_KEYS]);
            text += &keys(
                "Keys of both; each hook gets the Piece",
                &[&LOOK_KEYS, &TRIGGERS.map(|(_, key)| key)],
            );
            text += &keys(
                "Keys of a goal; each hook gets the goal's keys, and may only look",
                &[&GOAL_KEYS, &GOAL_HOOKS],
            );
            text += &keys("Keys of a look", &[&APPEARANCE_KEYS, &GHOST_KEYS]);
            text += &keys("Keys of a mode", &[&MODE_KEYS]);
            text += &keys("Keys of an action", &[&ACTION_KEYS]);
            text += &keys(
                "What is shown of an action; each is a value, or a function that returns one",
                &[&ACTION_SHOWN_KEYS],
            );
            text += &keys(
                "Hooks of both; a move is an array of cells, or the name of a direction",
                &[&MOVE_HOOKS],
            );
            text += &keys("Keys of a turn", &[&TURN_HOOKS]);
            text += &keys("Keys of a timer", &[&TIMER_KEYS]);
            text += &keys("Keys of a secret", &[&SECRET_KEYS]);
            text += &keys("Keys for bots", &[&BOTS_KEYS]);
            text += &keys(
                "Keys of a widget; each is a value, or a function that returns one",
                &[&WIDGET_KEYS],
            );
            text += &keys("Keys of the HUD", &[&HUD_KEYS]);
        }
        if section[0].name() == "statistic" {
            text += &keys("Keys of a statistic", &[&STATISTIC_KEYS]);
            text += &keys("Keys of an achievement", &[&ACHIEVEMENT_KEYS]);
        }
    }
    let megabytes = |bytes: u64| format!("{} MB", bytes >> 20);
    let limits = [
        (
            "Operations in one move, deal or load",
            budget::OPERATIONS.to_string(),
        ),
        (
            "Steps of work on values in the same",
            budget::WORK.to_string(),
        ),
        (
            "Memory of a level's mods in one game",
            megabytes(memory::TOTAL),
        ),
        (
            "Of that, compiled scripts, constants and the values of a call",
            megabytes(memory::SCRIPTS),
        ),
        ("Of that, remembered values", megabytes(memory::REMEMBERED)),
        (
            "Of that, the hook cache, which is emptied when it is full",
            megabytes(memory::CACHE),
        ),
        (
            "Memory of one value that is copied, with its curried arguments",
            megabytes(MAX_VALUE_BYTES),
        ),
        (
            "Depth of arrays and maps in one value",
            MAX_NESTING.to_string(),
        ),
        ("Depth of calls", MAX_CALL_DEPTH.to_string()),
        ("Bytes of text in one value", MAX_TEXT.to_string()),
        ("Array items in one value", MAX_ARRAY.to_string()),
        ("Map entries in one value", MAX_MAP.to_string()),
        ("Remembered keys", MAX_KEYS.to_string()),
        (
            "Items and letters in one remembered value",
            MAX_STORED.to_string(),
        ),
        ("Printed lines kept from one move", MAX_LINES.to_string()),
    ];
    let limits = table(
        &["what", "at most"],
        limits.map(|(what, most)| vec![what.to_owned(), most]),
    );
    format!(
        "{text}
## Limits
{limits}"
    )
}

fn definition(entry: &ReferenceEntry) -> String {
    let (head, result) = entry
        .signature
        .split_once(" -> ")
        .map_or((entry.signature, String::new()), |(head, result)| {
            (head, format!(" -> {result}"))
        });
    let typed = |text: &str| {
        text.replace(" or ()", " | ()")
            .replace(": any", ": ?")
            .replace("-> any", "-> ?")
            .replace(": cells", ": Cell | Cells | array")
    };
    let line = match (
        head.split_once('.'),
        head.split(' ').collect::<Vec<_>>().as_slice(),
    ) {
        (Some((owner, name)), _) => format!("fn get {name}(it: {owner}){result};"),
        (None, [left, operator, right]) if !head.contains('(') => {
            format!("op {operator}({left}, {right}){result};")
        }
        _ => format!("fn {head}{result};"),
    };
    format!("\n/// {}\n{}\n", entry.doc, typed(&line))
}

/// The Rhai definition file, for editors.
pub fn definitions() -> String {
    "/// Gridfall's script API.\nmodule static;\n".to_owned()
        + API
            .entries
            .iter()
            .map(definition)
            .collect::<String>()
            .as_str()
}
