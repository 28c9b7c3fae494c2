//! Finds and quotes the source text of a level's parts.

use wavesmith::authoring::{Item, Scope, Unit};
use wavesmith::{Activity, Level};
use wavesmith_compiler::internal::{Mapped, SourceMap};
use wavesmith_compiler::{Compilation, Location, Sources};

use super::{InUse, Label, Place, item_of};

/// Quotes are cut after this many characters.
const MAX_QUOTE_CHARS: usize = 70;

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
