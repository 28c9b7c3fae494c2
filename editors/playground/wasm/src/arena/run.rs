//! A playthrough in which the user takes part.

use std::collections::BTreeMap;

use wavesmith::Ratio;
use wavesmith_sim::{Playthrough, Step};

use super::setup::Setup;
use super::watcher::Watcher;

/// The number of an order's ticket, and which of its members.
pub(crate) type MemberId = (u64, u32);

/// With more alive than this, the arena stops before memory runs out.
const MAX_ALIVE: u64 = 200_000;

#[derive(Clone)]
pub(super) enum Input {
    Kill(MemberId),
    Signal(String, Ratio),
    Focus([i32; 2]),
}

/// An input, and the last tick before it.
pub(super) type TimedInput = (u64, Input);

#[derive(Clone)]
pub(super) struct Run<'a> {
    pub(super) setup: &'a Setup,
    pub(super) playthrough: Playthrough<'a>,
    pub(super) watcher: Watcher,
    /// How many of the user's inputs it has had.
    pub(super) inputs_applied: usize,
    /// `None` until the user moves it.
    moved_focus: Option<[i32; 2]>,
    /// The last value that the user gave each signal.
    pub(super) given_signals: BTreeMap<String, Ratio>,
}

impl<'a> Run<'a> {
    pub(super) fn new(setup: &'a Setup) -> Self {
        let given = setup.scenario.signals().iter();
        let mut run = Self {
            setup,
            playthrough: setup.scenario.start(setup.seed),
            watcher: Watcher::default(),
            inputs_applied: 0,
            moved_focus: None,
            given_signals: given
                .map(|&(it, value)| (setup.level().signal_name(it).to_owned(), value))
                .collect(),
        };
        run.enter_scene();
        run
    }

    fn enter_scene(&mut self) {
        self.playthrough.offer(&self.setup.scene.spots);
        self.playthrough
            .set_focus(self.setup.scene.on_the_ground(self.focus()));
    }

    /// `None` if a reload would lose something, or `why` could no longer tell what has spawned before.
    pub(super) fn reloaded<'b>(&self, setup: &'b Setup) -> Option<Run<'b>> {
        let [old, new] = [self.setup, setup].map(|it| it.level().blueprint());
        let [old_parts, new_parts] =
            [old, new].map(|it| (it.phases.len(), it.spawns.len(), it.camps.len()));
        let (playthrough, losses) = self.playthrough.reloaded(&setup.scenario)?;
        if !losses.is_empty() || old_parts != new_parts {
            return None;
        }
        let mut run = Run {
            setup,
            playthrough,
            watcher: self.watcher.clone(),
            inputs_applied: 0,
            moved_focus: self.moved_focus,
            given_signals: self.given_signals.clone(),
        };
        run.enter_scene();
        Some(run)
    }

    /// The last tick that was played.
    pub(super) fn tick(&self) -> u64 {
        self.playthrough.now().saturating_sub(1)
    }

    pub(super) fn focus(&self) -> [i32; 2] {
        self.moved_focus.unwrap_or(self.setup.scene.focus)
    }

    pub(super) fn is_overrun(&self) -> bool {
        self.playthrough.director().head_count() > MAX_ALIVE
    }

    /// Plays up to and including `tick`, with the inputs that are due. It stops early after so much `work`, or once
    /// `observe` returns false. Returns whether it got there.
    pub(super) fn play(
        &mut self,
        tick: u64,
        inputs: &[TimedInput],
        work: u64,
        mut observe: impl FnMut(&mut Watcher, &Step<'_>) -> bool,
    ) -> bool {
        let work_limit = self.playthrough.work().saturating_add(work);
        loop {
            let due = inputs.get(self.inputs_applied).filter(|it| it.0 <= tick);
            let limit = due.map_or(tick, |it| it.0).saturating_add(1);
            while self.playthrough.now() < limit {
                if self.playthrough.work() >= work_limit || self.is_overrun() {
                    return false;
                }
                let step = self.playthrough.next_change(limit);
                if step.is_some_and(|step| !observe(&mut self.watcher, &step)) {
                    return false;
                }
            }
            let Some((_, input)) = due else { return true };
            self.apply(input);
            self.inputs_applied += 1;
        }
    }

    pub(super) fn apply(&mut self, input: &Input) {
        match *input {
            Input::Kill(member) => {
                if self.watcher.can_kill(member) && self.playthrough.kill(member.0) {
                    self.watcher.note_kill(member);
                }
            }
            Input::Signal(ref name, value) => {
                if let Ok(signal) = self.setup.level().signal(name) {
                    self.playthrough.set_signal(signal, value);
                    self.given_signals.insert(name.clone(), value);
                }
            }
            Input::Focus(at) => {
                self.moved_focus = Some(at);
                self.enter_scene();
            }
        }
    }
}
