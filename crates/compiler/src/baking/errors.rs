//! Turns bake errors into diagnostics that point at the value that caused them.

use wavesmith::authoring::Axis;
use wavesmith_bake::{BakeError, Dropped, MAX_CELLS};

use super::convert;
use super::report::{describe_dropped, with_commas};
use crate::internal::volume::{Layout, Shape, Volume, Written};
use crate::{Code, Diagnostic};

/// The most cells that a level's volumes may have together.
pub(super) const MAX_LEVEL_CELLS: u64 = 2 * MAX_CELLS;

pub(super) fn bake_failed(volume: &Volume, error: &BakeError) -> Diagnostic {
    let at = |field: &Option<Written<f64>>| field.as_ref().map(|field| field.location);
    let location = match (error, &volume.shape) {
        (BakeError::Empty(dropped), _) => return empty(volume, dropped),
        (BakeError::TooManyCells { cells }, _) => return too_large(volume, *cells),
        (BakeError::Spacing, _) => Some(volume.spacing.location),
        (BakeError::Scatter, _) => at(&volume.scatter),
        (BakeError::Clearance, _) => at(&volume.clearance),
        (BakeError::Slope, _) => at(&volume.max_slope),
        (BakeError::Corners, Shape::Box(corners)) => Some(corners.location),
        (BakeError::Radius, Shape::Sphere { radius, .. }) => Some(radius.location),
        (BakeError::Outline | BakeError::LongOutline, Shape::Prism { outline, .. }) => {
            Some(outline.location)
        }
        (BakeError::Height, Shape::Prism { top, .. }) => Some(top.location),
        _ => None,
    };
    let diagnostic =
        Code::BadVolume.error(location.unwrap_or(volume.name.location), error.to_string());
    match error {
        BakeError::Spacing if volume.spacing.value > 0.0 => {
            diagnostic.with_help("raise the spacing, or give the level a larger `position_scale`")
        }
        BakeError::Scatter => {
            diagnostic.with_help("write it as a share of the spacing, such as `40%`")
        }
        _ => diagnostic,
    }
}

fn too_large(volume: &Volume, cells: u128) -> Diagnostic {
    let name = &volume.name;
    let message = format!(
        "`{}` would have {} cells, and the limit is {}",
        name.value,
        with_commas(cells),
        with_commas(MAX_CELLS)
    );
    let mut wider = convert::to_bake_volume(volume);
    let mut round_numbers = (-9..12)
        .flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}").parse::<f64>()))
        .flatten();
    let enough = round_numbers.find(|spacing| {
        wider.spacing = spacing * volume.scale;
        wider.cells().is_ok()
    });
    let help = match enough {
        Some(spacing) => {
            format!("raise the spacing, to {spacing} for instance, or make the shape smaller")
        }
        None => "raise the spacing, or make the shape smaller".to_owned(),
    };
    Code::VolumeTooLarge
        .error(volume.spacing.location, message)
        .with_label(name.location, "in this volume")
        .with_help(help)
}

pub(super) fn level_too_large(volume: &Volume, cells: u64) -> Diagnostic {
    let message = format!(
        "with `{}`, the level's volumes would have {} cells, and the limit is {}",
        volume.name.value,
        with_commas(cells),
        with_commas(MAX_LEVEL_CELLS)
    );
    Code::VolumeTooLarge
        .error(volume.name.location, message)
        .with_help("raise the spacing of the largest volumes")
}

fn empty(volume: &Volume, dropped: &Dropped) -> Diagnostic {
    let message = format!(
        "`{}` has no points left: {}",
        volume.name.value,
        describe_dropped(dropped)
    );
    let error = Code::EmptyVolume.error(volume.name.location, message);
    let label_field = |field: &Option<Written<f64>>, help: &str| match field {
        Some(field) => error
            .clone()
            .with_label(field.location, "this removes all the points that were left")
            .with_help(help),
        None => error.clone(),
    };
    let is_gltf = |geometry: &Written<String>| !geometry.value.to_lowercase().ends_with(".obj");
    // Tests run in order, so relaxing the last one that dropped points would keep some.
    if dropped.refused > 0 {
        error
    } else if dropped.too_close > 0 {
        label_field(
            &volume.clearance,
            "lower the clearance, or move the volume away from the geometry",
        )
    } else if dropped.total() == dropped.outside {
        error
            .with_label(
                volume.spacing.location,
                "at this spacing, no point falls inside the shape",
            )
            .with_help("lower the spacing")
    } else if volume.up != Axis::Y && volume.geometry.as_ref().is_some_and(is_gltf) {
        error.with_help("glTF files have y up, and this level does not: check its `up`")
    } else if dropped.too_steep > 0 {
        label_field(&volume.max_slope, "raise `max_slope`, which is in degrees")
    } else if volume.layout == Layout::Ground {
        error.with_help(
            "the shape must reach from above the ground to below it, in the mesh's own units",
        )
    } else {
        error.with_help("check that the shape is where you mean it, in the mesh's own units, and that `up` is right")
    }
}
