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
pub(super) const VALUES: Limit = Limit(20_000_000, "20,000,000 values in its JSON");
pub(super) const BUFFER_BYTES: Limit = Limit(256 << 20, "256 MiB in its buffers");

impl Limit {
    pub(super) fn check(&self, amount: u64) -> Result<(), MeshError> {
        match amount <= self.0 {
            true => Ok(()),
            false => Err(MeshError::TooLarge(self.1)),
        }
    }
}
