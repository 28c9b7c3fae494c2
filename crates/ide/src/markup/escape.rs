//! Escapes users' text, so that a name or a comment cannot add markup to a hover or control a terminal.

/// Markdown that shows `text` as it is. Single line ends become spaces, as in any paragraph.
pub(crate) fn escaped(text: &str) -> String {
    let lines = visible(text);
    let lines = lines.lines().map(|line| escaped_line(line.trim()));
    lines.collect::<Vec<_>>().join("\n")
}

/// Only what could be markup is escaped, since some editors show the backslashes.
fn escaped_line(line: &str) -> String {
    let digits = line.len()
        - line
            .trim_start_matches(|it: char| it.is_ascii_digit())
            .len();
    let mut escaped = String::with_capacity(line.len());
    for (at, character) in line.char_indices() {
        let after = &line[at + character.len_utf8()..];
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '&' | '|' | '~' | '$' => true,
            '_' => {
                !(line[..at].ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '#' | '>' | '-' | '+' | '=' => at == 0,
            '.' | ')' => at == digits && at > 0 && !after.starts_with(|it| it != ' '),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// `text` as inline code.
pub(crate) fn code(text: &str) -> String {
    let text = visible(text).replace('\n', " ");
    match backticks_around(&text, 1) {
        ticks if ticks.len() == 1 => format!("`{text}`"),
        ticks => format!("{ticks} {text} {ticks}"),
    }
}

/// A run of backticks that is longer than any in `text`, and at least `least` long.
pub(super) fn backticks_around(text: &str, least: usize) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Replaces control characters, which a terminal would act on.
pub(super) fn visible(text: &str) -> String {
    let shown = |character: char| match character {
        '\r' => None,
        '\t' => Some(' '),
        '\n' => Some('\n'),
        other if other.is_control() => Some(char::REPLACEMENT_CHARACTER),
        other => Some(other),
    };
    text.chars().filter_map(shown).collect()
}

/// Escapes the text of an SVG element.
pub(super) fn xml(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Strips the Markdown that hovers use, for an editor that shows only plain text.
pub(super) fn without_markup(markdown: &str) -> String {
    let (mut plain, mut in_code) = (String::new(), false);
    let mut characters = markdown.chars();
    while let Some(character) = characters.next() {
        match character {
            '`' => in_code = !in_code,
            '\\' if !in_code => plain.extend(characters.next()),
            '*' if !in_code => {}
            other => plain.push(other),
        }
    }
    plain
}
