//! Where the things on a page are written.

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::{Compilation, FileId, Sources};

use super::{Location, Subject};
use crate::item_of_part;

/// For [`Page::locate`](super::Page::locate), where the level was compiled from source.
pub fn locate(sources: &Sources, compilation: &Compilation, subject: Subject) -> Option<Location> {
    let level = compilation.level.as_ref()?;
    let map = &compilation.internal.map;
    let mapped = |part| map.get(item_of_part(part)?);
    let place = match subject {
        Subject::Part(part) => Some(mapped(part)?.head),
        Subject::UseOf(part) => map.uses_around(mapped(part)?).last().map(|it| it.at),
        Subject::Kind(kind) => {
            let mut kinds = compilation
                .internal
                .names
                .symbols()
                .map(|(_, symbol)| symbol)
                .filter(|it| it.kind == SymbolKind::Kind);
            kinds
                .find(|symbol| symbol.name == level.kind_name(kind))
                .map(|symbol| symbol.definition)
        }
    }?;
    let start = sources.position(place.file, place.span.start);
    let file = (place.file != FileId::ROOT).then(|| sources.name(place.file).to_owned());
    Some(Location {
        file,
        line: start.line,
        column: start.column,
    })
}
