//! Formats parts, measures, players and events for people to read.

use wavesmith::authoring::Unit;
use wavesmith::authoring::expectation::numeric_properties;
use wavesmith::{Bound, Director, Event, Level, Ratio, Signal, Value};

use crate::{Clock, Measure, Part, Player, Spread};

/// Formats the things of one level. Names from the level are not escaped, so the caller must escape
/// them.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a>(pub &'a Level);

impl<'a> Wording<'a> {
    /// `level`, `phase opening`, `segment night`, `segment night, round 3`.
    pub fn part(self, part: Part) -> String {
        match part {
            Part::Level => "level".to_owned(),
            Part::Phase(_) => format!("phase {}", self.name(part)),
            Part::Segment(_) => format!("segment {}", self.name(part)),
            Part::Round(_, round) => format!("segment {}, round {round}", self.name(part)),
        }
    }

    /// The name of a phase or segment, or its index if it has none.
    pub fn name(self, part: Part) -> String {
        let (name, index) = match part {
            Part::Level => return String::new(),
            Part::Phase(index) => (self.0.phase_name(index), index),
            Part::Segment(index) | Part::Round(index, _) => {
                let segment = wavesmith::Segment::from_index(index as usize);
                (self.0.segment_name(segment), index)
            }
        };
        if name.is_empty() {
            index.to_string()
        } else {
            name.to_owned()
        }
    }

    /// A measure as a `check` writes it: `total(grunt)`.
    pub fn measure(self, measure: Measure) -> String {
        let kind = measure.kind().map(|kind| self.0.kind_name(kind));
        match kind.or_else(|| self.property_of(measure)) {
            Some(name) => format!("{}({name})", measure.word()),
            None => measure.word().to_owned(),
        }
    }

