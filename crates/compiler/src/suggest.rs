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
        let (lower, length) = (LazyCell::new(|| word.to_lowercase()), word.chars().count());
        let letters = ascii_letters(word);
        let edits = edits.min(length.saturating_sub(1));
        // A comparison takes the square of the word's length.
        let price = 1 + length.min(LONGEST_WORD).pow(2) / 256;
        let affordable = candidates.into_iter().take(self.budget.get() / price);
        affordable
            .inspect(|_| self.budget.update(|left| left - price))
            .filter(|it| *it != word && it.len().max(length) <= LONGEST_WORD)
            .filter(|it| it.chars().count().abs_diff(length) <= edits)
            // An edit brings in at most one letter and takes away at most one. This is far quicker than the distance.
            .filter(|it| match (letters, ascii_letters(it)) {
                (Some(ours), Some(theirs)) => (ours ^ theirs).count_ones() as usize <= 2 * edits,
                _ => true,
            })
            .map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it))
            .filter(|&(distance, _)| distance <= edits)
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, it)| it)
    }
}

fn are_variants(word: &str, other: &str) -> bool {
    let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
    let last_part = |text: &str| text.rsplit('_').next().map_or(0, str::len);
    digits(word) != digits(other) || last_part(word).min(last_part(other)) == 1
}

/// A bit for each character of an ASCII word, whatever its case.
fn ascii_letters(word: &str) -> Option<u128> {
    let add = |set: u128, byte: u8| {
        byte.is_ascii()
            .then(|| set | 1 << byte.to_ascii_lowercase())
    };
    word.bytes().try_fold(0, add)
}
