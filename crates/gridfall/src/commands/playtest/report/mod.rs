//! The report: one page that needs no other file and runs no script.

mod charts;
mod heat;
mod html;
mod picture;
mod plot;
mod section;
mod skills;

use gridfall_content::title;
use gridfall_solve::{Skill, WinRate};

use crate::commands::bots::{CAVEAT, grouped, percent};
use html::EscapedText;
use plot::Plot;
pub(super) use section::Section;

const STYLE: &str = include_str!("style.css");

/// The page for `sections`, of which there is at least one.
pub(super) fn page(sections: &[Section]) -> String {
    let heading = match sections {
        [only] => only.name.clone(),
        [first, rest @ ..] if rest.iter().all(|other| other.pack == first.pack) => pack_name(first),
        _ => format!("{} levels", sections.len()),
    };
    let games = grouped(
        sections
            .iter()
            .map(|section| i128::from(section.games))
            .sum::<i128>(),
    );
    let mut bots: Vec<_> = sections.iter().map(|section| &*section.bot).collect();
    bots.sort_unstable();
    bots.dedup();
    let players = format!("the {}", bots.join(" and the "));
    let numbered: Vec<_> = (1..).zip(sections).collect();
    let packs = numbered
        .chunk_by(|(_, a), (_, b)| a.pack == b.pack)
        .filter(|_| sections.len() > 1);
    let overviews: String = packs.map(overview).collect();
    let levels: String = (numbered.iter())
        .map(|(number, section)| {
            format!(
                "<section id=\"level-{number}\">{}</section>\n",
                section.html
            )
        })
        .collect();
    let (heading, version) = (EscapedText(&heading), env!("CARGO_PKG_VERSION"));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{heading}: Gridfall playtest</title>
<style>
{STYLE}</style>
</head>
<body>
<header class="top"><div>
<p class="kicker">Gridfall playtest</p>
<h1>{heading}</h1>
<p>{games} games in all, by {players}</p>
<p class="caveat"><b>{CAVEAT}</b> They rank levels and show what an edit changed. A person may find a level much easier, or much harder. The player bot errs as a person might, but it is a model, with no people's data behind it.</p>
</div></header>
<main>
{overviews}{levels}</main>
<footer>Gridfall {version}. Intervals are Wilson score intervals at 95%. Point at a chart for its values.<br>
<b>Luck or skill:</b> pick one of the three skills at random, and let it play a game. Skill is the share of the result's variance that comes from which was picked. Luck is the rest: the deal, the refills and the bot's own slips.</footer>
</body>
</html>
"#
    )
}

fn pack_name(section: &Section) -> String {
    let name = title(section.pack.trim_matches('.'));
    if name.is_empty() {
        "Levels".to_owned()
    } else {
        name
    }
}

/// The difficulty curve and the table of one pack's levels, each with its number in the page.
fn overview(levels: &[(usize, &Section)]) -> String {
    let rows = (1..).zip(levels).map(|(place, (number, level))| {
        let (meter, rate) = level.rate.map_or((String::new(), "–".to_owned()), |rate| (charts::meter(rate), percent(rate.share())));
        let before = level.rate.and(level.rate_before).map_or(String::new(), |before| format!("<small>{} to </small>", percent(before.share())));
        let skills = [0, 1, 2].map(|nth| {
            let rate = level.skill_rates.map_or("–".to_owned(), |rates| format!("{:.0}%", rates[nth].share() * 100.0));
            format!(r#"<td class="n more">{rate}"#)
        }).concat();
        format!(
            r##"<tr><td class="n">{place}<td><a href="#level-{number}">{}</a><td class="wide">{meter}<td class="n">{before}{rate}{skills}<td class="n more">{}<td class="n more">{}<td class="more">{}"##,
            EscapedText(&level.name),
            level.limit,
            level.median_moves.map_or("–".to_owned(), grouped),
            EscapedText(&level.hardest_goal),
        )
    });
    let skills = Skill::SHOWN
        .map(|skill| format!(r#"<th class="n more">Skill {skill}"#))
        .concat();
    format!(
        r#"<section><header><h2>{}</h2></header>{}
<table><tr><th class="n">#<th>Level<th><th class="n">Won{skills}<th class="n more">Limit<th class="n more">Moves to win<th class="more">Hardest goal{}</table></section>
"#,
        EscapedText(&pack_name(levels[0].1)),
        difficulty_curve(levels),
        rows.collect::<String>(),
    )
}

fn difficulty_curve(levels: &[(usize, &Section)]) -> String {
    let rated = (1..).zip(levels).filter_map(|(place, (number, level))| {
        Some((f64::from(place), number, level, level.rate?))
    });
    let lost = |(place, _, _, rate): (f64, _, _, WinRate)| {
        let (low, high) = rate.interval();
        (place, 1.0 - rate.share(), (1.0 - high, 1.0 - low))
    };
    let points: Vec<_> = rated.clone().map(lost).collect();
    if points.len() < 2 {
        return String::new();
    }
    let mut plot = Plot::new((1060.0, 280.0), (0.5, levels.len() as f64 + 0.5), 1.0);
    plot.ticks(40);
    plot.curve(&points);
    for (place, number, level, rate) in rated {
        let tip = format!("{}: {rate} won", level.name);
        plot.dot(
            (place, 1.0 - rate.share()),
            &tip,
            Some(&format!("level-{number}")),
        );
    }
    format!(
        r#"<div class="curve">{}</div>"#,
        plot.figure(
            "Difficulty curve",
            "games that the bot lost, level by level: higher is harder"
        )
    )
}
