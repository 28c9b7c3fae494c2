//! Warnings about a level's meshes that need no file to be read.

use wavesmith::authoring::Item;

use super::Checker;
use crate::{Code, edits};

impl Checker<'_, '_> {
    /// The default of z suits 2D games, but glTF is y up, so the default is almost always wrong for it.
    pub(super) fn missing_up(&mut self) {
        let is_gltf = |path: &str| {
            let path = path.to_lowercase();
            path.ends_with(".gltf") || path.ends_with(".glb")
        };
        let mut meshes = self.lowered.volumes.iter().flat_map(|it| &it.geometry);
        let Some(mesh) = meshes.find(|path| is_gltf(&path.value)) else {
            return;
        };
        if self
            .sound(Item::Level)
            .is_none_or(|level| level.field("up").is_some())
        {
            return;
        }
        let add = |line| [edits::add_at_top(self.lowered.sources, line)];
        let message = "glTF files have y up, but this level does not say `up`, so it has z up";
        self.found.push(
            Code::MissingUp
                .warning(mesh.location, message)
                .with_help("write `up: y` at the top of the level, or `up: z` if the mesh was exported with z up")
                .with_fix_of_edits("add `up: y`", add("up: y"))
                .with_fix_of_edits("add `up: z`", add("up: z")),
        );
    }
}
