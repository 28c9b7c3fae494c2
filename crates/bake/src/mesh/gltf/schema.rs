//! The fields of a glTF's items that bear on its triangles. All others are skipped.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Number;

use super::document::List;

/// An index, a count or a size. The specification lets it be written as `2.0` or `2e0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Integer(pub(super) u64);

impl Integer {
    pub(super) fn index(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

impl TryFrom<Number> for Integer {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        let float = number.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0);
        let whole = number.as_u64().or(float.map(|it| it as u64));
        whole
            .map(Self)
            .ok_or_else(|| format!("{number} is not a whole number from 0 up"))
    }
}

#[derive(Deserialize)]
pub(super) struct Scene {
    pub(super) nodes: Option<Vec<Integer>>,
}

#[derive(Deserialize)]
pub(super) struct Node {
    pub(super) children: Option<Vec<Integer>>,
    pub(super) matrix: Option<[f32; 16]>,
    pub(super) translation: Option<[f32; 3]>,
    pub(super) rotation: Option<[f32; 4]>,
    pub(super) scale: Option<[f32; 3]>,
    pub(super) mesh: Option<Integer>,
    pub(super) skin: Option<Integer>,
    pub(super) weights: Option<Vec<f32>>,
    pub(super) extensions: Option<NodeExtensions>,
}

#[derive(Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct MeshItem<'a> {
    #[serde(borrow)]
    pub(super) primitives: List<'a, Primitive>,
    pub(super) weights: Option<Vec<f32>>,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    /// The accessor of each attribute, by a name such as `POSITION` or `JOINTS_0`.
    pub(super) attributes: BTreeMap<String, Integer>,
    pub(super) indices: Option<Integer>,
    pub(super) mode: Option<Integer>,
    pub(super) targets: Option<Vec<MorphTarget>>,
}

#[derive(Deserialize)]
pub(super) struct MorphTarget {
    #[serde(rename = "POSITION")]
    pub(super) displacements: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub(super) joints: Vec<Integer>,
    pub(super) inverse_bind_matrices: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub(super) buffer_view: Option<Integer>,
    pub(super) byte_offset: Option<Integer>,
    pub(super) component_type: Integer,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) count: Integer,
    #[serde(rename = "type")]
    pub(super) shape: String,
    pub(super) sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub(super) count: Integer,
    pub(super) indices: SparseData,
    pub(super) values: SparseData,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseData {
    pub(super) buffer_view: Integer,
    #[serde(default)]
    pub(super) byte_offset: Integer,
    /// Only the indices have one.
    #[serde(default)]
    pub(super) component_type: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub(super) buffer: Integer,
    pub(super) byte_offset: Option<Integer>,
    pub(super) byte_length: Integer,
    pub(super) byte_stride: Option<Integer>,
}

#[derive(Deserialize)]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
}
