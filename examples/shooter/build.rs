//! Compiles the levels into the game, so that it starts even where their sources are not.

fn main() {
    wavesmith_build::compile_folder("levels");
}
