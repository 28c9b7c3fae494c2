//! Volumes. The compiler only describes them: their points come from a bake.

use wavesmith::Region;
use wavesmith::authoring::{Places, SpotsRef};
use wavesmith_syntax::Head;

use super::copies::text_size;
use super::volume_fields::float;
use super::{Declaration, Lowerer, Space};
use crate::vocabulary::BlockKind;
use crate::volume::{Layout, Shape, Volume, Written};
use crate::words::quoted;
use crate::{Code, FileId, Location, Mapped};

/// A volume's fields: its own, over those of the volume that it extends.
#[derive(Clone, Default)]
pub(super) struct Draft {
    shape: Option<Shape>,
    layout: Layout,
    spacing: Option<Written<f64>>,
    scatter: Option<Written<f64>>,
    clearance: Option<Written<f64>>,
    max_slope: Option<Written<f64>>,
    geometry: Option<Written<String>>,
    /// It, or a volume that it extends, has a mistake that has been reported.
    is_faulty: bool,
    is_extended: bool,
    /// Something spawns in it.
    pub is_used: bool,
}

impl Draft {
    /// How many values of no fixed length a volume that extends it copies.
    fn size(&self) -> usize {
        let corners = match &self.shape {
            Some(Shape::Prism { outline, .. }) => outline.value.len(),
            _ => 0,
        };
        corners
            + self
                .geometry
                .as_ref()
                .map_or(0, |path| text_size(&path.value))
    }
}

impl<'a> Lowerer<'a> {
    /// Takes a slot among the file's own spot sets. Until it is baked, it holds the origin.
    pub(super) fn reserve_volume(&mut self, name: &str, mapped: Mapped) -> SpotsRef {
        let origin = Places {
            points: vec![[0; 3]],
            regions: Vec::new(),
        };
        self.add_places(origin, name, mapped)
    }

    /// Reads each volume, after the one that it extends.
    pub(super) fn lower_volumes(&mut self) {
        let declared = self.declared.spots.clone();
        self.drafts = vec![None; declared.len()];
        for (slot, parent) in self.inheritance(&declared, Space::Spots) {
            let it = declared[slot];
            let Head::Volume {
                parent: parent_name,
                ..
            } = &it.statement.head
            else {
                continue;
            };
            let mut base = Draft {
                is_faulty: parent_name.is_some(),
                ..Draft::default()
            };
            let parent = parent.filter(|&parent| {
                let size = self.drafts[parent].as_ref().map_or(0, Draft::size);
                self.copy(it.name_at(), size).is_some()
            });
            if let Some((parent, name)) = parent.zip(parent_name.as_ref()) {
                if let Some(parent) = &mut self.drafts[parent] {
                    base = Draft {
                        is_extended: false,
                        ..parent.clone()
                    };
                    parent.is_extended = true;
                } else {
                    let message = format!(
                        "a volume can only extend a volume, and {} is a spot set",
                        quoted(&name.text)
                    );
                    let error = Code::WrongType.error(it.file.at(name.span), message);
                    self.report(
                        error.with_label(declared[parent].name_at(), "it is declared here"),
                    );
                }
            }
            self.drafts[slot] = Some(self.draft(it, base));
        }
    }

    fn draft(&mut self, it: Declaration<'a>, base: Draft) -> Draft {
        let body = &mut self.open(it.file, it.statement, Some(it.name), BlockKind::Volume);
        let layout = self.field(body, "layout", |this, node| {
            let choice = this.choice(node, &["grid", "surface", "ground"])?;
            Some([Layout::Grid, Layout::Surface, Layout::Ground][choice])
        });
        let draft = Draft {
            shape: self.volume_shape(body).or(base.shape),
            layout: layout.unwrap_or(base.layout),
            spacing: self
                .written(body, "spacing", Self::fine_length)
                .or(base.spacing),
            scatter: self
                .written(body, "scatter", Self::fine_number)
                .or(base.scatter),
            clearance: self
                .written(body, "clearance", Self::fine_length)
                .or(base.clearance),
            max_slope: self
                .written(body, "max_slope", Self::degrees)
                .or(base.max_slope),
            geometry: self.mesh_path(body).or(base.geometry),
            ..base
        };
        Draft {
            is_faulty: draft.is_faulty || self.is_faulty(body) || !self.scale_is_known,
            ..draft
        }
    }

