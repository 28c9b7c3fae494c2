//! A whole run at a glance, for the scrubber and the camera: its past, and its future if the user does no more.

use std::iter::repeat;

use serde_json::{Value, json};
use wavesmith::NO_SPOT;
use wavesmith_sim::{Clock, Step};

use super::JUMP_WORK;
use super::history::History;
use super::run::{Run, TimedInput};
use super::scene::{Bounds, Scene};
use super::watcher::part_name;

/// All in seconds. How far ahead it looks for the level's end.
const LOOK_AHEAD: u64 = 1800;
/// A level without an end is shown in steps of this.
const ENDLESS_STEP: u64 = 180;
/// After the level has finished, how long the arena waits at most for the last members to die.
const AFTERMATH: u64 = 15;
const MAX_PARTS: usize = 1000;
const PIECE_WORK: u64 = 8_000;

/// Looking ahead can take seconds, so it is done in pieces, between which the arena goes on playing.
pub(super) struct Survey<'a> {
    run: Run<'a>,
    /// Takes the place of `run` once that has come to its tick.
    reloaded: Option<Run<'a>>,
    inputs: Vec<TimedInput>,
    /// The present tick, as the survey began.
    now: u64,
    work_left: u64,
    overview: Overview<'a>,
}

struct Overview<'a> {
    scene: &'a Scene,
    clock: Clock,
    /// The most alive in each second.
    peaks: Vec<u64>,
    alive: u64,
    /// The tick on which each begins.
    parts: Vec<(u64, String)>,
    bounds: Bounds,
    uses_game_spots: bool,
    end: Option<u64>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(history: &History<'a>) -> Self {
        let setup = history.present.setup;
        Self {
            run: Run::new(setup),
            reloaded: history.reloaded.clone(),
            inputs: history.inputs.clone(),
            now: history.present.tick(),
            work_left: JUMP_WORK,
            overview: Overview {
                scene: &setup.scene,
                clock: Clock::of(setup.level()),
                peaks: Vec::new(),
                alive: 0,
                parts: Vec::new(),
                bounds: Bounds([history.present.focus(); 2]),
                uses_game_spots: false,
                end: None,
            },
        }
    }

    /// Plays one more piece, and gives the overview so far.
    pub(super) fn go_on(&mut self) -> Value {
        let Self { run, overview, .. } = self;
        let (limit, inputs) = match &self.reloaded {
            Some(it) => (it.tick(), &self.inputs[..it.inputs_applied]),
            None => (
                self.now.saturating_add(overview.clock.ticks(LOOK_AHEAD)),
                &self.inputs[..],
            ),
        };
        let before = run.playthrough.work();
        let arrived = run.play(limit, inputs, PIECE_WORK, |_, step| overview.record(step));
        self.work_left = self
            .work_left
            .saturating_sub(run.playthrough.work() - before);
        let is_past_end = overview.end.is_some_and(|end| run.tick() > end);
        let mut is_complete = arrived || is_past_end || self.work_left == 0 || run.is_overrun();
        if let Some(reloaded) = self.reloaded.take_if(|_| is_complete) {
            overview.jump_to(&reloaded);
            (self.run, self.work_left, is_complete) = (reloaded, JUMP_WORK, false);
        }
        self.to_json(is_complete)
    }

    fn to_json(&self, is_complete: bool) -> Value {
        let (overview, now) = (&self.overview, self.now);
        let step = overview.clock.ticks(ENDLESS_STEP);
        let endless = ((now + step / 6) / step + 1) * step;
        let length = match (is_complete, overview.end) {
            (true, Some(end)) => end.max(now),
            (true, None) => endless.min(self.run.tick()).max(now),
            (false, _) => endless,
        };
        let peaks = overview.peaks.iter().chain(repeat(&overview.alive));
        let seconds = overview.second(if is_complete {
            length
        } else {
            length.min(self.run.tick())
        });
        let mut parts = Vec::from_iter(overview.parts.iter().filter(|it| it.0 < length));
        parts.dedup_by(|a, b| a.1 == b.1);
        json!({
            "isComplete": is_complete,
            "length": length,
            "ends": is_complete && overview.end.is_some(),
            "peaks": Vec::from_iter(peaks.take(seconds + 1)),
            "parts": parts,
            "bounds": overview.bounds.0,
            "usesGameSpots": overview.uses_game_spots,
        })
    }
}

impl Overview<'_> {
    fn jump_to(&mut self, run: &Run<'_>) {
        let (tick, director) = (run.tick(), run.playthrough.director());
        self.fill(tick);
        self.alive = director.head_count();
        self.parts.push((tick, run.watcher.part.clone()));
        self.end = director
            .is_finished()
            .then(|| tick + self.clock.ticks(AFTERMATH));
    }

    fn second(&self, tick: u64) -> usize {
        (tick / self.clock.ticks(1)) as usize
    }

    fn fill(&mut self, tick: u64) {
        self.peaks
            .resize(self.peaks.len().max(self.second(tick) + 1), self.alive);
    }

    /// Returns whether there is more to see.
    fn record(&mut self, step: &Step<'_>) -> bool {
        if self.end.is_some_and(|end| step.tick > end) {
            return false;
        }
        self.fill(step.tick);
        let second = self.second(step.tick);
        self.peaks[second] = self.peaks[second].max(step.alive);
        self.alive = step.alive;
        if !step.boundaries.is_empty() && self.parts.len() < MAX_PARTS {
            self.parts.push((step.tick, part_name(step)));
        }
        for order in step.orders {
            self.bounds = self.bounds.including(self.scene.flat(order.position));
            let is_own = order
                .spot_set
                .is_some_and(|set| step.director.level().spots(set).is_some());
            self.uses_game_spots |= order.spot != NO_SPOT && !is_own;
        }
        if step.finished {
            let end = self.end.unwrap_or(step.tick + self.clock.ticks(AFTERMATH));
            let emptied = (step.alive == 0).then(|| step.tick + self.clock.ticks(1));
            self.end = Some(emptied.map_or(end, |it| it.min(end)));
        }
        true
    }
}
