//! What each fuzz target does with its bytes. Each panics if the product does, or breaks a promise.

mod calls;
mod play;
mod server;
mod stored;
mod text;

pub use calls::replay;
pub use server::serve;
pub use stored::{load, patch, restore};
pub use text::{compile, format};

#[cfg(test)]
mod tests {
    use wavesmith_compiler::Sources;

    /// Each target asserts as it goes, so this fails if one stops fitting the product.
    #[test]
    fn every_target_takes_sound_and_damaged_input() {
        let text = include_str!("../../../examples/side-scroller.wave");
        let compilation = wavesmith_compiler::compile(&Sources::new("example.wave", text));
        let level = compilation.level.unwrap();
        let recording = include_bytes!("../../frozen/live/game.calls").to_vec();
        let inputs = [
            text.into(),
            level.to_bytes(),
            level.to_json().into_bytes(),
            recording,
        ];
        for target in [
            super::compile,
            super::format,
            super::load,
            super::patch,
            super::replay,
            super::restore,
            super::serve,
        ] {
            for input in &inputs {
                for length in [1, 3, 9, input.len() / 2, input.len()] {
                    target(&input[..length]);
                }
            }
        }
    }
}
