//! Values and lists as a designer would write them.

use wavesmith::Ratio;
use wavesmith::authoring::Unit;

/// The most names that a message lists.
const MAX_LISTED: usize = 16;
const MAX_QUOTED: usize = 60;

/// Ticks as the duration that a designer would write for them: `1min30s`, `1.5s`, or `7t` where no short
/// decimal is exact.
pub(crate) fn format_duration(ticks: u64, tick_rate: u32) -> String {
    let rate = u64::from(tick_rate.max(1));
    let (seconds, rest) = (ticks / rate, ticks % rate);
    if !(rest * 1000).is_multiple_of(rate) {
        return format!("{ticks}t");
    }
    let last = Ratio::new((seconds % 60 * rate + rest) as i64, rate as i64);
    let mut text = String::new();
    for (amount, unit) in [(seconds / 3600, "h"), (seconds / 60 % 60, "min")] {
        if amount > 0 {
            text += &format!("{amount}{unit}");
        }
    }
    if last != Ratio::ZERO || text.is_empty() {
        text += &format!("{last}s");
    }
    text
}

/// A value with its unit.
pub(crate) fn quantity(value: Ratio, unit: Unit, tick_rate: u32) -> String {
    let a_second = Ratio::from(tick_rate);
    match unit {
        Unit::Number => value.to_string(),
        Unit::Condition => (value != Ratio::ZERO).to_string(),
        Unit::Duration => match u64::try_from(value.floor()) {
            Ok(ticks) if value.is_whole() => format_duration(ticks, tick_rate),
            _ => format!("{}s", value / a_second),
        },
        Unit::Rate if (value * a_second).is_whole() => format!("{}/s", value * a_second),
        Unit::Rate => format!("{}/min", value * a_second * Ratio::from(60)),
    }
}

pub(crate) fn unit_noun(unit: Unit) -> &'static str {
    match unit {
        Unit::Number => "a number",
        Unit::Condition => "a condition",
        Unit::Duration => "a duration",
        Unit::Rate => "a rate",
    }
}

/// "an entry", "a table".
pub(crate) fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// Source text in backticks, on one line and of a bounded length.
pub(crate) fn quoted(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(MAX_QUOTED)];
    let start = start.split(['\r', '\n']).next().unwrap_or_default();
    format!(
        "`{start}{}`",
        if start.len() < text.len() { "…" } else { "" }
    )
}

/// "`a`, `b` and `c`".
pub(crate) fn quoted_list<'a>(names: impl IntoIterator<Item = &'a str>, joint: &str) -> String {
    list(names.into_iter().map(quoted), joint)
}

/// "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item = String>, joint: &str) -> String {
    let mut items: Vec<_> = items.into_iter().take(MAX_LISTED + 1).collect();
    if let Some(beyond) = items.get_mut(MAX_LISTED) {
        *beyond = "more".to_owned();
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::format_duration;
    use crate::constant::parse_duration;

    #[test]
    fn durations_are_shown_as_they_can_be_written() {
        for (ticks, text) in [
            (0, "0s"),
            (7, "7t"),
            (90, "1.5s"),
            (5400, "1min30s"),
            (216_030, "1h0.5s"),
        ] {
            assert_eq!(format_duration(ticks, 60), text);
            assert_eq!(parse_duration(text, 60), Ok(ticks));
        }
    }
}
