/// Why a mesh cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// The name has none of the known endings.
    #[error("only .glb, .gltf and .obj files can be read")]
    UnknownFormat,
    /// Git LFS left a note in place of the file.
    #[error("it is a Git LFS pointer, not the mesh itself")]
    LfsPointer,
    /// The file ends before its data does.
    #[error("it is cut short: {0}")]
    Truncated(String),
    /// The file breaks the rules of its format.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The file is sound, but stores its triangles in a way that cannot be read.
    #[error("it uses {0}, which is not supported")]
    Unsupported(String),
    /// A file that a glTF names could not be had.
    #[error("it keeps its data in `{path}`, which cannot be read: {reason}")]
    MissingBuffer {
        /// The file, relative to the glTF.
        path: String,
        /// What the caller said.
        reason: String,
    },
    /// A coordinate is NaN, infinite or beyond 10^15.
    #[error("it has a vertex at {0}, which is not a real position")]
    BadVertex(String),
    /// There is nothing to bake against.
    #[error("it has no triangles")]
    NoTriangles,
    /// It is past one of the limits, which this names.
    #[error("it has more than {0}")]
    TooLarge(&'static str),
}
