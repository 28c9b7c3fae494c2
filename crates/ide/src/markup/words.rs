//! Formats numbers and lists for people, so that all hovers and hints round and shorten in the same way.

use wavesmith::{ONE, Ratio};

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 spawn`, `12 spawns`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

/// Rounds to two places, or to two significant digits below 0.1, and drops trailing zeros.
pub(crate) fn decimal(value: f64) -> String {
    let places = match value.abs() {
        size if size > 0.0 && size < 0.1 => (1.0 - size.log10().floor()).min(9.0) as usize,
        _ => 2,
    };
    let text = format!("{value:.places$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// As [`decimal`], with commas between thousands. A huge number gets an exponent.
pub(crate) fn separated(value: f64) -> String {
    if value.abs() >= 1e12 {
        return format!("{value:.2e}");
    }
    let text = decimal(value.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let sign = if value < 0.0 { "-" } else { "" };
    format!(
        "{sign}{}{fraction}",
        whole.parse().map_or(whole.to_owned(), grouped)
    )
}

/// A mean, to one place below 10 and to none from there up.
pub(crate) fn roughly(mean: f64) -> String {
    match mean {
        ..10.0 => decimal((mean * 10.0).round() / 10.0),
        _ => grouped(mean.round() as u64),
    }
}

/// Formats a share from 0 to 1. It never rounds to `0%` or `100%`.
pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        value if value > 0.0 && value < 0.1 => "under 0.1%".to_owned(),
        value if value > 99.9 && value < 100.0 => "over 99.9%".to_owned(),
        value => format!("{}%", decimal((value * 10.0).round() / 10.0)),
    }
}

pub(crate) fn from_fixed(value: i32) -> f64 {
    f64::from(value) / f64::from(ONE)
}

pub(crate) fn from_ratio(value: Ratio) -> f64 {
    value.numerator() as f64 / value.denominator() as f64
}

/// `a, b and c`; past `most` of them, `a, b and 3 more`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).collect();
    match (items.next(), items.count()) {
        (last, 0) => shown.extend(last),
        (_, more) => shown.push(format!("{} more", grouped(more as u64 + 1))),
    }
    match shown.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// At most `most` characters, on one line.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let words = text[..text.floor_char_boundary(most * 16)].split_whitespace();
    let text = words.collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", text[..cut].trim_end()),
        None => text,
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}
