//! From trees to a blueprint. Nothing stops at a mistake: a wrong value is reported and a stand-in takes its
//! place, so that one run finds them all.

mod actions;
mod body;
mod bosses;
mod camps;
mod claims;
mod copies;
mod declare;
mod expectations;
mod imports;
mod inheritance;
mod kinds;
mod names;
mod phases;
mod placement;
mod properties;
mod quiet;
mod ramps;
mod rules;
mod segments;
mod settings;
mod spawns;
mod spots;
mod strays;
mod symbols;
mod tables;
mod volume_fields;
mod volumes;

use std::collections::HashMap;

use wavesmith::authoring::expectation::{Expectation, Measure};
use wavesmith::authoring::{Blueprint, Item, Scope, SpotsRef};
use wavesmith::{Ratio, Schedule};
use wavesmith_syntax::{Head, Statement};

use crate::eval::Binding;
use crate::report::Report;
use crate::suggest::Speller;
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Diagnostic, FileId, Location, SourceMap, Sources};

pub(crate) use body::Body;
pub(crate) use declare::{Declaration, Declared};
pub(crate) use names::did_you_mean;
pub(crate) use ramps::ramp_key;
pub(crate) use symbols::{Space, Symbols};

/// Everything that is known so far about the level being compiled.
pub(crate) struct Lowerer<'a> {
    pub sources: &'a Sources,
    pub blueprint: Blueprint,
    pub map: SourceMap,
    pub symbols: Symbols<'a>,
    pub declared: Declared<'a>,
    pub diagnostics: Report,
    pub speller: Speller,
    /// One for each of `declared.values`.
    pub bindings: Vec<Binding<'a>>,
    /// One for each of `declared.spots`; `None` for one that is wrong.
    pub spot_sets: Vec<Option<SpotsRef>>,
    /// One for each kind; `None` where it is wrong.
    pub kind_costs: Vec<Option<u32>>,
    /// The bakes that the level needs.
    pub volumes: Vec<crate::volume::Volume>,
    pub expectations: Vec<Expectation>,
    /// Those of the `check` being lowered, if one is.
    measures: Option<Vec<Measure>>,
    /// Never 0, whatever the file says.
    pub tick_rate: u32,
    pub scale: Ratio,
    pub scale_is_known: bool,
    /// Whether some `cap` could not be read, so that a spawn may seem to have none.
    pub cap_is_lost: bool,
    /// How many values the one being read is inside.
    pub depth: usize,
    /// How many values have been [copied](Self::copy).
    copies: usize,
    /// How many values have been wrong, whether reported here or by the parser.
    faults: usize,
    /// Whether the text being read has a syntax error, which is enough to say about it.
    muted: bool,
    /// The segment being lowered, whose phases are the first that a name may mean.
    segment: Option<u32>,
    /// One for each of `declared.spots`; `None` for one that is not a volume.
    drafts: Vec<Option<volumes::Draft>>,
    ids: tables::Ids,
    /// For each kind that is spawned by name, its place among the named entries.
    named_entries: HashMap<u32, u32>,
    /// For each kind that has a boss block, the first.
    bosses: HashMap<u32, u32>,
    /// The set that each constant makes, so that its uses share one.
    constant_spots: HashMap<Location, SpotsRef>,
    stand_in_table: Option<u32>,
    numbering: quiet::Numbering,
}

impl<'a> Lowerer<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self {
            sources,
            blueprint: Blueprint::default(),
            map: SourceMap::default(),
            symbols: Symbols::default(),
            declared: Declared::default(),
            diagnostics: Report::default(),
            speller: Speller::default(),
            bindings: Vec::new(),
            spot_sets: Vec::new(),
            kind_costs: Vec::new(),
            volumes: Vec::new(),
            expectations: Vec::new(),
            measures: None,
            bosses: HashMap::new(),
            tick_rate: Schedule::default().tick_rate,
            scale: Ratio::ONE,
            scale_is_known: true,
            cap_is_lost: false,
            depth: 0,
            copies: 0,
            faults: 0,
            muted: false,
            segment: None,
            drafts: Vec::new(),
            ids: tables::Ids::default(),
            named_entries: HashMap::new(),
            constant_spots: HashMap::new(),
            stand_in_table: None,
            numbering: quiet::Numbering::default(),
        }
    }

    pub fn lower(&mut self) {
        self.take_syntax_errors();
        let mut top = self.open_file();
        self.declare(&top);
        self.lower_settings(&mut top);
        let statements = std::mem::take(&mut top.statements);
        self.place(Item::Level, top);

        self.lower_kinds();
        self.lower_spots();
        self.lower_tables();
        let clock = self.lower_clock(&self.sources.parse(FileId::ROOT).tree, &statements);
        let schedule = &mut self.blueprint.schedule;
        (schedule.phases, schedule.lulls, schedule.cycles) = clock;

        let mut rules = rules::Rules::default();
        for (_, statement) in statements {
            match &statement.head {
                Head::Segment { name, repeat } => {
                    self.lower_segment(statement, name, repeat.as_ref())
                }
                Head::Boss { name } => self.lower_boss(statement, name),
                Head::Camp { name } => self.lower_camp(statement, name),
                _ => self.lower_rule_or_action(statement, &mut rules),
            }
        }
        self.blueprint.script.rules = self.finish_rules(Scope::Level, rules);
        self.finish_volumes();
        self.lower_expectations();
    }

    fn take_syntax_errors(&mut self) {
        for file in self.sources.files() {
            let errors = &self.sources.parse(file).errors;
            for error in errors {
                self.diagnostics.add(moved_to(file, error.clone()));
            }
            if !errors.is_empty() {
                self.excuse_unread(file, &self.sources.parse(file).tree);
            }
        }
    }

    fn open_file(&mut self) -> Body<'a> {
        let tree = &self.sources.parse(FileId::ROOT).tree;
        self.open_block(FileId::ROOT, Some(tree), BlockKind::File)
    }

    /// Records a diagnostic, unless the text at hand has a syntax error already.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.faults += usize::from(diagnostic.is_error());
        if !self.muted {
            self.diagnostics.add(diagnostic);
        }
    }

    /// Reports why there is no value.
    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }

    /// There is no value, for a reason that has been reported.
    pub fn hole<T>(&mut self) -> Option<T> {
        self.faults += 1;
        None
    }

    /// Reads part of a statement's head. If the head has a syntax error, its names are indexed and no more.
    pub fn head<T>(
        &mut self,
        statement: &Statement,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.muted_if(statement.damaged, read)
    }

    fn muted_if<T>(&mut self, muted: bool, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.muted;
        self.muted |= muted;
        let value = read(self);
        self.muted = before;
        if muted { self.hole() } else { value }
    }

    /// The text at a location, to put in a message.
    pub fn quote(&self, at: Location) -> String {
        quoted(self.sources.slice(at))
    }
}

/// The parser sees one text at a time, and takes each for the root.
fn moved_to(file: FileId, mut error: Diagnostic) -> Diagnostic {
    let labels = error.labels.iter_mut().map(|label| &mut label.location);
    let edits = error.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
    let others = labels.chain(edits.map(|edit| &mut edit.location));
    others
        .chain([&mut error.location])
        .for_each(|at| at.file = file);
    error
}
