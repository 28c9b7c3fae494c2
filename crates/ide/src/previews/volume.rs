//! What a volume's bake kept.

use wavesmith_build::internal::VolumeReport;
use wavesmith_compiler::Location;

use crate::analysis::Analysis;
use crate::card::words::{counted, grouped};
use crate::card::{Card, capitalised};

/// `name` is the name in the volume's declaration.
pub(crate) fn describe(card: &mut Card, analysis: &Analysis, name: Location) {
    if is_baking(analysis, name) {
        card.say("Its points are still being baked.");
    }
    let Some(report) = report(analysis, name) else {
        return;
    };
    let dropped = report.dropped.total();
    if dropped == 0 {
        return card.say(format!("**{}.**", capitalised(&report.to_string())));
    }
    card.say(format!(
        "**Kept {} of {}.**",
        grouped(report.kept),
        counted(report.kept + dropped, "point")
    ));
    let mut reasons: Vec<_> = report.dropped.reasons().collect();
    reasons.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let rows = reasons
        .into_iter()
        .map(|(count, why)| vec![grouped(count), why.to_string()]);
    card.table(&["Dropped", "Why"], rows);
}

pub(crate) fn hint(analysis: &Analysis, name: Location) -> Option<String> {
    if is_baking(analysis, name) {
        return Some("baking…".to_owned());
    }
    let report = report(analysis, name)?;
    Some(match report.dropped.total() {
        0 => counted(report.kept, "point"),
        dropped => format!(
            "{} kept, {} dropped",
            counted(report.kept, "point"),
            grouped(dropped)
        ),
    })
}

fn is_baking(analysis: &Analysis, name: Location) -> bool {
    let mut volumes = analysis.compilation.internal.volumes.iter();
    analysis.needs_bake() && volumes.any(|volume| volume.name.location == name)
}

fn report(analysis: &Analysis, name: Location) -> Option<&VolumeReport> {
    analysis
        .bake
        .get()?
        .reports
        .iter()
        .find(|report| report.location == name)
}
