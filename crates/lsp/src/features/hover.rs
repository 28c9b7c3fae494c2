//! What is under the cursor.

use lsp_types::{Hover, HoverContents};
use wavesmith::authoring::Item;
use wavesmith_compiler::FileId;

use crate::analysis::Analysis;
use crate::card::Card;
use crate::client::Client;
use crate::previews::{Timeline, ramp};

pub(crate) fn at(analysis: &Analysis, client: Client, offset: usize) -> Option<Hover> {
    let mut card = Card::new(client);
    let mut items = analysis.compilation.map.items();
    let (item, _) = items.find(|(item, it)| {
        matches!(item, Item::Phase(_))
            && it.whole.file == FileId::ROOT
            && it.whole.span.touches(offset)
    })?;
    let (timeline, place) = Timeline::holding(analysis, item)?;
    let view = timeline.phase(place)?;
    let (span, field) = ramp::FIELDS.into_iter().find_map(|(name, field)| {
        let span = view.mapped.field(name)?.span;
        span.touches(offset).then_some((span, field))
    })?;
    ramp::describe(&mut card, &view, field);
    (!card.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(card.finish()),
        range: Some(analysis.range(span)),
    })
}
