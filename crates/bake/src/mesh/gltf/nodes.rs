//! Where each of a glTF's nodes is in the world.

use std::collections::{BTreeSet, HashMap};

use parry3d_f64::glamx::{DMat4, DQuat, DVec3};

use super::document::Document;
use super::schema::Node;
use crate::MeshError;

/// Nodes with their transforms in the world.
pub(super) struct Placed {
    pub(super) in_order: Vec<usize>,
    pub(super) transforms: HashMap<usize, DMat4>,
}

/// The nodes of the default scene, or all of them if there is no scene.
pub(super) fn of_default_scene(document: &Document<'_>) -> Result<Placed, MeshError> {
    if document.scenes.len()? == 0 {
        return all(document);
    }
    let scene = document.scenes.get(document.default_scene.index())?;
    let roots = scene.nodes.iter().flatten();
    descend(document, roots.map(|node| node.index()))
}

pub(super) fn all(document: &Document<'_>) -> Result<Placed, MeshError> {
    let mut nested = BTreeSet::new();
    for node in document.nodes.iter()? {
        nested.extend(children(node?));
    }
    let roots = (0..document.nodes.len()?).filter(|node| !nested.contains(node));
    descend(document, roots)
}

fn descend(
    document: &Document<'_>,
    roots: impl Iterator<Item = usize>,
) -> Result<Placed, MeshError> {
    let (mut in_order, mut transforms) = (Vec::new(), HashMap::new());
    let mut waiting: Vec<_> = roots.map(|node| (node, None)).collect();
    while let Some((index, parent)) = waiting.pop() {
        let node = document.nodes.get(index)?;
        let outer = parent.map_or(DMat4::IDENTITY, |parent| transforms[&parent]);
        if (transforms.insert(index, outer * local_transform(node))).is_some() {
            return Err(MeshError::Damaged(format!(
                "node {index} is in its scene twice"
            )));
        }
        in_order.push(index);
        waiting.extend(children(node).map(|child| (child, Some(index))));
    }
    Ok(Placed {
        in_order,
        transforms,
    })
}

fn children(node: &Node) -> impl Iterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.index())
}

fn local_transform(node: &Node) -> DMat4 {
    if let Some(matrix) = node.matrix {
        return DMat4::from_cols_array(&matrix.map(f64::from));
    }
    let vector = |parts: [f32; 3]| DVec3::from_array(parts.map(f64::from));
    let quaternion = |parts: [f32; 4]| DQuat::from_array(parts.map(f64::from)).normalize();
    DMat4::from_scale_rotation_translation(
        node.scale.map_or(DVec3::ONE, vector),
        node.rotation.map_or(DQuat::IDENTITY, quaternion),
        node.translation.map_or(DVec3::ZERO, vector),
    )
}
