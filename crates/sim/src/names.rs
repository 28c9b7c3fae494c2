//! Looks up the names that a user types in a level.

use unicode_normalization::UnicodeNormalization;
use wavesmith::authoring::{Count, Subject};
use wavesmith::{Level, Segment, Signal};

/// An accent is the same whether it was saved as one character or two.
fn same(a: &str, b: &str) -> bool {
    a == b || (!(a.is_ascii() && b.is_ascii()) && a.nfc().eq(b.nfc()))
}

/// The most names that an error lists.
const MAX_LISTED: usize = 20;

/// One of `all` by its name, or else an error that lists them.
pub(crate) fn find<'a, T: Copy>(
    what: &str,
    name: &str,
    all: impl Iterator<Item = T>,
    name_of: impl Fn(T) -> &'a str,
) -> Result<T, String> {
    let mut known = Vec::new();
    for it in all.filter(|&it| !name_of(it).is_empty()) {
        if same(name_of(it), name) {
            return Ok(it);
        }
        known.push(name_of(it));
    }
    let listed: Vec<_> = known
        .iter()
        .take(MAX_LISTED)
        .map(|it| format!("`{it}`"))
        .collect();
    let listed = match known.len() {
        0 => "none".to_owned(),
        1..=MAX_LISTED => listed.join(", "),
        _ => listed.join(", ") + " and more",
    };
    Err(format!(
        "the level has no {what} called `{name}`; it has {listed}"
    ))
}

pub(crate) fn signal(level: &Level, name: &str) -> Result<Signal, String> {
    find("signal", name, level.signals(), |it| level.signal_name(it))
}

/// Fails if a segment certainly has no such round.
pub(crate) fn check_round(
    level: &Level,
    segment: Segment,
    round: Option<u32>,
) -> Result<(), String> {
    let name = level.segment_name(segment);
    match (level.blueprint().rounds_of(segment), round) {
        (None, Some(2..)) => Err(format!(
            "segment `{name}` does not repeat, so it has no rounds"
        )),
        (Some(Count::Exactly(rounds)), Some(round))
            if let Some(last) = rounds.as_constant().filter(|&last| last < round.into()) =>
        {
            Err(format!(
                "the last round of segment `{name}` is {}",
                last.floor()
            ))
        }
        _ => Ok(()),
    }
}

/// Resolves the `of` field of a health report. Kinds take priority, since games mostly report by kind.
pub(crate) fn subject(level: &Level, name: &str) -> Option<Subject> {
    let blueprint = level.blueprint();
    (blueprint.kinds.ids().map(Subject::Kind))
        .chain(blueprint.labels.ids().map(Subject::Label))
        .chain(blueprint.camps.ids().map(Subject::Camp))
        .chain(blueprint.phases.ids().map(Subject::Phase))
        .find(|&subject| same(blueprint.name_of(subject), name))
}
