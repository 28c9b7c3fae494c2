//! Volumes, as lowering describes them. The `baking` module bakes them, for `Compiler`, `wavesmith-build` and the
//! editors, and hands the points back through [`provide_points`].

use std::collections::HashSet;

use wavesmith::authoring::{Axis, PlacesId};

use super::Model;
use crate::origin::{UseId, in_text};
use crate::template_errors::with_uses;
use crate::{Compilation, Diagnostic, Location};

/// A value, and where it was written. That may be in a volume that this one extends.
#[derive(Clone, Debug, PartialEq)]
pub struct Written<T> {
    /// The value.
    pub value: T,
    /// Its text. In a template, any but the name's is only good for a diagnostic to give to [`provide_points`].
    pub location: Location,
}

/// A bake to carry out. Lengths are in the game's units. Their ranges are for the bake to check.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// What it is called.
    pub name: Written<String>,
    /// Its `box`, `sphere` or `prism`.
    pub shape: Shape,
    /// Its `layout`.
    pub layout: Layout,
    /// Its `spacing`.
    pub spacing: Written<f64>,
    /// Its `scatter`, where 1 is 100%.
    pub scatter: Option<Written<f64>>,
    /// Its `clearance`.
    pub clearance: Option<Written<f64>>,
    /// Its `max_slope`, in degrees.
    pub max_slope: Option<Written<f64>>,
    /// Its `geometry`: a path from the folder of the file that it was written in.
    pub geometry: Option<Written<String>>,
    /// The level's `up`.
    pub up: Axis,
    /// The level's `position_scale`, which the geometry has yet to be multiplied by.
    pub scale: f64,
    /// Where its points go in the blueprint.
    pub(crate) places: PlacesId,
}

/// The space that a volume fills.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are the language's")]
pub enum Shape {
    Box(Written<[[i32; 3]; 2]>),
    Sphere {
        centre: [i32; 3],
        radius: Written<f64>,
    },
    Prism {
        outline: Written<Vec<[i32; 2]>>,
        bottom: i32,
        top: Written<i32>,
    },
}

/// Where in its shape a volume's points lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are the language's")]
pub enum Layout {
    #[default]
    Grid,
    Surface,
    Ground,
}

/// Finishes a level with the points of each of its [`volumes`](super::Model::volumes), in their order, or
/// with the reasons why some have none.
///
/// # Panics
///
/// If there is no error, and yet a volume is given no points.
pub fn provide_points(
    compilation: &mut Compilation,
    points: Vec<Vec<[i32; 3]>>,
    diagnostics: Vec<Diagnostic>,
) {
    let mut seen = HashSet::new();
    let fresh = diagnostics.into_iter().filter(|it| {
        UseId::of(it.location.file).is_none() || seen.insert((it.code, in_text(it.location)))
    });
    let Model { map, names, .. } = &compilation.internal;
    let labelled = fresh.map(|it| with_uses(it, 1, &map.origins, names));
    compilation.diagnostics.extend(labelled);
    compilation
        .diagnostics
        .sort_by_key(|diagnostic| (diagnostic.location.file, diagnostic.location.span.start));
    if compilation.has_errors() || compilation.internal.volumes.is_empty() {
        return;
    }
    assert_eq!(
        points.len(),
        compilation.internal.volumes.len(),
        "each volume needs its points"
    );
    let mut blueprint = compilation.internal.blueprint.clone();
    for (volume, points) in compilation.internal.volumes.iter().zip(points) {
        blueprint.places[volume.places].points = points;
    }
    compilation.level = Some(
        blueprint
            .build()
            .expect("no load check depends on where a point is"),
    );
}