    /// For `inside`: a volume's box, as a set of its own. `None` for any other shape, and for a spot set.
    pub(super) fn box_of_volume(&mut self, slot: usize) -> Option<SpotsRef> {
        let draft = self.drafts.get(slot)?.as_ref()?;
        let Some(Shape::Box(Written {
            value: [min, max],
            location,
        })) = draft.shape
        else {
            return None;
        };
        let places = Places {
            points: Vec::new(),
            regions: vec![Region::new(min, max)],
        };
        let mapped = Mapped {
            whole: location,
            head: location,
            name: location,
            ..Mapped::default()
        };
        Some(self.add_places(places, &self.declared.spots[slot].name.text, mapped))
    }

    /// Lists the bakes, once it is known which volumes are used. A volume that is only there to be extended
    /// may be incomplete, and an imported one is baked only for a level that uses it.
    pub(super) fn finish_volumes(&mut self) {
        for (slot, draft) in std::mem::take(&mut self.drafts).into_iter().enumerate() {
            let (Some(draft), Some(SpotsRef::Own(places))) =
                (draft.filter(|it| !it.is_faulty), self.spot_sets[slot])
            else {
                continue;
            };
            let it = self.declared.spots[slot];
            if !draft.is_extended {
                self.warn_of_idle_fields(it, &draft);
            }
            let name = Written {
                value: it.name.text.to_string(),
                location: it.name_at(),
            };
            let is_needed = draft.is_used || !draft.is_extended;
            match (draft.shape, draft.spacing) {
                (Some(shape), Some(spacing)) if draft.is_used || it.file == FileId::ROOT => {
                    self.volumes.push(Volume {
                        name,
                        shape,
                        layout: draft.layout,
                        spacing,
                        scatter: draft.scatter,
                        clearance: draft.clearance,
                        max_slope: draft.max_slope,
                        geometry: draft.geometry,
                        up: self.blueprint.script.up,
                        scale: float(self.scale),
                        places: places as usize,
                    })
                }
                (None, spacing) if is_needed => self.lacks(
                    &name,
                    "a shape",
                    spacing.is_none(),
                    "`box: (0, 0, 0)..(100, 100, 10)`, `sphere { … }` or `prism { … }`",
                ),
                (_, None) if is_needed => self.lacks(&name, "`spacing`", false, "`spacing: 5`"),
                _ => {}
            }
        }
    }

    fn lacks(&mut self, name: &Written<String>, what: &str, and_spacing: bool, example: &str) {
        let more = if and_spacing { " and `spacing`" } else { "" };
        let message = format!("volume {} needs {what}{more}", quoted(&name.value));
        self.report(
            Code::MissingField
                .error(name.location, message)
                .with_help(format!("add something like {example}")),
        );
    }

    fn warn_of_idle_fields(&mut self, it: Declaration<'a>, draft: &Draft) {
        let (no_ground, no_geometry) = (draft.layout != Layout::Ground, draft.geometry.is_none());
        for (name, field, is_idle, needs) in [
            ("max_slope", &draft.max_slope, no_ground, "`layout: ground`"),
            ("max_slope", &draft.max_slope, no_geometry, "a `geometry`"),
            ("clearance", &draft.clearance, no_geometry, "a `geometry`"),
        ] {
            let is_own = |at: &Location| {
                at.file == it.file && it.statement.span.to(at.span) == it.statement.span
            };
            if let Some(at) = field
                .as_ref()
                .map(|field| field.location)
                .filter(|at| is_idle && is_own(at))
            {
                let message = format!("`{name}` does nothing without {needs}");
                self.report(
                    Code::NoEffect
                        .warning(at, message)
                        .with_help(format!("add {needs}, or remove `{name}`")),
                );
            }
        }
    }
}
