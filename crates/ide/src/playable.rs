//! Decides which segments can be previewed, so that a level with errors still shows figures for its sound parts and
//! never shows wrong ones.

use wavesmith::Segment;
use wavesmith_compiler::{Compilation, Sources, Span};
use wavesmith_sim::SegmentPreview;

use crate::valid_parts::compile_valid_parts;

pub(crate) struct PlayableLevel {
    pub preview: SegmentPreview,
    /// The parts of the root file that the preview lacks, because they have errors.
    left_out: Vec<Span>,
}

impl PlayableLevel {
    /// `None` if the level's errors leave nothing that can be played.
    pub(crate) fn new(sources: &Sources, compilation: &Compilation) -> Option<Self> {
        let (blueprint, left_out) = match compilation.has_errors() {
            true => compile_valid_parts(sources, compilation)
                .map(|(valid, left_out)| (valid.internal.blueprint, left_out))?,
            false => (compilation.internal.blueprint.clone(), Vec::new()),
        };
        Some(Self {
            preview: SegmentPreview::new(blueprint)?,
            left_out,
        })
    }

    /// The segment of this name, which is written at `span`, unless some of it was left out.
    pub(crate) fn segment(&self, name: &str, span: Span) -> Option<Segment> {
        let is_whole = self
            .left_out
            .iter()
            .all(|it| it.end <= span.start || span.end <= it.start);
        self.preview.level().segment(name).ok().filter(|_| is_whole)
    }
}
