//! Skinned meshes, in the pose that their joints have before any animation.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use parry3d_f64::glamx::DMat4;

use super::accessor::Accessors;
use super::document::Document;
use super::nodes::{self, Placed};
use super::schema::{Integer, Primitive};
use crate::mesh::{MeshError, limits};

/// Works out the joint matrices of each skin once.
pub(super) struct Skins<'a, 'json> {
    document: &'a Document<'json>,
    scene: &'a Placed,
    /// Every node, once a joint has been found to be outside the scene.
    all_nodes: Option<Placed>,
    joints: HashMap<usize, Vec<DMat4>>,
}

impl<'a, 'json> Skins<'a, 'json> {
    pub(super) fn new(document: &'a Document<'json>, scene: &'a Placed) -> Self {
        Self {
            document,
            scene,
            all_nodes: None,
            joints: HashMap::new(),
        }
    }

    /// For each joint, the matrix that takes a vertex from the mesh to the world.
    pub(super) fn joints(
        &mut self,
        index: Integer,
        accessors: &mut Accessors<'_, '_>,
    ) -> Result<&[DMat4], MeshError> {
        let vacant = match self.joints.entry(index.index()) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let skin = self.document.skins.get(index.index())?;
        limits::OBJECTS.check(skin.joints.len() as u64)?;
        accessors.count_numbers(16 * skin.joints.len() as u64)?;
        let mut inverse_binds = vec![DMat4::IDENTITY.to_cols_array(); skin.joints.len()];
        if let Some(matrices) = skin.inverse_bind_matrices {
            limits::OBJECTS.check(self.document.accessors.get(matrices.index())?.count.0)?;
            inverse_binds = accessors.read(matrices)?;
        }
        let mut matrices = Vec::new();
        for (joint, inverse_bind) in skin.joints.iter().zip(inverse_binds) {
            let joint = joint.index();
            if !self.scene.transforms.contains_key(&joint) && self.all_nodes.is_none() {
                self.all_nodes = Some(nodes::all(self.document)?);
            }
            let mut places = [self.scene].into_iter().chain(&self.all_nodes);
            let world = places
                .find_map(|it| it.transforms.get(&joint))
                .ok_or_else(|| {
                    MeshError::Damaged(format!("a skin uses node {joint}, which is not there"))
                })?;
            matrices.push(*world * DMat4::from_cols_array(&inverse_bind));
        }
        Ok(vacant.insert(matrices))
    }
}

/// The joints that move each of a primitive's vertices, and their weights.
pub(super) struct Influences<'a> {
    joints: &'a [DMat4],
    sets: Vec<InfluenceSet>,
}

/// The attributes `JOINTS_n` and `WEIGHTS_n`: up to four joints for each vertex.
struct InfluenceSet {
    joints: Vec<[f64; 4]>,
    weights: Vec<[f64; 4]>,
}

impl<'a> Influences<'a> {
    pub(super) fn read(
        primitive: &Primitive,
        vertices: usize,
        joints: &'a [DMat4],
        accessors: &mut Accessors<'_, '_>,
    ) -> Result<Self, MeshError> {
        let attribute = |name: &str, set: usize| primitive.attributes.get(&format!("{name}_{set}"));
        let mut sets = Vec::new();
        while let Some(&joints) = attribute("JOINTS", sets.len())
            && let Some(&weights) = attribute("WEIGHTS", sets.len())
        {
            // Counted even for no vertices, so that this loop is bounded too.
            accessors.count_numbers(8)?;
            sets.push(InfluenceSet {
                joints: accessors.per_vertex(joints, vertices)?,
                weights: accessors.per_vertex(weights, vertices)?,
            });
        }
        Ok(Self { joints, sets })
    }

    /// The weighted mean of a vertex's joints. A vertex that has none stays where it is.
    pub(super) fn transform(&self, vertex: usize) -> Result<DMat4, MeshError> {
        let (mut sum, mut total) = (DMat4::ZERO, 0.0);
        for set in &self.sets {
            let influences = set.joints[vertex].into_iter().zip(set.weights[vertex]);
            for (joint, weight) in influences.filter(|&(_, weight)| weight > 0.0) {
                let matrix = self.joints.get(joint as usize).ok_or_else(|| {
                    MeshError::Damaged(format!("a vertex uses joint {joint}, which its skin lacks"))
                })?;
                sum += *matrix * weight;
                total += weight;
            }
        }
        // Stored weights add up to 1 only roughly.
        Ok(if total > 0.0 {
            sum / total
        } else {
            DMat4::IDENTITY
        })
    }
}
