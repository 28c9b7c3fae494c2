//! The requests that are about one offset.

use std::rc::Rc;

use serde_json::{Value, json};
use wavesmith_ide::{
    self as ide, Analysis, CompletionOptions, Host, Levels, Location, MarkupStyle,
};

use crate::Answer;
use crate::spans::{Offsets, Places};

const STYLE: MarkupStyle = MarkupStyle {
    images: true,
    plain_text: false,
};

fn in_bytes(analysis: &Analysis, offset: usize) -> (usize, Offsets) {
    let offsets = Offsets::new(analysis.text());
    (offsets.to_bytes(offset), offsets)
}

pub(super) fn hover(open: &Analysis, level: &Analysis, offset: usize) -> Value {
    let (offset, offsets) = in_bytes(open, offset);
    let as_used = ide::is_in_unused_template(open, offset)
        .then(|| ide::hover_as_used_in(level, open, offset, STYLE));
    let hover = as_used
        .flatten()
        .unwrap_or_else(|| ide::hover(open, offset, STYLE));
    json!(hover.map(|it| json!({ "range": offsets.range(it.span), "markdown": it.text })))
}

pub(super) fn completions(
    analysis: &Analysis,
    host: &dyn Host,
    offset: usize,
    is_auto_triggered: bool,
) -> Value {
    let (offset, offsets) = in_bytes(analysis, offset);
    let options = CompletionOptions {
        style: STYLE,
        is_auto_triggered,
    };
    let completions = ide::completions(analysis, host, offset, options)
        .into_iter()
        .map(|it| {
            json!({
                "label": it.label,
                "kind": format!("{:?}", it.kind).to_lowercase(),
                "from": offsets.to_utf16(it.replaces.start),
                "text": it.text,
                "snippet": it.snippet,
                "filterText": it.filter_text,
                "detail": it.detail,
                "documentation": it.documentation,
            })
        });
    completions.collect()
}

pub(super) fn signature(analysis: &Analysis, offset: usize) -> Value {
    let signature = ide::signature_help(analysis, in_bytes(analysis, offset).0, STYLE).map(|it| {
        let (offsets, active) = (Offsets::new(&it.label), it.active.and_then(|index| it.parameters.get(index)));
        json!({
            "label": it.label,
            "active": active.map(|it| [it.range.start, it.range.end].map(|at| offsets.to_utf16(at))),
        })
    });
    json!(signature)
}

pub(super) fn definition(analysis: &Analysis, offset: usize) -> Value {
    let location = ide::definition(analysis, in_bytes(analysis, offset).0);
    json!(location.map(|it| Places::new(analysis.sources()).of(it)))
}

pub(super) fn rename(
    analysis: &Analysis,
    offset: usize,
    all: &[Rc<Analysis>],
    name: &str,
) -> Answer {
    let rename = ide::rename(analysis, in_bytes(analysis, offset).0, AllFiles(all), name)?;
    let mut places = Vec::from_iter(all.iter().map(|it| Places::new(it.sources())));
    let edits = (rename.references.iter())
        .map(|it| json!({ "place": places[it.level].of(it.location), "text": rename.text }));
    Ok(edits.collect())
}

struct AllFiles<'a>(&'a [Rc<Analysis>]);

impl<'a> Levels for AllFiles<'a> {
    type Level = &'a Analysis;
    type Place = Location;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn load(&mut self, index: usize) -> Option<Self::Level> {
        self.0.get(index).map(Rc::as_ref)
    }

    fn analysis(level: &Self::Level) -> &Analysis {
        level
    }

    fn place(_: &Self::Level, location: Location) -> Location {
        location
    }
}
