//! A glTF's scene, flattened: every mesh where its node, morph weights and skin put it.

use parry3d_f64::glamx::{DMat4, DVec3};

use super::accessor::Accessors;
use super::buffers::Buffers;
use super::document::Document;
use super::extensions::INSTANCING;
use super::nodes::{self, Placed};
use super::schema::{Integer, Primitive};
use super::skin::{Influences, Skins};
use crate::mesh::{Mesh, MeshError, Parts, ReadFile, limits};

/// One use of a primitive that has triangles.
struct Surface<'a> {
    primitive: &'a Primitive,
    topology: Topology,
    positions: Integer,
    transform: DMat4,
    /// If it has one, its joints place it and `transform` does not.
    skin: Option<Integer>,
    morph_weights: &'a [f32],
}

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

pub(super) fn flatten(
    document: &Document<'_>,
    blob: Option<&[u8]>,
    read_file: &mut ReadFile<'_>,
) -> Result<Mesh, MeshError> {
    let placed = match document.nodes.len()? {
        0 => nodes::all(document)?,
        _ => nodes::of_default_scene(document)?,
    };
    let surfaces = surfaces(document, &placed)?;
    check_size(document, &surfaces)?;
    let mut accessors = Accessors::new(document, Buffers::new(document, blob, read_file));
    let (mut skins, mut parts) = (Skins::new(document, &placed), Parts::default());
    for surface in surfaces {
        surface.add_to(&mut parts, &mut accessors, &mut skins)?;
    }
    parts.finish()
}

fn surfaces<'a>(
    document: &'a Document<'_>,
    placed: &Placed,
) -> Result<Vec<Surface<'a>>, MeshError> {
    let mut uses = Vec::new();
    if document.nodes.len()? == 0 {
        uses.extend((0..document.meshes.len()?).map(|mesh| (mesh, None, DMat4::IDENTITY)));
    }
    for index in &placed.in_order {
        let node = document.nodes.get(*index)?;
        let Some(mesh) = node.mesh else { continue };
        if (node.extensions.iter()).any(|extensions| extensions.instancing.is_some()) {
            return Err(MeshError::Unsupported(format!("instancing ({INSTANCING})")));
        }
        uses.push((mesh.index(), Some(node), placed.transforms[index]));
    }

    let (mut surfaces, mut objects) = (Vec::new(), 0);
    for (mesh, node, transform) in uses {
        let mesh = document.meshes.get(mesh)?;
        objects += mesh.primitives.len()? as u64;
        limits::OBJECTS.check(objects)?;
        let weights = node.and_then(|node| node.weights.as_deref());
        for primitive in mesh.primitives.iter()? {
            let primitive = primitive?;
            let positions = primitive.attributes.get("POSITION");
            if let Some((topology, &positions)) = Topology::of(primitive)?.zip(positions) {
                surfaces.push(Surface {
                    primitive,
                    topology,
                    positions,
                    transform,
                    skin: node.and_then(|node| node.skin),
                    morph_weights: weights.or(mesh.weights.as_deref()).unwrap_or_default(),
                });
            }
        }
    }
    Ok(surfaces)
}

/// Adds up what the scene says it holds. An accessor needs no data, and a mesh may be placed many times.
fn check_size(document: &Document<'_>, surfaces: &[Surface<'_>]) -> Result<(), MeshError> {
    let (mut vertices, mut triangles) = (0_u64, 0_u64);
    let count = |index: Integer| document.accessors.get(index.index()).map(|it| it.count.0);
    for surface in surfaces {
        let corners = count(surface.primitive.indices.unwrap_or(surface.positions))?;
        vertices = vertices.saturating_add(count(surface.positions)?);
        triangles = triangles.saturating_add(match surface.topology {
            Topology::List => corners / 3,
            Topology::Strip | Topology::Fan => corners.saturating_sub(2),
        });
    }
    limits::TRIANGLES.check(triangles)?;
    limits::VERTICES.check(vertices)
}

impl Surface<'_> {
    fn add_to(
        &self,
        parts: &mut Parts,
        accessors: &mut Accessors<'_, '_>,
        skins: &mut Skins<'_, '_>,
    ) -> Result<(), MeshError> {
        let mut vertices = self.morphed_vertices(accessors)?;
        let corners: Vec<_> = match self.primitive.indices {
            Some(indexes) => (accessors.read(indexes)?.into_iter())
                .map(|[index]| index as u32)
                .collect(),
            None => (0..vertices.len() as u32).collect(),
        };

        let mut is_mirrored = vec![self.transform.determinant() < 0.0; vertices.len()];
        if let Some(skin) = self.skin {
            let joints = skins.joints(skin, accessors)?;
            let influences = Influences::read(self.primitive, vertices.len(), joints, accessors)?;
            for (index, vertex) in vertices.iter_mut().enumerate() {
                let transform = influences.transform(index)?;
                place(vertex, &transform);
                is_mirrored[index] = transform.determinant() < 0.0;
            }
        } else {
            (vertices.iter_mut()).for_each(|vertex| place(vertex, &self.transform));
        }

        let mut triangles = self.topology.triangles(&corners);
        for corners in &mut triangles {
            // A mirror turns faces inside out.
            if is_mirrored.get(corners[0] as usize) == Some(&true) {
                corners.swap(1, 2);
            }
        }
        parts.add(&vertices, &triangles)
    }

    fn morphed_vertices(
        &self,
        accessors: &mut Accessors<'_, '_>,
    ) -> Result<Vec<[f64; 3]>, MeshError> {
        let mut vertices = accessors.read(self.positions)?;
        accessors.count_numbers(self.morph_weights.len() as u64)?;
        for (target, &weight) in (self.primitive.targets.iter().flatten()).zip(self.morph_weights) {
            let Some(displacements) = target.displacements.filter(|_| weight != 0.0) else {
                continue;
            };
            let displacements = accessors.per_vertex::<3>(displacements, vertices.len())?;
            let coordinates = vertices.as_flattened_mut().iter_mut();
            for (at, by) in coordinates.zip(displacements.as_flattened()) {
                *at += by * f64::from(weight);
            }
        }
        Ok(vertices)
    }
}

/// A vertex that is not a number stays as written, for the error that names it.
fn place(vertex: &mut [f64; 3], transform: &DMat4) {
    if vertex.iter().all(|at| at.is_finite()) {
        let placed = *transform * DVec3::from_array(*vertex).extend(1.0);
        *vertex = placed.truncate().to_array();
    }
}

impl Topology {
    /// `None` for points and lines.
    fn of(primitive: &Primitive) -> Result<Option<Self>, MeshError> {
        match primitive.mode.map(|mode| mode.0) {
            Some(0..=3) => Ok(None),
            Some(4) | None => Ok(Some(Self::List)),
            Some(5) => Ok(Some(Self::Strip)),
            Some(6) => Ok(Some(Self::Fan)),
            Some(_) => Err(MeshError::Damaged(
                "a mesh has an unknown drawing mode".into(),
            )),
        }
    }

    fn triangles(self, corners: &[u32]) -> Vec<[u32; 3]> {
        let runs = corners.windows(3);
        match self {
            Self::List => corners.as_chunks().0.to_vec(),
            Self::Strip => runs
                .enumerate()
                .map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]])
                .collect(),
            Self::Fan => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
        }
    }
}
