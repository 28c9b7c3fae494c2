//! Finds and quotes the source text of a level's parts.

use wavesmith::authoring::{Blueprint, Expr, Item, PhaseId, Scope, SpawnId, Unit};
use wavesmith::{Activity, CapOwner, Level};
use wavesmith_compiler::internal::{Mapped, SourceMap};
use wavesmith_compiler::{Compilation, Location, Sources};

use super::{InUse, Label, Place, item_of};

/// Quotes are cut after this many characters.
const MAX_QUOTE_CHARS: usize = 70;

/// The source map's name for the field that holds an activity's condition.
pub(crate) fn condition_field(activity: Activity) -> &'static str {
    match activity {
        Activity::Rule { .. } => "head",
        Activity::SegmentEnd(_) => "until",
        Activity::Stage { .. } => "when",
        _ => "while",
    }
}

/// The condition that an activity may wait for.
pub(crate) fn condition_of(def: &Blueprint, activity: Activity) -> Option<&Expr> {
    match activity {
        Activity::Rule { scope, rule, .. } => Some(&def.rules_of(scope)[rule as usize].head),
        Activity::SegmentEnd(segment) => def.segments[segment].until.as_ref(),
        Activity::Stage { stage, .. } => {
            let mut stages = def.bosses.iter().flat_map(|boss| &boss.stages);
            stages.nth(stage.index())?.when.as_ref()
        }
        Activity::Spawn { spawn, .. } => def.spawns[SpawnId::from_index(spawn as usize)]
            .gate
            .as_ref(),
        Activity::Phase(phase) => def.phases[PhaseId::from_index(phase as usize)]
            .gate
            .as_ref(),
        Activity::Camp(camp) => def.camps[camp].gate.as_ref(),
        _ => None,
    }
}

/// The item that declares a cap.
pub(crate) fn cap_item(level: &Level, owner: CapOwner) -> Option<Item> {
    match owner {
        CapOwner::Segment(segment) => Some(Item::Segment(segment.index())),
        CapOwner::Table(table) => Some(Item::Table(table as usize)),
        CapOwner::Spawn(spawn) => Some(Item::Spawn(spawn as usize)),
        CapOwner::Entry(id) => {
            let mut tables = level.blueprint().tables.iter().enumerate();
            tables.find_map(|(table, definition)| {
                let entry = definition.entries.iter().position(|it| it.plain.id == id)?;
                Some(Item::Entry { table, entry })
            })
        }
        _ => Some(Item::Level),
    }
}

/// The source that a level was compiled from, if it is available.
#[derive(Clone, Copy, Debug)]
pub struct LevelSource<'a>(Option<(&'a Sources, &'a SourceMap)>);

impl<'a> LevelSource<'a> {
    /// No source, as for a level loaded from an asset. Answers then have no places.
    pub const NONE: Self = Self(None);

    /// The `sources` of a level, and the result of compiling them.
    pub fn new(sources: &'a Sources, compilation: &'a Compilation) -> Self {
        Self(Some((sources, &compilation.internal.map)))
    }

    /// The use that an item belongs to, if it is written in a template.
    pub fn in_use(self, item: Item) -> Option<InUse> {
        self.use_around(self.item(item)?)
    }

    /// Only the [name](InUse::name) of [`in_use`](Self::in_use), which is much quicker to find.
    pub fn use_name(self, item: Item) -> Option<&'a str> {
        let (_, map) = self.0?;
        Some(&map.uses_around(map.get(item)?).next()?.name)
    }

    pub(super) fn use_around(self, mapped: &Mapped) -> Option<InUse> {
        let (_, map) = self.0?;
        let statements = map.uses_around(mapped).map(|it| Label {
            place: self.place(it.at),
            message: self.quote(it.at),
        });
        Some(InUse {
            name: map.uses_around(mapped).next()?.name.clone(),
            written: self.place(mapped.head)?,
            statements: statements.collect(),
        })
    }

    pub(crate) fn item(self, item: Item) -> Option<&'a Mapped> {
        let (_, map) = self.0?;
        map.get(item)
    }

    pub(crate) fn activity(self, level: &Level, activity: Activity) -> Option<&'a Mapped> {
        let (_, map) = self.0?;
        match activity {
            Activity::Rule { scope, rule, .. } => map.rule(scope, rule as usize),
            Activity::SegmentEnd(segment) => map.get(Item::Segment(segment.index())),
            Activity::Stage { stage, .. } => {
                let scopes = level.blueprint().scopes();
                let mut stages = scopes.filter(|scope| matches!(scope, Scope::Stage { .. }));
                map.scope(stages.nth(stage.index())?)
            }
            _ => map.get(item_of(activity)?),
        }
    }

    pub(super) fn compared_unit(self, at: Location) -> Option<Unit> {
        let (_, map) = self.0?;
        map.compared_unit(at)
    }

    pub(super) fn place(self, location: Location) -> Option<Place> {
        let (sources, _) = self.0?;
        Some(Place {
            location,
            file: sources.name(location.file).to_owned(),
            start: sources.position(location.file, location.span.start),
            end: sources.position(location.file, location.span.end),
        })
    }

    /// The text at a location, on one line, and shortened if it is long.
    pub(crate) fn quote(self, location: Location) -> String {
        let text = self.0.map_or("", |(sources, _)| sources.slice(location));
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match text.char_indices().nth(MAX_QUOTE_CHARS) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }
}
