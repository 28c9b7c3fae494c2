//! The working tree's side: answers each request on standard input with a line on standard output.

use std::error::Error;
use std::io::{Write, stdin, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        let answer = wavesmith_release_check::answer(&serde_json::from_str(&line?)?);
        writeln!(stdout(), "{}", serde_json::to_string(&answer)?)?;
    }
    Ok(())
}
