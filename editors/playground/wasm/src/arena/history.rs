//! Lets a run go back in time. The director is deterministic, so going back is playing again with the same inputs.

use super::JUMP_WORK;
use super::run::{Input, Run, TimedInput};
use super::setup::Setup;

pub(super) struct History<'a> {
    pub(super) present: Run<'a>,
    /// The run just after the last reload. Going back past that plays the edited level from its start.
    pub(super) reloaded: Option<Run<'a>>,
    /// In order. After going back, some are still to come.
    pub(super) inputs: Vec<TimedInput>,
}

impl<'a> History<'a> {
    pub(super) fn new(setup: &'a Setup, tick: u64) -> Self {
        Self::replaying(setup, Vec::new(), tick)
    }

    fn replaying(setup: &'a Setup, inputs: Vec<TimedInput>, tick: u64) -> Self {
        let mut history = Self {
            present: Run::new(setup),
            reloaded: None,
            inputs,
        };
        history.seek(tick);
        history
    }

    /// Reloads the level if that keeps everything. Otherwise it plays the edited level up to the same tick.
    pub(super) fn reloaded<'b>(&self, setup: &'b Setup) -> History<'b> {
        let mut inputs = self.inputs[..self.present.inputs_applied].to_vec();
        forget_kills(&mut inputs);
        match self.present.reloaded(setup).filter(|it| it.tick() > 0) {
            Some(mut present) => {
                present.inputs_applied = inputs.len();
                History {
                    reloaded: Some(present.clone()),
                    present,
                    inputs,
                }
            }
            None => History::replaying(setup, inputs, self.present.tick()),
        }
    }

    pub(super) fn advance(&mut self, tick: u64, work: u64) {
        let run = &mut self.present;
        run.watcher.fresh_sources.clear();
        run.play(tick, &self.inputs, work, |watcher, step| {
            watcher.record(step);
            true
        });
        run.watcher.forget_the_dead(&run.playthrough);
    }

    pub(super) fn seek(&mut self, tick: u64) {
        if tick < self.present.tick() {
            if self.reloaded.take_if(|it| tick < it.tick()).is_some() {
                forget_kills(&mut self.inputs);
            }
            self.present = self
                .reloaded
                .clone()
                .unwrap_or_else(|| Run::new(self.present.setup));
        }
        self.advance(tick, JUMP_WORK);
        self.present.watcher.fresh_sources.clear();
    }

    /// The input takes the place of those that were still to come.
    pub(super) fn add(&mut self, input: Input) {
        self.inputs.truncate(self.present.inputs_applied);
        self.present.watcher.fresh_sources.clear();
        self.present.apply(&input);
        self.present.inputs_applied += 1;
        self.inputs.push((self.present.tick(), input));
    }
}

/// In another run, their tickets would stand for other members.
fn forget_kills(inputs: &mut Vec<TimedInput>) {
    inputs.retain(|(_, input)| !matches!(input, Input::Kill(_)));
}
