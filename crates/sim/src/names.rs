//! Looks up the names that a user types in a level.

use unicode_normalization::UnicodeNormalization;
use wavesmith::authoring::Subject;
use wavesmith::{Level, Signal};

/// An accent is the same whether it was saved as one character or two.
fn same(a: &str, b: &str) -> bool {
    a == b || (!(a.is_ascii() && b.is_ascii()) && a.nfc().eq(b.nfc()))
}

pub(crate) fn signal(level: &Level, name: &str) -> Option<Signal> {
    level
        .signals()
        .find(|&signal| same(level.signal_name(signal), name))
}

pub(crate) fn no_such_signal(level: &Level, name: &str) -> String {
    let quoted = |signal| format!("`{}`", level.signal_name(signal));
    let known = match level.signals().len() {
        0 => "none".to_owned(),
        _ => level.signals().map(quoted).collect::<Vec<_>>().join(", "),
    };
    format!("the level has no signal called `{name}`; it has {known}")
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
