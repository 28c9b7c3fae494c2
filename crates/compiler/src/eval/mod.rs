//! Evaluates expressions exactly, and checks their units. What is constant is folded here, and the rest becomes
//! steps for the runtime. The evaluator knows nothing of statements, or of the level that is being built.
//!
//! Every method returns `None` for a value that is wrong, once that has been reported.

mod amounts;
mod bases;
mod builtins;
mod constants;
pub(crate) mod copies;
mod expressions;
mod functions;
mod lengths;
mod literal;
mod live;
mod measures;
mod mismatch;
mod names;
mod node;
mod operators;
mod overrides;
mod players;
mod recording;
mod scalar;
mod substitutes;
mod timers;
mod unit_advice;

use std::collections::BTreeMap;

use wavesmith::authoring::expectation::Measure;
use wavesmith::authoring::{IdVec, TimerId, Unit};
use wavesmith::{Ratio, Schedule};

use crate::readings::Readings;
use crate::report::{Reporter, Reports};
use crate::resolve::Symbols;
use crate::suggest::Speller;
use crate::words::quoted;
use crate::{Location, Sources};

pub(crate) use amounts::Amount;
pub(crate) use bases::Layer;
pub(crate) use builtins::bad_share;
pub(crate) use live::Evaluates;
pub(crate) use measures::what_is_measured;
pub(crate) use node::{Node, Role};
pub(crate) use players::read_player;
pub(crate) use scalar::{Form, Scalar};

pub(crate) struct Evaluator<'a> {
    pub sources: &'a Sources,
    pub symbols: Symbols<'a>,
    pub reporter: Reporter,
    pub speller: Speller,
    pub units: Units,
    /// By signal number.
    pub signals: Vec<Signal>,
    /// One for each of the program's values.
    bindings: Vec<constants::Binding<'a>>,
    /// How many expressions enclose the one that is being evaluated.
    depth: usize,
    /// The running total of [`count_copies`](Self::count_copies).
    copies: usize,
    /// What the `check` that is being evaluated measures. `None` outside a check.
    measures: Option<Vec<Measure>>,
    /// What a check can add up. It is filled in once the rest of the level is lowered.
    pub numeric_properties: Vec<String>,
    pub bases: bases::Bases<'a>,
    /// The unit of each comparison that is made in play, for the source map.
    pub comparisons: BTreeMap<Location, Unit>,
    timed: IdVec<TimerId, timers::Timed>,
    field: live::Field<'a>,
    /// Of as much of that field as has been read.
    marks: live::Marks,
    /// Whether the value that is being evaluated is one that an `if` or `nth` certainly passes over.
    is_unread: bool,
    /// The unit that the innermost value with a known one must have.
    wanted: Option<Unit>,
    /// `None` unless an editor has asked for them.
    pub readings: Option<Readings>,
}

/// The level's settings that convert what is written to what the game gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    /// Never 0, whatever the file says.
    pub tick_rate: u32,
    /// The `position_scale`.
    pub scale: Ratio,
    /// False if `position_scale` has an error.
    pub scale_is_known: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Signal {
    pub start: Ratio,
    pub unit: Unit,
}

impl<'a> Evaluator<'a> {
    pub fn new(sources: &'a Sources, symbols: Symbols<'a>, reporter: Reporter) -> Self {
        Self {
            sources,
            symbols,
            reporter,
            speller: Speller::default(),
            units: Units {
                tick_rate: Schedule::default().tick_rate,
                scale: Ratio::ONE,
                scale_is_known: true,
            },
            signals: Vec::new(),
            bindings: Vec::new(),
            depth: 0,
            copies: 0,
            measures: None,
            numeric_properties: Vec::new(),
            bases: bases::Bases::default(),
            comparisons: BTreeMap::new(),
            timed: IdVec::default(),
            field: live::Field::default(),
            marks: live::Marks::default(),
            is_unread: false,
            wanted: None,
            readings: None,
        }
    }

    /// Runs `evaluate`, and discards its diagnostics, its readings and the copies that it counted.
    pub fn dry_run(&mut self, evaluate: impl FnOnce(&mut Self)) {
        let kept = (
            std::mem::take(&mut self.reporter.diagnostics),
            self.copies,
            self.readings.take(),
        );
        evaluate(self);
        (self.reporter.diagnostics, self.copies, self.readings) = kept;
    }

    /// The text at a location, to put in a message.
    pub fn quote(&self, at: Location) -> String {
        quoted(self.sources.slice(at))
    }

    /// Skips some text that has an error: see [`Symbols::excuse`].
    pub fn excuse(&mut self, at: Location) {
        self.symbols.excuse(self.sources.slice(at));
    }
}

impl Reports for Evaluator<'_> {
    fn reporter(&mut self) -> &mut Reporter {
        &mut self.reporter
    }
}
