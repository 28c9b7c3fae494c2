//! A glTF's scene, flattened: every mesh where its node puts it.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Node, Root};
use parry3d_f64::glamx::{DMat4, DQuat, DVec3};

use super::buffers::{Buffers, item};
use super::{Mesh, MeshError, Parts, ReadFile, accessor, container, limits};

/// Extensions without which the triangles cannot be had, when a file requires them.
const COMPRESSIONS: [&str; 3] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

/// Ignoring this one would quietly leave out all the copies of a mesh but one.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(super) fn read(bytes: &[u8], read_file: &mut ReadFile<'_>) -> Result<Mesh, MeshError> {
    let (root, blob) = container::parse(bytes)?;
    let required = |name: &&str| root.extensions_required.iter().any(|used| used == name);
    if let Some(name) = COMPRESSIONS.into_iter().find(required) {
        return Err(MeshError::Unsupported(format!("compression ({name})")));
    }
    if root.extensions_used.iter().any(|used| used == INSTANCING) {
        return Err(MeshError::Unsupported(format!("instancing ({INSTANCING})")));
    }

    let mut buffers = Buffers::new(&root, blob, read_file);
    let mut parts = Parts::default();
    let placed = placed_meshes(&root)?;
    check_size(&root, &placed)?;
    for (mesh, transform) in placed {
        for primitive in &item(&root.meshes, mesh, "mesh")?.primitives {
            add_primitive(&mut parts, &root, &mut buffers, primitive, transform)?;
        }
    }
    parts.finish()
}

/// Adds up what the scene says it holds. An accessor needs no data, and a mesh may be placed many times.
fn check_size(root: &Root, placed: &[(usize, DMat4)]) -> Result<(), MeshError> {
    let (mut objects, mut vertices, mut triangles) = (0, 0_u64, 0_u64);
    let count = |index: Index<Accessor>| {
        item(&root.accessors, index.value(), "accessor").map(|it| it.count.0)
    };
    for &(mesh, _) in placed {
        let primitives = &item(&root.meshes, mesh, "mesh")?.primitives;
        objects += primitives.len() as u64;
        limits::OBJECTS.check(objects)?;
        for primitive in primitives {
            let Some((mode, positions)) = surface(primitive)? else {
                continue;
            };
            let corners = count(primitive.indices.unwrap_or(positions))?;
            vertices = vertices.saturating_add(count(positions)?);
            triangles = triangles.saturating_add(match mode {
                Mode::Triangles => corners / 3,
                _ => corners.saturating_sub(2),
            });
        }
    }
    limits::TRIANGLES.check(triangles)?;
    limits::VERTICES.check(vertices)
}

/// How a primitive joins its corners, and where they are; `None` for points and lines.
fn surface(primitive: &Primitive) -> Result<Option<(Mode, Index<Accessor>)>, MeshError> {
    match primitive.mode {
        Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => {
            let positions = primitive.attributes.get(&Valid(Semantic::Positions));
            Ok(positions.map(|&positions| (mode, positions)))
        }
        Valid(_) => Ok(None),
        _ => Err(MeshError::Damaged(
            "a mesh has an unknown drawing mode".into(),
        )),
    }
}

/// Each use of a mesh in the default scene, with its transform.
fn placed_meshes(root: &Root) -> Result<Vec<(usize, DMat4)>, MeshError> {
    if root.nodes.is_empty() {
        return Ok((0..root.meshes.len())
            .map(|mesh| (mesh, DMat4::IDENTITY))
            .collect());
    }
    let mut waiting: Vec<_> = top_nodes(root)?
        .into_iter()
        .map(|node| (node, DMat4::IDENTITY))
        .collect();
    let mut seen = vec![false; root.nodes.len()];
    let mut placed = Vec::new();
    while let Some((index, parent)) = waiting.pop() {
        let node = item(&root.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(MeshError::Damaged(format!(
                "node {index} is in its scene twice"
            )));
        }
        let transform = parent * local_transform(node);
        placed.extend(node.mesh.map(|mesh| (mesh.value(), transform)));
        waiting.extend(children(node).map(|child| (child, transform)));
    }
    Ok(placed)
}

fn top_nodes(root: &Root) -> Result<Vec<usize>, MeshError> {
    if root.scenes.is_empty() {
        let nested: std::collections::BTreeSet<_> = root.nodes.iter().flat_map(children).collect();
        return Ok((0..root.nodes.len())
            .filter(|node| !nested.contains(node))
            .collect());
    }
    let scene = item(
        &root.scenes,
        root.scene.map_or(0, |scene| scene.value()),
        "scene",
    )?;
    Ok(scene.nodes.iter().map(|node| node.value()).collect())
}

fn children(node: &Node) -> impl Iterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

fn local_transform(node: &Node) -> DMat4 {
    if let Some(matrix) = node.matrix {
        return DMat4::from_cols_array(&matrix.map(f64::from));
    }
    let vector = |parts: [f32; 3]| DVec3::from_array(parts.map(f64::from));
    let rotation = DQuat::from_array(node.rotation.unwrap_or_default().0.map(f64::from));
    DMat4::from_scale_rotation_translation(
        node.scale.map_or(DVec3::ONE, vector),
        rotation.normalize(),
        node.translation.map_or(DVec3::ZERO, vector),
    )
}

fn add_primitive(
    parts: &mut Parts,
    root: &Root,
    buffers: &mut Buffers<'_>,
    primitive: &Primitive,
    transform: DMat4,
) -> Result<(), MeshError> {
    let Some((mode, positions)) = surface(primitive)? else {
        return Ok(());
    };
    let find = |index: usize| item(&root.accessors, index, "accessor");
    let mut vertices = accessor::positions(find(positions.value())?, buffers)?;
    let corners = match primitive.indices {
        Some(indexes) => accessor::indexes(find(indexes.value())?, buffers)?,
        None => (0..vertices.len() as u32).collect(),
    };

    // A vertex that is not a number stays as written, for the error that names it.
    for vertex in vertices
        .iter_mut()
        .filter(|vertex| vertex.iter().all(|at| at.is_finite()))
    {
        *vertex = (transform * DVec3::from_array(*vertex).extend(1.0))
            .truncate()
            .to_array();
    }
    let mut triangles = triangles(mode, &corners);
    // A mirror turns faces inside out.
    if transform.determinant() < 0.0 {
        triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    parts.add(&vertices, &triangles)
}

fn triangles(mode: Mode, corners: &[u32]) -> Vec<[u32; 3]> {
    let runs = corners.windows(3);
    match mode {
        Mode::TriangleStrip => runs
            .enumerate()
            .map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]])
            .collect(),
        Mode::TriangleFan => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}
