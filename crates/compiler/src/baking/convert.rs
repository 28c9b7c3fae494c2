//! Converts the compiler's description of a volume to that of `wavesmith-bake`, which has no spans.

use wavesmith::authoring::Axis;
use wavesmith_bake as bake;

use crate::internal::volume::{Layout, Shape, Volume, Written};

pub(super) fn to_bake_volume(volume: &Volume) -> bake::Volume {
    let value = |field: &Option<Written<f64>>| field.as_ref().map(|field| field.value);
    bake::Volume {
        shape: match &volume.shape {
            Shape::Box(Written {
                value: [min, max], ..
            }) => bake::Shape::Box {
                min: *min,
                max: *max,
            },
            Shape::Sphere { centre, radius } => bake::Shape::Sphere {
                centre: *centre,
                radius: radius.value,
            },
            Shape::Prism {
                outline,
                bottom,
                top,
            } => bake::Shape::Prism {
                outline: outline.value.clone(),
                bottom: *bottom,
                top: top.value,
            },
        },
        layout: match volume.layout {
            Layout::Grid => bake::Layout::Grid,
            Layout::Surface => bake::Layout::Surface,
            Layout::Ground => bake::Layout::Ground,
        },
        up: match volume.up {
            Axis::X => bake::Axis::X,
            Axis::Y => bake::Axis::Y,
            Axis::Z => bake::Axis::Z,
        },
        spacing: volume.spacing.value,
        scatter: value(&volume.scatter).unwrap_or(0.0),
        clearance: value(&volume.clearance).unwrap_or(0.0),
        max_slope: value(&volume.max_slope),
    }
}
