//! Explains what each phase, spawn, camp and rule is waiting for, with its place in the source.
//!
//! The runtime's [`Director::why`] gives typed reasons but knows no source. This module words them
//! for a designer, and adds what is not running. The result is plain data that borrows nothing, so
//! the command, a browser and an engine's overlay can each show it in their own way.

mod explanation;
mod history;
mod labels;
mod not_running;
mod reasons;
mod render;
mod source;

use wavesmith::authoring::Item;
use wavesmith::{Activity, CapOwner, Director, Spots, Status};

use crate::{Clock, Part, Wording};
pub use explanation::{Answer, Explanation, Label, Place};
pub use history::SpawnHistory;
pub use source::LevelSource;

/// A question about the tick that a director has just run.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    /// The director.
    pub director: &'a Director,
    /// The tick that it has just run.
    pub tick: u64,
    /// The spots that the game offers.
    pub spots: &'a Spots<'a>,
    /// What has spawned so far.
    pub history: &'a SpawnHistory,
    /// The source of the director's level, or [`LevelSource::NONE`] for an asset.
    pub source: LevelSource<'a>,
}

impl Query<'_> {
    /// Answers the question. It does not change the director.
    pub fn explain(&self) -> Explanation {
        let statuses = self.director.why(self.spots);
        let running = statuses.iter().map(|status| self.answer(status)).collect();
        let [running, not_running] =
            [running, not_running::answers(self, &statuses)].map(in_source_order);
        Explanation {
            time: Clock::of(self.director.level()).length(self.tick),
            summary: summary(self.director),
            running,
            not_running,
        }
    }

    fn answer(&self, status: &Status) -> Answer {
        let mapped = self.source.activity(self.director.level(), status.activity);
        let head = mapped.map(|mapped| mapped.head);
        let (reason, message) = reasons::describe(self, status);
        Answer {
            subject: match head {
                Some(head) => self.source.quote(head),
                None => self.director.activity_name(status.activity),
            },
            place: head.and_then(|head| self.source.place(head)),
            reason,
            message,
            labels: labels::for_status(self, status, mapped),
        }
    }

    fn spawned_on_this_tick(&self, item: Item) -> bool {
        self.history.last_spawn(item) == Some(self.tick)
    }
}

fn in_source_order(mut answers: Vec<Answer>) -> Vec<Answer> {
    answers.sort_by_key(|answer| answer.place.as_ref().map(|place| place.location));
    answers
}

fn summary(director: &Director) -> String {
    let progress = director.progress();
    let inside = |part| format!("In {}. ", Wording(director.level()).part(part));
    let position = match progress.segment.map(|segment| segment.index() as u32) {
        _ if progress.finished => "The level has finished. ".to_owned(),
        Some(segment) if progress.rounds == Some(1) => inside(Part::Segment(segment)),
        Some(segment) => inside(Part::Round(segment, progress.round)),
        None => String::new(),
    };
    match director.head_count() {
        0 => format!("{position}Nothing is alive."),
        _ => format!(
            "{position}Alive: {}.",
            reasons::alive_under(director, CapOwner::Level)
        ),
    }
}

/// The phase, spawn or camp of an activity. Other activities give no orders.
fn item_of(activity: Activity) -> Option<Item> {
    match activity {
        Activity::Phase(phase) => Some(Item::Phase(phase as usize)),
        Activity::Spawn { spawn, .. } => Some(Item::Spawn(spawn as usize)),
        Activity::Camp(camp) => Some(Item::Camp(camp.index())),
        _ => None,
    }
}
