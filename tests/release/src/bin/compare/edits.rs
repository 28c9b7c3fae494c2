//! Random changes to a level: careless ones for the compiler, and plausible ones for reloading.

use std::ops::Range;

use wavesmith::Schedule;
use wavesmith_release_check::Dice;

/// Words that later releases give a meaning, and which released files may use as names.
pub const NEW_WORDS: &[&str] = &[
    "base",
    "curve",
    "else",
    "held",
    "if",
    "in_turn",
    "incoming",
    "killed",
    "live",
    "nth",
    "once",
    "pick",
    "pick_spot",
    "pow",
    "price",
    "random",
    "remaining",
    "shuffled",
    "spend",
    "squad",
    "table",
    "template",
    "use",
    "vacant",
    "warn",
    "while",
    "with",
];

/// Words, numbers and single marks. The space between them is kept as tokens too.
fn tokens(text: &str) -> Vec<&str> {
    let class = |it: char| (it.is_alphanumeric() || it == '_', it.is_ascii_digit());
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = match class(first) {
            (_, true) => rest.find(|it| !class(it).1),
            (true, _) => rest.find(|it| !class(it).0),
            _ => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(end.unwrap_or(rest.len()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn pick_token(tokens: &[&str], dice: &mut Dice, wanted: impl Fn(usize) -> bool) -> Option<usize> {
    dice.pick(
        (0..tokens.len())
            .filter(|&index| wanted(index))
            .collect::<Vec<_>>(),
    )
}

/// Deletes, swaps, repeats or replaces a token, or gives a name a new word.
pub fn mutate(text: &str, dice: &mut Dice) -> Option<String> {
    let mut tokens = tokens(text);
    let [one, other] = [(); 2].map(|()| pick_token(&tokens, dice, |index| tokens[index] != " "));
    let (one, other, word) = (one?, other?, dice.one_of(NEW_WORDS));
    match dice.below(9) {
        0 => _ = tokens.remove(one),
        1 => tokens.swap(one, other),
        2 => tokens[one] = tokens[other],
        3 => tokens[one] = word,
        4 => _ = tokens.splice(one..one, [tokens[other], " "]),
        5 => {
            return change_number(
                text,
                dice,
                &["0", "1", "0.5", "-1", "4097", "65537", "4294967296"],
            );
        }
        _ => return rename(text, word, dice),
    }
    Some(tokens.concat())
}

/// An edit that a designer might make. `donor` is another level to copy from.
pub fn edit(text: &str, donor: &str, dice: &mut Dice) -> Option<String> {
    let (mut lines, donor): (Vec<_>, Vec<_>) = (text.lines().collect(), donor.lines().collect());
    let here = pick_statement(&lines, dice, None)?;
    let word = lines[here.start].split_whitespace().next();
    match dice.below(10) {
        0 | 1 => return change_number(text, dice, &["0", "1", "2", "3", "5", "8", "20"]),
        2 => return rename(text, &format!("renamed{}", dice.below(100)), dice),
        3 | 4 => _ = lines.drain(here),
        5 => _ = lines.splice(here.start..here.start, lines[here].to_vec()),
        6 => {
            let moved: Vec<_> = lines.drain(here).collect();
            let to = pick_statement(&lines, dice, word)?.start;
            lines.splice(to..to, moved);
        }
        7 => {
            _ = lines.splice(
                here.start..here.start,
                donor[pick_statement(&donor, dice, None)?].to_vec(),
            )
        }
        _ => _ = lines.splice(here, donor[pick_statement(&donor, dice, word)?].to_vec()),
    }
    Some(lines.join("\n") + "\n")
}

/// A line, with the rest of any block that it opens. Blocks are favoured, since they hold state.
fn pick_statement(
    lines: &[&str],
    dice: &mut Dice,
    first_word: Option<&str>,
) -> Option<Range<usize>> {
    let needs_block = first_word.is_none() && dice.one_in(2);
    let statements = (0..lines.len()).filter_map(|start| {
        let word = lines[start].split_whitespace().next()?;
        if first_word.is_some_and(|it| it != word) || needs_block && !lines[start].contains('{') {
            return None;
        }
        let mut depth = 0;
        let length = lines[start..].iter().position(|line| {
            depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
            depth <= 0
        })?;
        (depth == 0).then_some(start..start + length + 1)
    });
    dice.pick(statements.collect::<Vec<_>>())
}

fn change_number(text: &str, dice: &mut Dice, numbers: &[&'static str]) -> Option<String> {
    let mut tokens = tokens(text);
    let index = pick_token(&tokens, dice, |index| {
        tokens[index].starts_with(|it: char| it.is_ascii_digit())
    })?;
    tokens[index] = dice.one_of(numbers);
    Some(tokens.concat())
}

/// Renames one declared name throughout.
fn rename(text: &str, new: &str, dice: &mut Dice) -> Option<String> {
    const DECLARERS: [&str; 15] = [
        "kind",
        "const",
        "signal",
        "table",
        "entry",
        "phase",
        "segment",
        "camp",
        "spots",
        "stage",
        "checkpoint",
        "emit",
        "as",
        "spawn",
        "{",
    ];
    let tokens = tokens(text);
    let is_declared = |index: usize| {
        index >= 2
            && DECLARERS.contains(&tokens[index - 2])
            && tokens[index].starts_with(char::is_alphabetic)
    };
    let old = tokens[pick_token(&tokens, dice, is_declared)?];
    Some(
        tokens
            .iter()
            .map(|&it| if it == old { new } else { it })
            .collect(),
    )
}

/// Removes, reorders or retunes a part of a schedule. `donor` is another one to copy from.
pub fn edit_schedule(schedule: &mut Schedule, donor: &Schedule, dice: &mut Dice) -> Option<()> {
    let (phase, table) = (
        dice.pick(0..schedule.phases.len())?,
        dice.pick(0..schedule.tables.len())?,
    );
    let entries = &mut schedule.tables[table].entries;
    let (entry, other) = (dice.pick(0..entries.len())?, dice.pick(&donor.phases)?);
    match dice.below(13) {
        0 => _ = schedule.phases.remove(phase),
        1 => schedule.phases.swap(0, phase),
        2 => schedule.phases.insert(phase, other.to_owned()),
        3 => schedule.phases[phase].rate = other.rate,
        4 => schedule.phases[phase].rate_jitter = other.rate_jitter,
        5 => _ = entries.remove(entry),
        6 => entries.swap(0, entry),
        7 => entries[entry].weight = dice.below(9) as u32,
        8 => entries[entry].cost = dice.below(4) as u32,
        9 => schedule.tables.swap(0, table),
        10 => entries[entry].id ^= 1 << 20,
        11 => schedule.cap = donor.cap,
        _ => (schedule.lulls, schedule.cycles) = (donor.lulls.clone(), donor.cycles.clone()),
    }
    Some(())
}
