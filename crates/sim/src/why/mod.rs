//! Explains what each phase, spawn, camp and rule is waiting for, with its place in the source.
//!
//! The runtime's [`Director::why`] gives typed reasons but knows no source. This module words them
//! for a designer, and adds what is not running. The result is plain data that borrows nothing, so
//! the command, a browser and an engine's overlay can each show it in their own way.

mod announced;
mod clearing;
mod conditions;
mod entries;
mod explanation;
mod fields;
mod history;
mod in_use;
mod labels;
mod not_running;
mod placements;
mod reasons;
mod render;
mod source;
mod subjects;
mod values;

use wavesmith::authoring::Item;
use wavesmith::{Activity, CapOwner, Director, Source, Spots, Status};

use crate::{Clock, Part, Wording};
use announced::Announced;
pub use explanation::{Answer, Explanation, Label, Place};
pub use history::SpawnHistory;
pub use in_use::InUse;
pub use source::LevelSource;
pub(crate) use {conditions::Condition, fields::cap_of};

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
        let announced = Announced::of(self.director);
        let spent = self.director.inspect(self.spots).spent_rules();
        let running = (statuses.iter())
            .map(|status| self.answer(status, &announced))
            .chain(spent.into_iter().map(|rule| self.spent_rule(rule)))
            .collect();
        let [running, not_running] =
            [running, not_running::answers(self, &statuses, &announced)].map(in_source_order);
        Explanation {
            time: Clock::of(self.director.level()).length(self.tick),
            summary: summary(self.director, announced.total()),
            running,
            not_running,
        }
    }

    fn answer(&self, status: &Status, announced: &Announced) -> Answer {
        let mapped = self.source.activity(self.director.level(), status.activity);
        let (reason, mut message) = reasons::describe(self, status);
        if let Some(more) = item_of(status.activity).and_then(|item| announced.describe(self, item))
        {
            message += &format!("; it {more}");
        }
        if let Some(refusals) = item_of(status.activity).and_then(|item| self.refusals(item)) {
            message += &format!("; {refusals}");
        }
        Answer {
            labels: labels::for_status(self, status, mapped),
            ..self.answer_about(status.activity, reason, message)
        }
    }

    fn spent_rule(&self, rule: Activity) -> Answer {
        let message =
            "has fired, and fires again only once its condition has been false for a tick";
        self.answer_about(rule, "fired", message.to_owned())
    }

    fn answer_about(&self, activity: Activity, reason: &'static str, message: String) -> Answer {
        let mapped = self.source.activity(self.director.level(), activity);
        let head = mapped.map(|mapped| mapped.head);
        Answer {
            subject: match head {
                Some(head) => self.source.quote(head),
                None => self.director.activity_name(activity),
            },
            place: head.and_then(|head| self.source.place(head)),
            in_use: mapped.and_then(|mapped| self.source.use_around(mapped)),
            reason,
            message,
            labels: Vec::new(),
        }
    }

    /// `None` if the game has placed all that a source gave.
    fn refusals(&self, item: Item) -> Option<String> {
        let (count, last) = self.history.refusals(item)?;
        let times = if count == 1 {
            "once".to_owned()
        } else {
            format!("{count} times")
        };
        let last = Clock::of(self.director.level()).length(last);
        Some(format!(
            "the game has refused to place a member {times}, last at {last}, and each refused member is spawned again"
        ))
    }

    /// A later tick, such as `12s (2s from now)`.
    fn time_of(&self, tick: u64) -> String {
        let clock = Clock::of(self.director.level());
        let wait = clock.length(tick.saturating_sub(self.tick));
        format!("{} ({wait} from now)", clock.length(tick))
    }

    fn spawned_on_this_tick(&self, item: Item) -> bool {
        self.history.last_spawn(item) == Some(self.tick)
    }
}

/// What is in a template comes where its `use` is.
fn in_source_order(mut answers: Vec<Answer>) -> Vec<Answer> {
    answers.sort_by_cached_key(|answer| {
        let uses = answer
            .in_use
            .iter()
            .flat_map(|it| it.statements.iter().rev());
        let places = uses.map(|it| &it.place).chain([&answer.place]);
        Vec::from_iter(places.flatten().map(|place| place.location))
    });
    answers
}

fn summary(director: &Director, announced: u64) -> String {
    let progress = director.progress();
    let inside = |part| format!("In {}. ", Wording(director.level()).part(part));
    let position = match progress.segment.map(|segment| segment.index() as u32) {
        _ if progress.finished => "The level has finished. ".to_owned(),
        Some(segment) if progress.rounds == Some(1) => inside(Part::Segment(segment)),
        Some(segment) => inside(Part::Round(segment, progress.round)),
        None => String::new(),
    };
    let announced = match announced {
        0 => String::new(),
        count => format!(" That includes {count} announced."),
    };
    match director.head_count() {
        0 => format!("{position}Nothing is alive."),
        _ => format!(
            "{position}Alive: {}.{announced}",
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

/// The phase, spawn or camp that gave an order.
pub fn item_of_source(source: Source) -> Option<Item> {
    match source {
        Source::Phase { phase, .. } => Some(Item::Phase(phase as usize)),
        Source::Spawn { spawn, .. } => Some(Item::Spawn(spawn as usize)),
        Source::Camp { camp, .. } => Some(Item::Camp(camp.index())),
        _ => None,
    }
}
