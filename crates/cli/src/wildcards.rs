//! Expands `*` and `?` in arguments, which Windows' shells leave to the program.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// The files that `word` matches. As in a Unix shell, a word that matches none stays as it is.
pub(crate) fn expand(word: OsString) -> Vec<OsString> {
    let has_wildcard = |text: &&str| text.trim_start_matches(r"\\?\").contains(['*', '?']);
    let Some(pattern) = word.to_str().filter(has_wildcard) else {
        return vec![word];
    };
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // A bracket may be part of a name, unlike the other two.
    let paths = glob_with(&pattern.replace('[', "[[]"), options);
    let found = Vec::from_iter(paths.into_iter().flatten().flatten().map(OsString::from));
    if found.is_empty() { vec![word] } else { found }
}
