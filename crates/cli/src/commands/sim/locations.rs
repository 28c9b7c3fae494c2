//! Where the things on a page are written.

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::{CompileOutput, FileId};
use wavesmith_sim::{Location, Subject, item_of_part};

use crate::levels::Loaded;

pub(super) fn locate(
    compiled: &CompileOutput,
    loaded: &Loaded,
    subject: Subject,
) -> Option<Location> {
    let CompileOutput {
        sources,
        compilation,
        ..
    } = compiled;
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
                .find(|symbol| symbol.name == loaded.level.kind_name(kind))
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
