//! Reports how many of a volume's points the bake kept and why it dropped the rest, which the text cannot show.

use wavesmith_compiler::{Location, VolumeReport};

use crate::analysis::Analysis;
use crate::markup::words::{counted, grouped};
use crate::markup::{HoverBuilder, capitalised};

/// `name` is the name in the volume's declaration.
pub(crate) fn describe(out: &mut HoverBuilder, analysis: &Analysis, name: Location) {
    if is_baking(analysis, name) {
        out.paragraph("Its points are still being baked.");
    }
    let Some(report) = report(analysis, name) else {
        return;
    };
    let dropped = report.dropped.total();
    if dropped == 0 {
        return out.paragraph(format!("**{}.**", capitalised(&report.to_string())));
    }
    out.paragraph(format!(
        "**Kept {} of {}.**",
        grouped(report.kept),
        counted(report.kept + dropped, "point")
    ));
    let mut reasons: Vec<_> = report.dropped.reasons().collect();
    reasons.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let rows = reasons
        .into_iter()
        .map(|(count, why)| vec![grouped(count), why.to_string()]);
    out.table(&["Dropped", "Why"], rows);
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
    let mut reports = analysis.volume_reports().iter();
    reports.find(|report| report.location == name)
}
