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
    let names = &level.blueprint().names;
    let among = |names: &[String]| {
        names
            .iter()
            .position(|it| same(it, name))
            .map(|index| index as u32)
    };
    let kind = level
        .kinds()
        .find(|&kind| same(level.kind_name(kind), name));
    (kind.map(|kind| Subject::Kind(kind.index() as u32)))
        .or_else(|| among(&names.labels).map(Subject::Label))
        .or_else(|| among(&names.camps).map(Subject::Camp))
        .or_else(|| among(&names.phases).map(Subject::Phase))
}
