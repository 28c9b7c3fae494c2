//! Volumes. The compiler only describes them: their points come from a bake.

use wavesmith::authoring::{Places, SpotsRef};

use super::Lowerer;
use crate::Mapped;

impl Lowerer<'_> {
    /// Takes a slot among the file's own spot sets. Until it is baked, it holds the origin.
    pub(super) fn reserve_volume(&mut self, name: &str, mapped: Mapped) -> SpotsRef {
        let origin = Places {
            points: vec![[0; 3]],
            regions: Vec::new(),
        };
        self.add_places(origin, name, mapped)
    }

    /// Resolves what each volume extends.
    pub(super) fn lower_volumes(&mut self) {
        let declared = self.declared.spots.clone();
        self.inheritance(&declared, super::Space::Spots);
    }
}
