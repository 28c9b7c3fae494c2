//! Turns a designer's names into Rust identifiers.

use std::collections::HashMap;

use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

use crate::internal::Error;

/// The keywords of every edition, including reserved ones.
const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// A constant's name for each of `names`. `place` says where they are, for an error.
pub(super) fn constants(names: &[impl AsRef<str>], place: &str) -> Result<Vec<String>, Error> {
    distinct(names, str::to_uppercase, place)
}

/// A module's name for each of `names`.
pub(super) fn modules(names: &[impl AsRef<str>], place: &str) -> Result<Vec<String>, Error> {
    distinct(names, str::to_lowercase, place)
}

/// Names that differ only in letter case keep their case. Numbering them instead would be unsafe:
/// deleting one would give its identifier to another, and the game would still compile.
fn distinct(
    names: &[impl AsRef<str>],
    recase: fn(&str) -> String,
    place: &str,
) -> Result<Vec<String>, Error> {
    let names = names.iter().map(AsRef::as_ref);
    let mut uses = HashMap::new();
    for name in names.clone() {
        *uses.entry(identifier(&recase(name))).or_insert(0) += 1;
    }
    let mut owners = HashMap::new();
    let choose = |name| {
        let usual = identifier(&recase(name));
        let chosen = if uses[&usual] == 1 {
            usual
        } else {
            identifier(name)
        };
        match owners.insert(chosen.clone(), name) {
            None => Ok(chosen),
            Some(first) => Err(Error::SameIdentifier {
                place: place.to_owned(),
                first: first.to_owned(),
                second: name.to_owned(),
                identifier: chosen,
            }),
        }
    };
    names.map(choose).collect()
}

/// In the normal form by which rustc compares identifiers.
fn identifier(name: &str) -> String {
    let is_joiner = |character| matches!(character, '\u{200c}' | '\u{200d}');
    let mut identifier: String = (name.nfc())
        .map(|it| {
            if is_xid_continue(it) && !is_joiner(it) {
                it
            } else {
                '_'
            }
        })
        .collect();
    if !identifier.starts_with(|first| first == '_' || is_xid_start(first)) {
        identifier.insert(0, '_');
    }
    if KEYWORDS.split(' ').any(|keyword| keyword == identifier) {
        identifier.push('_');
    }
    identifier
}
