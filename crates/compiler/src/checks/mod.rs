//! What is wrong with a level as a whole: the runtime's load checks on their spans, softlocks, and warnings.

pub(crate) mod flow;
mod load;
mod meshes;
mod pacing;
mod sources;
mod traps;
mod unspawnable;
mod unused;

use std::collections::HashSet;

use wavesmith::Level;
use wavesmith::authoring::{Blueprint, Item, PhaseId};

use crate::lower::Lowered;
use crate::words::{format_duration, quoted};
use crate::{Code, Diagnostic, Location, Mapped};

/// A lowered level, ready for questions.
struct Checker<'l, 'a> {
    lowered: &'l Lowered<'a>,
    blueprint: &'l Blueprint,

    /// What has failed a load check, and so deserves no warning as well.
    failed: HashSet<Item>,
    found: Vec<Diagnostic>,
}

/// Gives the level, unless there is an error.
pub(crate) fn check(lowered: &mut Lowered<'_>) -> Option<Level> {
    let blueprint = &lowered.blueprint;
    let built = (!lowered.diagnostics.has_errors()).then(|| blueprint.clone().build());
    let mut checker = Checker {
        lowered,
        blueprint,

        failed: HashSet::new(),
        found: Vec::new(),
    };
    if !matches!(built, Some(Ok(_))) {
        checker.load_checks();
    }
    checker.pacing();
    checker.missing_up();
    checker.unused();
    checker.softlocks();
    if matches!(built, Some(Ok(_))) {
        checker.traps();
    }
    let found = checker.found;
    found.into_iter().for_each(|it| lowered.diagnostics.add(it));
    match built.filter(|_| !lowered.diagnostics.has_errors())? {
        Ok(level) => Some(level),
        Err(error) => {
            let error = Code::BadLevel.error(Location::default(), error.to_string());
            lowered.diagnostics.add(error);
            None
        }
    }
}

impl<'l> Checker<'l, '_> {
    fn mapped(&self, item: Item) -> Option<&'l Mapped> {
        self.lowered.map.get(item)
    }

    /// Where an item was written, if all of it could be read.
    fn sound(&self, item: Item) -> Option<&'l Mapped> {
        self.mapped(item).filter(|it| !it.faulty)
    }

    /// As [`sound`](Self::sound), if it also passed the load checks.
    fn healthy(&self, item: Item) -> Option<&'l Mapped> {
        self.sound(item).filter(|_| !self.failed.contains(&item))
    }

    fn field(&self, item: Item, name: &str) -> Option<Location> {
        self.mapped(item)?.field(name)
    }

    fn text(&self, at: Location) -> &'l str {
        self.lowered.sources.slice(at)
    }

    fn name(&self, item: Item) -> String {
        quoted(self.mapped(item).map_or("", |it| self.text(it.name)))
    }

    /// "phase `opening`", "this lull".
    fn title(&self, item: Item) -> String {
        let noun = match item {
            Item::Level => return "the level".to_owned(),
            Item::Window(_) => return "this lull".to_owned(),
            Item::Cycle(_) => return "this cycle".to_owned(),
            Item::Spawn(_) => return "this spawn".to_owned(),
            Item::SpotSet(_) | Item::Places(_) => return "this spot set".to_owned(),
            Item::Table(_) => "table",
            Item::Entry { .. } => "entry",
            Item::Phase(_) => "phase",
            Item::Segment(_) => "segment",
            Item::Camp(_) => "camp",
        };
        format!("{noun} {}", self.name(item))
    }

    /// "the level's cap", "the cap of table `horde`".
    fn cap_title(&self, owner: Item) -> String {
        match owner {
            Item::Level => "the level's cap".to_owned(),
            Item::Spawn(_) => "its own cap".to_owned(),
            _ => format!("the cap of {}", self.title(owner)),
        }
    }

    /// The smallest fixed cap that binds a phase, and whose it is.
    fn tightest_cap(&self, phase: PhaseId) -> (u32, Item) {
        let (level, phase) = (self.blueprint, &self.blueprint.phases[phase]);
        let of_segment = phase.segment.and_then(|segment| {
            let cap = level.segments[segment].cap.as_ref()?.as_constant()?;
            Some((cap.floor() as u32, Item::Segment(segment.index())))
        });
        let own = (
            level.tables[phase.table()].cap,
            Item::Table(phase.table().index()),
        );
        of_segment
            .into_iter()
            .fold(own.min((level.cap, Item::Level)), Ord::min)
    }

    fn time(&self, ticks: u64) -> String {
        format_duration(ticks, self.lowered.tick_rate)
    }
}
