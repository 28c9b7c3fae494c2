//! What a level tells the game without acting on it. None of it enters the fingerprint.

use alloc::string::String;
use alloc::vec::Vec;

use super::model::{enums, structs};
use crate::Ratio;

structs! {
    /// What a spawned thing is.
    pub struct KindDef {
        /// Its name.
        pub name: String,
        /// Inherited ones included. They hold no [`Term::Read`].
        pub properties: Vec<Property>,
    }

    /// Names, in the order of the things they name. A list may stop short.
    pub struct Names {
        /// One for each table.
        pub tables: Vec<String>,
        /// One for each entry, counting through the tables in order.
        pub entries: Vec<String>,
        /// One for each phase: the top level's, then each segment's.
        pub phases: Vec<String>,
        /// One for each of the schedule's spot sets.
        pub spot_sets: Vec<String>,
        /// One for each bit, from 0 up.
        pub tags: Vec<String>,
        /// One for each of the script's places; empty for spots that are written in place.
        pub places: Vec<String>,
        /// One for each signal.
        pub signals: Vec<String>,
        /// One for each segment.
        pub segments: Vec<String>,
        /// One for each stage, counting through the bosses in order.
        pub stages: Vec<String>,
        /// One for each `as` name.
        pub labels: Vec<String>,
        /// One for each checkpoint name.
        pub checkpoints: Vec<String>,
        /// Each name that an `emit` uses, once.
        pub events: Vec<String>,
        /// One for each camp.
        pub camps: Vec<String>,
    }

    /// What goes with a [`Script`](super::Script).
    pub struct Details {
        /// The `with` of each spawn. The list may stop short.
        pub overrides: Vec<Vec<Property>>,
        /// One for each `emit` action.
        pub emits: Vec<EmitDetails>,
        /// One for each signal. The list may stop short.
        pub signal_units: Vec<Unit>,
    }

    /// What an `emit` tells the game.
    pub struct EmitDetails {
        /// An index into [`Names::events`].
        pub event: u32,
        /// Its properties.
        pub properties: Vec<Property>,
    }

    /// One `name: value` for the game.
    pub struct Property {
        /// No sibling has it.
        pub name: String,
        /// Its value.
        pub value: PropertyValue,
    }
}

enums! {
    /// The value of a [`Property`]. It nests at most [`MAX_DEPTH`](Self::MAX_DEPTH) deep.
    pub enum PropertyValue {
        Scalar(Unit, Term),
        /// Drawn for each order or event, as [`Op::DrawFine`](super::Op::DrawFine) or
        /// [`Op::DrawWhole`](super::Op::DrawWhole) does.
        Draw { unit: Unit, low: Term, high: Term, fine: bool },
        Text(String),
        Name(String),
        /// As written: 2 or 3 values, not scaled.
        Vector(Vec<PropertyValue>),
        List(Vec<PropertyValue>),
        Record(Vec<Property>),
    }

    /// A number in a [`PropertyValue`].
    #[derive(Copy)]
    pub enum Term {
        Fixed(Ratio),
        /// An index into the `values` of the spawn or emit.
        Read(u32),
    }

    /// What a number measures.
    #[derive(Copy, Default, Hash)]
    pub enum Unit {
        #[default]
        Number,
        /// 0 or 1.
        Condition,
        /// Ticks.
        Duration,
        /// Things a tick.
        Rate,
    }
}

impl PropertyValue {
    /// The most lists, vectors and records that may lie one within another.
    pub const MAX_DEPTH: usize = 32;
}

impl Default for PropertyValue {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl KindDef {
    /// A kind that has only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            properties: Vec::new(),
        }
    }
}
