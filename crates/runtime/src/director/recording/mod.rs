//! Records a game's calls as the JSON lines that the `wave` command replays.
//!
//! A call is written before it takes effect. So the director's state between two calls can always stand in for all the
//! lines before it, which is how a recording in memory drops its oldest part.

mod calls;
mod output;

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

pub(super) use self::calls::Call;
use self::output::Output;
pub use self::output::RecordingError;
use super::Director;
use crate::api::SpawnOrder;
use crate::level::Level;
use crate::model::{Region, Spots};

pub(super) struct Recorder {
    output: Output,
    /// The number of the next tick. Unlike the level's clock, it never jumps.
    step: u64,
    /// The tick on which the director would wake if it were not recording.
    wake: u64,
    /// The spots of the last tick.
    points: Vec<[i32; 3]>,
    regions: Vec<Region>,
    /// Always [`Recorder::note`]. Calling it through a pointer lets the linker drop it from a game that never records.
    note: fn(&mut Self, &Director, Change<'_>),
}

/// What a recorder is told of.
enum Change<'a> {
    Call(Call<'a>),
    /// The whole state has been replaced.
    State,
    /// What was played before belongs to another level, so the recording starts again.
    Level,
    /// The director has become a copy of another. This was its level.
    Copy(&'a Level),
}

impl Recorder {
    fn note(&mut self, director: &Director, change: Change<'_>) {
        match change {
            Change::Call(call) => self.write(director, call),
            Change::Copy(old) if *old == director.level => self.note(director, Change::State),
            Change::State => self.write(director, Call::Restore(&director.save())),
            Change::Level | Change::Copy(_) => {
                self.output.drop_all();
                self.write_start(director);
                self.wake = 0;
            }
        }
    }

    fn spots(&self) -> Spots<'_> {
        Spots {
            points: &self.points,
            regions: &self.regions,
        }
    }

    fn write(&mut self, director: &Director, call: Call<'_>) {
        if self.output.is_full() {
            self.output.drop_oldest();
            self.write_start(director);
        }
        call.write(self.output.text(), self.step, director);
        self.wake = 0;
    }

    /// Writes all that a replay needs to begin here.
    fn write_start(&mut self, director: &Director) {
        let (save, mut text) = (director.save(), String::new());
        Call::Start.write(&mut text, self.step, director);
        if save != Director::from_level(&director.level, director.seed).save() {
            Call::Restore(&save).write(&mut text, self.step, director);
        }
        if self.spots() != Spots::EMPTY {
            Call::Spots(self.spots()).write(&mut text, self.step, director);
        }
        self.output.begin_part(&text);
    }
}

impl Director {
    /// Starts to record the seed and every call, in memory. [`recording`](Self::recording) gives the text, which
    /// `wave run`, `wave why` and `wave sim` replay exactly with `--calls`.
    ///
    /// It keeps about `max_bytes`, and two saves. Past that it drops the older half, so the end of a game is always
    /// there. It takes the place of any recording that is running.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Fate, Spots};
    ///
    /// let mut director = Director::from_level(&compile("spawn 1 grunt"), 42);
    /// director.record(1 << 20);
    /// let mut orders = Vec::new();
    /// director.tick(&Spots::EMPTY, &mut orders);
    /// director.report(orders[0].ticket, Fate::Killed);
    ///
    /// let text = director.recording().unwrap();
    /// assert_eq!(text.lines().nth(1), Some(r#"{"tick":1,"killed":{"ticket":0}}"#));
    /// ```
    pub fn record(&mut self, max_bytes: usize) {
        self.start_recording(Output::in_memory(max_bytes));
    }

    /// As [`record`](Self::record), but it hands each tick's lines to `writer`, and keeps none. If the writer fails,
    /// the game goes on, and [`stop_recording`](Self::stop_recording) gives the error.
    #[cfg(feature = "std")]
    pub fn record_to(&mut self, writer: impl std::io::Write + Send + 'static) {
        self.start_recording(Output::to_writer(Box::new(writer)));
    }

    /// The recording so far; `None` unless it is being made in memory.
    pub fn recording(&self) -> Option<String> {
        let recorder = self.recorder.as_ref()?;
        let mut text = recorder.output.kept()?;
        Call::End.write(&mut text, recorder.step, self);
        Some(text)
    }

    /// Ends the recording, if there is one. A writer gets the last line, with the checksum by which a replay knows that
    /// it was exact.
    ///
    /// # Errors
    ///
    /// The first error of the writer.
    pub fn stop_recording(&mut self) -> Result<(), RecordingError> {
        let Some(mut recorder) = self.recorder.take() else {
            return Ok(());
        };
        Call::End.write(recorder.output.text(), recorder.step, self);
        recorder.output.finish()
    }

    fn start_recording(&mut self, output: Output) {
        // An earlier recording's error has no one to go to.
        let _ = self.stop_recording();
        let mut recorder = Box::new(Recorder {
            output,
            step: self.now(),
            wake: 0,
            points: Vec::new(),
            regions: Vec::new(),
            note: Recorder::note,
        });
        recorder.write_start(self);
        self.resume_recording(Some(recorder));
    }

    pub(super) fn resume_recording(&mut self, recorder: Option<Box<Recorder>>) {
        if recorder.is_some() {
            self.live.engine.wake = 0;
        }
        self.recorder = recorder;
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn record_call<'a>(&mut self, call: impl FnOnce() -> Call<'a>) {
        if self.recorder.is_some() {
            self.write_call(call());
        }
    }

    #[cold]
    fn write_call(&mut self, call: Call<'_>) {
        self.note(Change::Call(call));
    }

    fn note(&mut self, change: Change<'_>) {
        self.with_recorder(|recorder, director| (recorder.note)(recorder, director, change));
    }

    fn with_recorder(&mut self, write: impl FnOnce(&mut Recorder, &mut Self)) {
        if let Some(mut recorder) = self.recorder.take() {
            write(&mut recorder, self);
            self.resume_recording(Some(recorder));
        }
    }

    pub(super) fn record_restore(&mut self) {
        self.note(Change::State);
    }

    pub(super) fn record_new_level(&mut self) {
        self.note(Change::Level);
    }

    pub(super) fn record_copy(&mut self, old_level: &Level) {
        self.note(Change::Copy(old_level));
    }

    pub(super) fn record_spots(&mut self, spots: &Spots<'_>) {
        self.with_recorder(|recorder, director| {
            if recorder.spots() != *spots {
                (recorder.note)(recorder, director, Change::Call(Call::Spots(*spots)));
                spots.points.clone_into(&mut recorder.points);
                spots.regions.clone_into(&mut recorder.regions);
            }
        });
    }

    #[cold]
    pub(super) fn tick_recorded(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        self.record_spots(spots);
        self.with_recorder(|recorder, director| {
            director.live.engine.wake = recorder.wake;
            director.tick(spots, orders);
            recorder.wake = director.live.engine.wake;
            recorder.step = recorder.step.saturating_add(1);
            recorder.output.end_tick();
        });
    }
}
