//! Volumes. Lowering only describes them: their points come from a bake.

use wavesmith::Region;
use wavesmith::authoring::{Places, SpotsRef};
use wavesmith_syntax::{Head, Name};

use super::inheritance::parents_first;
use super::spots::declaration;
use super::volume_fields::{
    degrees, exact_length, float, layout_of, located, lower_shape, mesh_path, number,
};
use super::{Body, Context};
use crate::eval::copies::text_size;
use crate::report::Reports;
use crate::resolve::{Item, Space};
use crate::vocabulary::BlockKind;
use crate::vocabulary::fields::VolumeFields;
use crate::volume::{Layout, Shape, Volume, Written};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location, Mapped};

/// A volume's fields: its own, and those that it inherits.
#[derive(Clone, Default)]
pub(super) struct VolumeDraft {
    shape: Option<Shape>,
    layout: Layout,
    spacing: Option<Written<f64>>,
    scatter: Option<Written<f64>>,
    clearance: Option<Written<f64>>,
    max_slope: Option<Written<f64>>,
    geometry: Option<Written<String>>,
    /// Whether it, or a volume that it extends, has an error.
    has_errors: bool,
    is_extended: bool,
    /// Whether something spawns in it.
    pub is_used: bool,
}

impl VolumeDraft {
    /// How many values of no fixed length a volume that extends it copies.
    fn size(&self) -> usize {
        let corners = match &self.shape {
            Some(Shape::Prism { outline, .. }) => outline.value.len(),
            _ => 0,
        };
        let path = self.geometry.as_ref();
        corners + path.map_or(0, |path| text_size(&path.value))
    }
}

/// Reads each volume, after the one that it extends.
pub(super) fn lower_volumes(cx: &mut Context<'_>) {
    let program = cx.program;
    cx.spots.volumes = vec![None; program.spots.len()];
    for (slot, parent) in parents_first(cx, &program.spots, Space::Spots) {
        let item = declaration(cx, slot);
        if let Head::Volume {
            parent: parent_name,
            ..
        } = &item.statement.head
        {
            let inherited = parent
                .zip(parent_name.as_ref())
                .and_then(|(parent, name)| inherit(cx, item, parent, name));
            let base = inherited.unwrap_or_else(|| VolumeDraft {
                has_errors: parent_name.is_some(),
                ..VolumeDraft::default()
            });
            cx.spots.volumes[slot] = Some(lower_volume(cx, item, base));
        }
    }
}

/// A copy of the fields of the volume that `item` extends.
fn inherit(
    cx: &mut Context<'_>,
    item: &Item<'_>,
    parent: usize,
    name: &Name,
) -> Option<VolumeDraft> {
    let size = cx.spots.volumes[parent]
        .as_ref()
        .map_or(0, VolumeDraft::size);
    cx.eval.count_copies(item.name_at(), size)?;
    let Some(draft) = &mut cx.spots.volumes[parent] else {
        let message = format!(
            "a volume can only extend a volume, and {} is a spot set",
            quoted(&name.text)
        );
        let error = Code::WrongType.error(item.site.at(name.span), message);
        return cx.fail(error.with_label(declaration(cx, parent).name_at(), "it is declared here"));
    };
    draft.is_extended = true;
    Some(VolumeDraft {
        is_extended: false,
        ..draft.clone()
    })
}

