//! How large a mesh may be. A few bytes can ask for gigabytes, so each limit is checked before the
//! memory is taken.

use super::MeshError;

/// The most triangles that one mesh may have.
pub const MAX_TRIANGLES: usize = 5_000_000;

/// A number, and what a message calls it.
pub(super) struct Limit(u64, &'static str);

pub(super) const TRIANGLES: Limit = Limit(MAX_TRIANGLES as u64, "5,000,000 triangles");
pub(super) const VERTICES: Limit = Limit(3 * MAX_TRIANGLES as u64, "15,000,000 vertices");
pub(super) const OBJECTS: Limit = Limit(1_000_000, "1,000,000 objects");
pub(super) const NUMBERS: Limit = Limit(
    250_000_000,
    "250,000,000 numbers in its vertices, morph targets and skins",
);
pub(super) const CONCAVE_CORNERS: Limit = Limit(10_000, "10,000 corners in one concave face");
pub(super) const BUFFER_BYTES: Limit = Limit(256 << 20, "256 MiB in its buffers");

impl Limit {
    pub(super) fn check(&self, amount: u64) -> Result<(), MeshError> {
        match amount <= self.0 {
            true => Ok(()),
            false => Err(MeshError::TooLarge(self.1)),
        }
    }
}
