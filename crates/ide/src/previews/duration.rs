//! Shows a duration in ticks, because the director counts whole ticks and may have to round it.

use wavesmith::authoring::Unit;
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::parse_constant;

use crate::analysis::Analysis;
use crate::markup::HoverBuilder;
use crate::markup::words::{counted, decimal, from_ratio};

/// False if the number at `at` is no duration.
pub(crate) fn describe(out: &mut HoverBuilder, analysis: &Analysis, at: Location) -> bool {
    let (written, tick_rate) = (analysis.sources.slice(at), analysis.tick_rate());
    let constant = parse_constant(written, tick_rate)
        .ok()
        .filter(|it| it.unit == Unit::Duration);
    let Some(exact) = constant.map(|it| it.value) else {
        return false;
    };
    let ticks = exact.round().unsigned_abs();
    let mut sentence = format!(
        "**{}**, at {} a second",
        counted(ticks, "tick"),
        counted(tick_rate.into(), "tick")
    );
    let length = match ticks as f64 / f64::from(tick_rate) {
        seconds @ ..1.0 => format!("{}ms", decimal(seconds * 1000.0)),
        _ => analysis.clock().length(ticks),
    };
    if !exact.is_whole() {
        sentence += &format!(
            ". It is rounded from {} ticks, so it really lasts {length}",
            decimal(from_ratio(exact))
        );
    } else if written.ends_with('t') {
        sentence += &format!(": {length}");
    }
    out.paragraph(sentence + ".");
    true
}
