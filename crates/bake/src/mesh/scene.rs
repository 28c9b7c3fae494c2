//! A glTF's scene, flattened: every mesh where its node puts it.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Node, Root};
use parry3d_f64::glamx::{DMat4, DQuat, DVec3};

use super::buffers::{Buffers, item};
use super::{Mesh, MeshError, Parts, ReadFile, accessor};

/// Extensions without which the triangles cannot be had, when a file requires them.
const COMPRESSIONS: [&str; 3] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

/// Ignoring this one would quietly leave out all the copies of a mesh but one.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(super) fn read(bytes: &[u8], read_file: &mut ReadFile<'_>) -> Result<Mesh, MeshError> {
    let (root, blob) = parse(bytes)?;
    let required = |name: &&str| root.extensions_required.iter().any(|used| used == name);
    if let Some(name) = COMPRESSIONS.into_iter().find(required) {
        return Err(MeshError::Unsupported(format!("compression ({name})")));
    }
    if root.extensions_used.iter().any(|used| used == INSTANCING) {
        return Err(MeshError::Unsupported(format!("instancing ({INSTANCING})")));
    }

    let mut buffers = Buffers::new(&root, blob, read_file);
    let mut parts = Parts::default();
    for (mesh, transform) in placed_meshes(&root)? {
        for primitive in &item(&root.meshes, mesh, "mesh")?.primitives {
            add_primitive(&mut parts, &root, &mut buffers, primitive, transform)?;
        }
    }
    parts.finish()
}

fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), MeshError> {
    if bytes.starts_with(b"glTF") {
        check_glb_header(bytes)?;
    } else if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(MeshError::Damaged(
            "it does not start as a glTF file does".into(),
        ));
    }
    // Validation would refuse a file over its materials, which do not matter here.
    match gltf::Gltf::from_slice_without_validation(bytes) {
        Ok(file) => Ok((file.document.into_json(), file.blob)),
        Err(gltf::Error::Deserialize(error)) if error.is_eof() => {
            Err(MeshError::Truncated("its JSON never ends".into()))
        }
        Err(error) => Err(MeshError::Damaged(error.to_string())),
    }
}

fn check_glb_header(bytes: &[u8]) -> Result<(), MeshError> {
    let [_, version, length, ..] = bytes.as_chunks().0 else {
        return Err(MeshError::Truncated("it ends within its header".into()));
    };
    let (version, length) = (
        u32::from_le_bytes(*version),
        u32::from_le_bytes(*length) as usize,
    );
    match bytes.len() {
        _ if version != 2 => Err(MeshError::Unsupported(format!("glTF version {version}"))),
        _ if length < 12 => Err(MeshError::Damaged("its header gives a wrong length".into())),
        has if has < length => Err(MeshError::Truncated(format!(
            "it has {has} of its {length} bytes"
        ))),
        _ => Ok(()),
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
    let Valid(mode) = primitive.mode else {
        return Err(MeshError::Damaged(
            "a mesh has an unknown drawing mode".into(),
        ));
    };
    let (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan, Some(positions)) =
        (mode, primitive.attributes.get(&Valid(Semantic::Positions)))
    else {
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
