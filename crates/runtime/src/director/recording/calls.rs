//! Each call as a line of JSON. It is written by hand, so that recording needs no feature and no allocation.

use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

use crate::api::{Fate, Role, Ticket};
use crate::base::text::is_control;
use crate::base::{Kind, Ratio, Segment, Signal, SpotSet};
use crate::director::Director;
use crate::model::{Region, Spots};
use crate::play::members::living;

#[derive(Clone, Copy)]
pub(in crate::director) enum Call<'a> {
    Start,
    End,
    Spots(Spots<'a>),
    Died {
        entry: u32,
        count: u32,
    },
    Report {
        ticket: Ticket,
        fate: Fate,
        all: bool,
    },
    Health {
        ticket: Ticket,
        current: u32,
        max: u32,
    },
    DespawnAll,
    SetWeight {
        entry: u32,
        weight: u32,
    },
    Signal(Signal, Ratio),
    Foci(&'a [[i32; 3]]),
    /// `None` resets it.
    SpotSet(SpotSet, Option<Spots<'a>>),
    Adopt(Kind, u32, Role),
    Restart,
    StartAt(Segment, u32),
    FastForward(u64),
    Restore(&'a [u8]),
}

impl Call<'_> {
    /// Adds its line. The director has yet to act on it.
    pub(super) fn write(self, text: &mut String, step: u64, director: &Director) {
        // Writing to a string cannot fail.
        let _ = writeln!(
            text,
            r#"{{"tick":{step},{}}}"#,
            fmt::from_fn(|f| self.key_and_value(f, director))
        );
    }

    fn key_and_value(self, f: &mut Formatter<'_>, director: &Director) -> fmt::Result {
        let level = &director.level;
        match self {
            Self::Start => write!(
                f,
                r#""start":{{"level":"{:016x}","seed":{}}}"#,
                level.fingerprint(),
                director.seed
            ),
            Self::End => write!(f, r#""end":{{"checksum":"{:016x}"}}"#, director.checksum()),
            Self::Spots(it) => write!(f, r#""spots":{{{}}}"#, spots(it)),
            Self::Died { entry, count } => {
                write!(f, r#""died":{{"entry":{entry},"count":{count}}}"#)
            }
            Self::Report {
                ticket: it,
                fate,
                all,
            } => {
                let it = ticket(director, it);
                match fate {
                    Fate::Killed => write!(f, r#""killed":{{"ticket":{it}"#),
                    Fate::KilledAt(tick) => write!(f, r#""killed":{{"ticket":{it},"at":{tick}"#),
                    Fate::Despawned => write!(f, r#""despawned":{{"ticket":{it}"#),
                    Fate::NotPlaced => write!(f, r#""unplaced":{{"ticket":{it}"#),
                    Fate::Split(children) => {
                        write!(f, r#""split":{{"ticket":{it},"into":{children}"#)
                    }
                }?;
                f.write_str(if all { r#","all":true}"# } else { "}" })
            }
            Self::Health {
                ticket: it,
                current,
                max,
            } => {
                write!(
                    f,
                    r#""health":{{"ticket":{},"current":{current},"max":{max}}}"#,
                    ticket(director, it)
                )
            }
            Self::DespawnAll => f.write_str(r#""despawn_all":true"#),
            Self::SetWeight { entry, weight } => {
                write!(f, r#""set_weight":{{"entry":{entry},"weight":{weight}}}"#)
            }
            Self::Signal(it, value) => {
                let name = name(level.signal_name(it), it.index(), |name| {
                    level.signal(name) == Ok(it)
                });
                match value.numerator() {
                    // A number of any other sort could be rounded by whatever reads the file.
                    whole if value.is_whole() && whole.unsigned_abs() < 1 << 53 => {
                        write!(f, r#""signal":{{"name":{name},"value":{whole}}}"#)
                    }
                    top => write!(
                        f,
                        r#""signal":{{"name":{name},"value":"{top}/{}"}}"#,
                        value.denominator()
                    ),
                }
            }
            Self::Foci([focus]) => write!(f, r#""focus":{}"#, point(focus)),
            Self::Foci(foci) => write!(f, r#""foci":{}"#, list(foci, point)),
            Self::SpotSet(it, new) => {
                let name = name(level.spot_set_name(it), it.index(), |name| {
                    level.spot_set(name) == Ok(it)
                });
                match new {
                    Some(new) => write!(f, r#""spot_set":{{"name":{name},{}}}"#, spots(new)),
                    None => write!(f, r#""reset_spot_set":{name}"#),
                }
            }
            Self::Adopt(it, count, role) => {
                let name = name(level.kind_name(it), it.index(), |name| {
                    level.kind(name) == Ok(it)
                });
                let support = if role == Role::Support {
                    r#","support":true"#
                } else {
                    ""
                };
                write!(f, r#""adopt":{{"kind":{name},"count":{count}{support}}}"#)
            }
            Self::Restart => f.write_str(r#""restart":true"#),
            Self::StartAt(it, round) => {
                let name = name(level.segment_name(it), it.index(), |name| {
                    level.segment(name) == Ok(it)
                });
                write!(f, r#""start_at":{{"segment":{name},"round":{round}}}"#)
            }
            Self::FastForward(ticks) => write!(f, r#""fast_forward":{ticks}"#),
            Self::Restore(save) => write!(f, r#""restore":{}"#, hex(save)),
        }
    }
}

/// Its number, if a replay can find it by that. Otherwise its bytes.
fn ticket(director: &Director, ticket: Ticket) -> impl Display {
    let has_record = director
        .view()
        .is_some_and(|view| living(view, ticket).is_some());
    fmt::from_fn(move |f| match has_record {
        true => ticket.number().fmt(f),
        false => hex(&ticket.to_bytes()).fmt(f),
    })
}

/// A thing that has no name of its own goes by its index.
fn name(name: &str, index: usize, leads_back: impl FnOnce(&str) -> bool) -> impl Display {
    let is_named = !name.is_empty() && leads_back(name);
    fmt::from_fn(move |f| {
        if !is_named {
            return index.fmt(f);
        }
        f.write_char('"')?;
        for character in name.chars() {
            match matches!(character, '"' | '\\') || is_control(character) {
                true => write!(f, "\\u{:04x}", u32::from(character)),
                false => f.write_char(character),
            }?;
        }
        f.write_char('"')
    })
}

fn hex(bytes: &[u8]) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_char('"')
    })
}

fn point(&[x, y, z]: &[i32; 3]) -> impl Display + use<> {
    fmt::from_fn(move |f| write!(f, "[{x},{y},{z}]"))
}

fn list<T, Item: Display>(items: &[T], show: impl Fn(&T) -> Item) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('[')?;
        for (index, item) in items.iter().enumerate() {
            write!(f, "{}{}", if index > 0 { "," } else { "" }, show(item))?;
        }
        f.write_char(']')
    })
}

fn spots(spots: Spots<'_>) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, r#""points":{}"#, list(spots.points, point))?;
        let region = |&Region { min, max }: &Region| {
            fmt::from_fn(move |f| write!(f, r#"{{"min":{},"max":{}}}"#, point(&min), point(&max)))
        };
        match spots.regions {
            [] => Ok(()),
            regions => write!(f, r#","regions":{}"#, list(regions, region)),
        }
    })
}