fn lower_volume<'a>(cx: &mut Context<'a>, item: &'a Item<'a>, base: VolumeDraft) -> VolumeDraft {
    let VolumeFields {
        r#box,
        layout,
        spacing,
        scatter,
        clearance,
        max_slope,
        geometry,
    } = VolumeFields::NAMES;
    let body = &mut Body::open(cx, item, BlockKind::Volume);
    VolumeDraft {
        layout: body
            .read(&mut cx.eval, layout, layout_of)
            .unwrap_or(base.layout),
        shape: lower_shape(cx, body, r#box).or(base.shape),
        spacing: located(&mut cx.eval, body, spacing, exact_length).or(base.spacing),
        scatter: located(&mut cx.eval, body, scatter, number).or(base.scatter),
        clearance: located(&mut cx.eval, body, clearance, exact_length).or(base.clearance),
        max_slope: located(&mut cx.eval, body, max_slope, degrees).or(base.max_slope),
        geometry: body
            .read(&mut cx.eval, geometry, mesh_path)
            .or(base.geometry),
        has_errors: base.has_errors || body.has_errors(cx) || !cx.eval.units.scale_is_known,
        is_extended: false,
        is_used: false,
    }
}

/// For `inside`: a volume's box, as a new set. `None` for any other shape, and for a spot set.
pub(super) fn box_of_volume(cx: &mut Context<'_>, slot: usize) -> Option<SpotsRef> {
    let draft = cx.spots.volumes.get(slot)?.as_ref()?;
    let Some(Shape::Box(Written {
        value: [min, max],
        location,
    })) = draft.shape
    else {
        return None;
    };
    let item = declaration(cx, slot);
    let places = Places {
        name: item.full_name.to_owned(),
        points: Vec::new(),
        regions: vec![Region::new(min, max)],
    };
    let mapped = Mapped::at(location, item.site.origin);

    Some(cx.level.add_places(places, mapped))
}

/// Lists the bakes, once it is known which volumes are used. A volume that is only there to be extended may be
/// incomplete, and an imported one is baked only for a level that uses it.
pub(super) fn needed_bakes(cx: &mut Context<'_>) -> Vec<Volume> {
    let mut volumes = Vec::new();
    for (slot, draft) in std::mem::take(&mut cx.spots.volumes)
        .into_iter()
        .enumerate()
    {
        let draft = draft.filter(|it| !it.has_errors);
        let (Some(draft), Some(SpotsRef::Own(places))) = (draft, cx.spots.declared[slot]) else {
            continue;
        };
        let item = declaration(cx, slot);
        if !draft.is_extended {
            warn_of_ignored_fields(cx, item, &draft);
        }
        let must_be_complete = draft.is_used || !draft.is_extended;
        let is_baked = draft.is_used || !cx.program.origins.is_imported(item.site.origin);
        match (draft.shape, draft.spacing) {
            (Some(shape), Some(spacing)) if is_baked => volumes.push(Volume {
                name: Written {
                    value: item.full_name.to_owned(),
                    location: item.name_at(),
                },
                shape,
                layout: draft.layout,
                spacing,
                scatter: draft.scatter,
                clearance: draft.clearance,
                max_slope: draft.max_slope,
                geometry: draft.geometry,
                up: cx.level.so_far().up,
                scale: float(cx.eval.units.scale),
                places,
            }),
            (None, spacing) if must_be_complete => {
                let what = if spacing.is_none() {
                    "a shape and `spacing`"
                } else {
                    "a shape"
                };
                let example = "`box: (0, 0, 0)..(100, 100, 10)`, `sphere { … }` or `prism { … }`";
                cx.report(incomplete(item, what, example));
            }
            (_, None) if must_be_complete => {
                cx.report(incomplete(item, "`spacing`", "`spacing: 5`"))
            }
            _ => {}
        }
    }
    volumes
}

fn incomplete(volume: &Item<'_>, what: &str, example: &str) -> Diagnostic {
    let message = format!("volume {} needs {what}", quoted(&volume.name().text));
    Code::MissingField
        .error(volume.name_at(), message)
        .with_help(format!("add something like {example}"))
}

fn warn_of_ignored_fields(cx: &mut Context<'_>, item: &Item<'_>, draft: &VolumeDraft) {
    let (no_ground, no_geometry) = (draft.layout != Layout::Ground, draft.geometry.is_none());
    let whole = item.whole_at();
    let is_own = |at: Location| at.file == whole.file && whole.span.to(at.span) == whole.span;
    for (name, field, is_ignored, needs) in [
        ("max_slope", &draft.max_slope, no_ground, "`layout: ground`"),
        ("max_slope", &draft.max_slope, no_geometry, "a `geometry`"),
        ("clearance", &draft.clearance, no_geometry, "a `geometry`"),
    ] {
        if let Some(field) = field
            && is_ignored
            && is_own(field.location)
        {
            let message = format!("`{name}` does nothing without {needs}");
            let warning = Code::NoEffect.warning(field.location, message);
            cx.report(warning.with_help(format!("add {needs}, or remove `{name}`")));
        }
    }
}
