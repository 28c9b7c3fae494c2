//! Code that needs a game around it, so that it is compiled but not run.

#![expect(dead_code)]

use wavesmith::{Director, SpawnOrder};
use wavesmith_build::LiveLevel;

mod embedding_build_script {
    include!(concat!(env!("OUT_DIR"), "/embedding_build.rs"));
}

mod pipeline_build_script {
    include!(concat!(env!("OUT_DIR"), "/pipeline_build.rs"));
}

fn constants(
    seed: u64,
    order: &SpawnOrder,
    spawn_grunt: fn(&SpawnOrder),
    spawn_other: fn(&SpawnOrder),
) {
    include!(concat!(env!("OUT_DIR"), "/constants.rs"));
}

fn difficulties() {
    include!(concat!(env!("OUT_DIR"), "/options.rs"));
}

fn live_reload(director: &mut Director, show_on_screen: fn(&str)) {
    include!(concat!(env!("OUT_DIR"), "/live.rs"));
}

fn in_memory(director: &mut Director, level_text: &str, bestiary_text: &str, mesh_bytes: &[u8]) {
    include!(concat!(env!("OUT_DIR"), "/memory.rs"));
}

trait Physics: Sync {
    fn is_water(&self, point: [i32; 3]) -> bool;
}

fn own_test(physics: &dyn Physics) -> Result<(), Box<dyn std::error::Error>> {
    include!(concat!(env!("OUT_DIR"), "/keeping.rs"));
    Ok(())
}
