//! Guesses at what a misspelt word meant.

use std::cell::Cell;

/// The comparisons that one compilation may make, so that a file of many names and many mistakes still
/// compiles in linear time.
const BUDGET: usize = 200_000;
const LONGEST_WORD: usize = 64;

#[derive(Debug)]
pub(crate) struct Speller {
    budget: Cell<usize>,
}

impl Default for Speller {
    fn default() -> Self {
        Self {
            budget: Cell::new(BUDGET),
        }
    }
}

impl Speller {
    /// The nearest candidate that is a slip of the keyboard away from `word`; of equals, the first.
    pub fn nearest<'c>(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        self.within(word, (word.chars().count() / 3).max(1), candidates)
    }

    /// As [`nearest`](Self::nearest), with at most `slips` letters added, dropped, changed or swapped.
    pub fn within<'c>(
        &self,
        word: &str,
        slips: usize,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let (lower, length) = (word.to_lowercase(), word.chars().count());
        let slips = slips.min(length.saturating_sub(1));
        let affordable = candidates.into_iter().take(self.budget.get());
        affordable
            .inspect(|_| self.budget.set(self.budget.get().saturating_sub(1)))
            .filter(|it| *it != word && it.len().max(length) <= LONGEST_WORD)
            .filter(|it| it.chars().count().abs_diff(length) <= slips)
            .map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it))
            .filter(|&(distance, _)| distance <= slips)
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, it)| it)
    }
}