    /// The name of the property that a measure adds up.
    pub(crate) fn property_of(self, measure: Measure) -> Option<&'a str> {
        let index = measure.property()? as usize;
        numeric_properties(self.0.blueprint()).get(index).copied()
    }

    /// A measure's value, with its unit.
    pub fn value(self, measure: Measure, value: u64) -> String {
        match measure {
            Measure::Finishes => (value > 0).to_string(),
            _ if is_time(measure) => Clock::of(self.0).length(value),
            _ => value.to_string(),
        }
    }

    /// A player as `--player` and `player:` write it.
    pub fn player(self, player: Player) -> String {
        match player {
            Player::Instant => "instant".to_owned(),
            Player::Idle => "idle".to_owned(),
            Player::Lifetime(ticks) => {
                format!("lifetime {}", Clock::of(self.0).exact_length(ticks))
            }
            Player::Kills(rate) => format!("kills {}", per_time(rate)),
            Player::Damage(rate) => format!("damage {}", per_time(rate)),
        }
    }

    /// A signal and its value as `--signal` writes them: `players=2`.
    pub fn signal(self, signal: Signal, value: Ratio) -> String {
        let name = self.0.signal_name(signal);
        let value = match self.signal_unit(name).unwrap_or_default() {
            Unit::Number => value.to_string(),
            Unit::Condition => (value != Ratio::ZERO).to_string(),
            Unit::Duration => format!("{}t", value.round()),
            Unit::Rate => per_time(value * self.0.tick_rate().into()),
        };
        format!("{name}={value}")
    }

    /// A value of an expression, rounded for reading: `2.5`, `4.6s`, `30/min`, `true`.
    pub fn amount(self, value: Ratio, unit: Unit) -> String {
        match unit {
            Unit::Number => decimal(value),
            Unit::Condition => (value != Ratio::ZERO).to_string(),
            Unit::Duration => {
                let sign = if value.round() < 0 { "-" } else { "" };
                format!(
                    "{sign}{}",
                    Clock::of(self.0).length(value.round().unsigned_abs())
                )
            }
            Unit::Rate => match value * self.0.tick_rate().into() {
                per_second if per_second >= Ratio::ONE => format!("{}/s", decimal(per_second)),
                per_second => format!("{}/min", decimal(per_second * 60.into())),
            },
        }
    }

    /// What a signal measures; `None` if there is none of that name.
    pub fn signal_unit(self, name: &str) -> Option<Unit> {
        let signal = crate::names::signal(self.0, name).ok()?;
        Some(self.0.blueprint().signals[signal].unit)
    }

    /// One of the last tick's events; `None` for those that a [`Boundary`](crate::Boundary) stands for.
    pub fn event(self, event: Event, director: &Director) -> Option<String> {
        let name = self.0.name_in(event).unwrap_or_default();
        Some(match event {
            Event::Stage { .. } => format!("stage {name}"),
            Event::Checkpoint { .. } => format!("checkpoint {name}"),
            Event::Restarted { .. } => format!("restart at checkpoint {name}"),
            // A restart always gives the speed, even in a level that never scrolls.
            Event::Scroll {
                to: Ratio::ZERO,
                over: 0,
                ..
            } if matches!(director.events().first(), Some(Event::Restarted { .. })) => return None,
            Event::Dismiss { .. } => format!("dismiss {name}"),
            Event::Emit { payload, .. } => match director.payload(payload) {
                properties if properties.is_empty() => format!("emit {name}"),
                properties => format!("emit {name} {}", self.property(Value::Record(properties))),
            },
            Event::Scroll { to, over: 0, .. } => format!("scroll {}/s", decimal(to)),
            Event::Scroll { from, to, over, .. } => format!(
                "scroll {}/s -> {}/s over {}",
                decimal(from),
                decimal(to),
                Clock::of(self.0).length(over)
            ),
            Event::Waiting { bound, .. } => format!("waiting, because {}", Self::bound(bound)),
            _ => return None,
        })
    }

    /// Describes a runtime limit that has been reached.
    pub fn bound(bound: Bound) -> String {
        match bound {
            Bound::Spawns => format!("{} spawns are unfinished", wavesmith::MAX_SPAWNS),
            Bound::Bosses => format!("{} bosses are alive", wavesmith::MAX_BOSSES),
            _ => format!("{} orders are alive", wavesmith::MAX_TICKETS),
        }
    }

    /// A property's value, much as the language writes it.
    pub fn property(self, value: Value<'_>) -> String {
        let items = || {
            value
                .items()
                .map(|item| self.property(item))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match value {
            Value::Bool(holds) => holds.to_string(),
            Value::Number(number) => decimal(number),
            Value::Duration { ticks, .. } => Clock::of(self.0).length(ticks),
            Value::Rate { per_second } => format!("{}/s", decimal(per_second)),
            Value::Text(text) => format!("\"{text}\""),
            Value::Vector(_) => format!("({})", items()),
            Value::List(_) => format!("[{}]", items()),
            Value::Record(fields) => {
                let fields: Vec<_> = fields
                    .iter()
                    .map(|(name, value)| format!("{name}: {}", self.property(value)))
                    .collect();
                format!("{{ {} }}", fields.join(", "))
            }
            _ => value.as_str().unwrap_or_default().to_owned(),
        }
    }

    /// A shorter [`value`](Self::value), for tables.
    pub(crate) fn figure(self, measure: Measure, value: u64) -> String {
        if is_time(measure) {
            Clock::of(self.0).rough_length(value)
        } else {
            value.to_string()
        }
    }

    /// The 5th to the 95th percentile; `None` if all seeds agree.
    pub(crate) fn range(self, measure: Measure, spread: Spread) -> Option<String> {
        let [low, high] = [spread.p5, spread.p95].map(|value| self.figure(measure, value));
        (spread.min != spread.max).then(|| {
            if low == high {
                low
            } else {
                format!("{low} to {high}")
            }
        })
    }

    /// What a table calls a figure.
    pub(crate) fn label(self, measure: Measure) -> String {
        match measure {
            Measure::Total(Some(kind)) => self.0.kind_name(kind).to_owned(),
            Measure::Total(None) => "members".to_owned(),
            Measure::Sum(_) => "hit points".to_owned(),
            Measure::PeakSum(_) => "peak hit points".to_owned(),
            Measure::TimeAtCap => "time at the cap".to_owned(),
            _ => measure.word().replace('_', " "),
        }
    }
}

/// To three places at most.
fn decimal(number: Ratio) -> String {
    if number.is_whole() {
        number.to_string()
    } else {
        Ratio::new((number * 1000.into()).round(), 1000).to_string()
    }
}

/// In the shortest unit of time in which the rate has an exact decimal.
fn per_time(per_second: Ratio) -> String {
    let in_units = [(1, "s"), (60, "min"), (3600, "h")]
        .map(|(seconds, unit)| ((per_second * seconds.into()).to_string(), unit));
    match in_units.iter().find(|(amount, _)| !amount.contains('/')) {
        Some((amount, unit)) => format!("{amount}/{unit}"),
        None => format!(
            "{}/s / {}",
            per_second.numerator(),
            per_second.denominator()
        ),
    }
}

pub(crate) fn is_time(measure: Measure) -> bool {
    measure.unit() == Unit::Duration
}

/// `1 seed`, `2 seeds`.
pub(crate) fn seeds(count: u64) -> String {
    format!("{count} seed{}", if count == 1 { "" } else { "s" })
}
