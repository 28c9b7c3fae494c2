//! Suggestions for misspelt words.

use std::cell::{Cell, LazyCell};
use std::collections::BTreeSet;

use crate::Diagnostic;

/// The comparisons that one compilation may make, so that a file of many names and many mistakes still
/// compiles in linear time.
const BUDGET: usize = 200_000;
/// Likewise, the items of lists that it may search for a name, for the sake of a warning.
const SEARCH_BUDGET: usize = 20_000_000;
const LONGEST_WORD: usize = 64;

/// Offers `meant` in place of the text at fault.
pub(crate) fn did_you_mean(diagnostic: Diagnostic, meant: &str) -> Diagnostic {
    let at = diagnostic.location;
    diagnostic
        .with_help(format!("did you mean `{meant}`?"))
        .with_fix(format!("write `{meant}`"), at, meant)
}

#[derive(Debug)]
pub(crate) struct Speller {
    budget: Cell<usize>,
    search_budget: Cell<usize>,
}

impl Default for Speller {
    fn default() -> Self {
        Self {
            budget: Cell::new(BUDGET),
            search_budget: Cell::new(SEARCH_BUDGET),
        }
    }
}

impl Speller {
    /// As much of a list as there is time to search.
    pub fn affordable<'l, T>(&self, list: &'l [T]) -> &'l [T] {
        let length = list.len().min(self.search_budget.get());
        self.search_budget.update(|left| left - length);
        &list[..length]
    }

    /// Whether every list so far was [affordable](Self::affordable) in full.
    pub fn can_afford_more(&self) -> bool {
        self.search_budget.get() > 0
    }

    /// The nearest candidate that is a likely typo away from `word`; of equals, the first.
    pub fn nearest<'c>(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        self.within(word, (word.chars().count() / 3).max(1), candidates)
    }

    /// What a free-form word was surely meant to be. `hp` and `xp`, `fire` and `wire`, and `gun_1` and `gun_2`
    /// are all different words, so a changed letter counts only in a long one, and a changed digit never.
    pub fn surely<'c>(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let letters = |text: &str| BTreeSet::from_iter(text.to_lowercase().chars());
        let meant = self.within(word, 1, candidates)?;
        let longest = word.len().max(meant.len());
        let is_long = longest >= 6 || (word.len() != meant.len() && longest >= 5);
        (!are_variants(word, meant) && (is_long || letters(word) == letters(meant)))
            .then_some(meant)
    }

    /// A word that is one letter away, unless the two are numbered or lettered, as `gun_1` and `pos_x` are.
    pub fn one_letter_from<'c>(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        self.within(word, 1, candidates)
            .filter(|meant| !are_variants(word, meant))
    }

    /// As [`nearest`](Self::nearest), with at most `edits` letters added, dropped, changed or swapped.
    pub fn within<'c>(
        &self,
        word: &str,
        edits: usize,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let (lower, length) = (LazyCell::new(|| word.to_lowercase()), char_count(word));
        let letters = LazyCell::new(|| ascii_letters(word));
        let edits = edits.min(length.saturating_sub(1));
        // It falls with each match, since only a nearer one can take its place.
        let mut bound = Some(edits);
        // A comparison takes the square of the word's length.
        let price = 1 + length.min(LONGEST_WORD).pow(2) / 256;
        let mut nearest = None;
        for other in candidates.into_iter().take(self.budget.get() / price) {
            self.budget.update(|left| left - price);
            let Some(most) = bound else { continue };
            if other == word
                || other.len().max(length) > LONGEST_WORD
                || char_count(other).abs_diff(length) > edits
            {
                continue;
            }
            // An edit brings in at most one letter and takes away at most one. This is far quicker than the distance.
            if let (Some(ours), Some(theirs)) = (*letters, ascii_letters(other))
                && (ours ^ theirs).count_ones() as usize > 2 * most
            {
                continue;
            }
            let distance = strsim::osa_distance(&lower, &other.to_lowercase());
            if distance <= most {
                (nearest, bound) = (Some(other), distance.checked_sub(1));
            }
        }
        nearest
    }
}

fn char_count(word: &str) -> usize {
    match word.is_ascii() {
        true => word.len(),
        false => word.chars().count(),
    }
}

fn are_variants(word: &str, other: &str) -> bool {
    let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
    let last_part = |text: &str| text.rsplit('_').next().map_or(0, str::len);
    digits(word) != digits(other) || last_part(word).min(last_part(other)) == 1
}

/// A bit for each character of an ASCII word, whatever its case. Some signs share one.
fn ascii_letters(word: &str) -> Option<u64> {
    let bit = |byte: u8| 1 << (byte & 31 | (byte & 64) >> 1);
    (word.is_ascii()).then(|| word.bytes().fold(0, |set, byte| set | bit(byte)))
}
