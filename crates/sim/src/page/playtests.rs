//! The table of recorded games. Their lines are drawn by the charts themselves.

use super::Page;
use super::markup::{Text, key, remark, section};
use crate::playtests::Playtest;

/// More lines than this would hide the band.
const MOST_LINES: usize = 30;

/// The games that get a line.
pub(super) fn drawn<'a>(page: &Page<'a>) -> &'a [Playtest] {
    let games = &page.playtests.games;
    &games[..games.len().min(MOST_LINES)]
}

pub(super) fn draw(page: &Page<'_>) -> String {
    let count = page.playtests.games.len();
    if count == 0 {
        return String::new();
    }
    let rows = page.playtests.rows(page.report);
    let cells =
        |row: &[String]| String::from_iter(row.iter().map(|it| format!("<td>{}</td>", Text(it))));
    let body = rows[1..].iter().map(|row| {
        format!(
            "<tr><th scope=\"row\">{}</th>{}</tr>",
            Text(&row[0]),
            cells(&row[1..])
        )
    });
    let played = if count > MOST_LINES {
        format!("the first {MOST_LINES} playtests")
    } else {
        "a playtest".to_owned()
    };
    let body = format!(
        "{}<details class=\"more\"><summary>Each playtest</summary><div class=\"wide\"><table class=\"list\"><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div></details>\
         <p class=\"legend\">{}{}</p>",
        remark(&page.playtests.suggestion(page.report).replace('`', "\"")),
        cells(&rows[0]),
        String::from_iter(body),
        key("", "simulated"),
        key("played", &played)
    );
    section(
        "playtests",
        "Playtests",
        &format!("{count} recorded"),
        &body,
    )
}
