//! Compiles standard input to an asset on standard output, for benchmarks built without the compiler.

use std::error::Error;
use std::io::{Write, read_to_string, stdin, stdout};

use wavesmith_compiler::{Sources, compile};

fn main() -> Result<(), Box<dyn Error>> {
    let sources = Sources::new("level.wave", read_to_string(stdin())?);
    let level = compile(&sources)
        .level
        .ok_or("the level does not compile")?;
    Ok(stdout().write_all(&level.to_bytes())?)
}
