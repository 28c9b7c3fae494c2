//! Which rules of a set have a condition to test, and when.

use alloc::vec::Vec;

use crate::base::{NEVER, clone_reusing_memory};

#[derive(Debug)]
pub(super) struct Retests {
    /// A bit for each rule that is to be tested on the next tick that runs.
    marks: Vec<u64>,
    marked: u32,
    /// For each rule, the tick on which the clock alone could change its result.
    ticks: Vec<u64>,
    /// No later than the first of those.
    next_timed: u64,
}

clone_reusing_memory!(Retests {
    marks,
    marked,
    ticks,
    next_timed
});

impl Default for Retests {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            marked: 0,
            ticks: Vec::new(),
            next_timed: NEVER,
        }
    }
}

impl Retests {
    /// Starts again, with the `watchers` among so many rules marked.
    pub fn mark_all(&mut self, watchers: &[u32], rules: usize) {
        let rules = if watchers.is_empty() { 0 } else { rules };
        self.marks.clear();
        self.marks.resize(rules.div_ceil(64), 0);
        self.ticks.clear();
        self.ticks.resize(rules, NEVER);
        (self.marked, self.next_timed) = (0, NEVER);
        watchers.iter().for_each(|&rule| self.mark(rule));
    }

    /// It does nothing while the set is yet to be entered.
    pub fn mark(&mut self, rule: u32) {
        self.set_mark(rule, true);
    }

    fn set_mark(&mut self, rule: u32, is_marked: bool) {
        if let Some(word) = self.marks.get_mut(rule as usize / 64)
            && (*word >> (rule % 64) & 1 == 1) != is_marked
        {
            *word ^= 1 << (rule % 64);
            self.marked = if is_marked {
                self.marked + 1
            } else {
                self.marked - 1
            };
        }
    }

    /// Has a rule that was tested `now` tested again on a tick. If that is no later than the next, any tick that runs will do.
    pub fn set(&mut self, rule: u32, now: u64, tick: u64) {
        let is_soon = tick != NEVER && tick <= now.saturating_add(1);
        self.set_mark(rule, is_soon);
        if let Some(due) = self.ticks.get_mut(rule as usize) {
            *due = if is_soon { NEVER } else { tick };
            self.next_timed = self.next_timed.min(*due);
        }
    }

    pub fn is_any_marked(&self) -> bool {
        self.marked > 0
    }

    pub fn next_timed(&self) -> u64 {
        self.next_timed
    }

    /// Marks the rules whose tick has come.
    pub fn mark_due(&mut self, now: u64) {
        if self.next_timed > now {
            return;
        }
        self.next_timed = NEVER;
        for rule in 0..self.ticks.len() {
            match self.ticks[rule] {
                tick if tick <= now => self.mark(rule as u32),
                tick => self.next_timed = self.next_timed.min(tick),
            }
        }
    }

    pub fn first_marked_from(&self, rule: u32) -> Option<u32> {
        let first = rule as usize / 64;
        match self.marks.get(first).filter(|_| self.is_any_marked())? >> (rule % 64) {
            0 => {
                let index =
                    first + 1 + self.marks[first + 1..].iter().position(|&word| word != 0)?;
                Some(index as u32 * 64 + self.marks[index].trailing_zeros())
            }
            rest => Some(rule + rest.trailing_zeros()),
        }
    }
}
