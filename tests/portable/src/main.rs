//! The player, from standard input to standard output.

fn main() -> std::io::Result<()> {
    let script = std::io::read_to_string(std::io::stdin())?;
    print!("{}", wavesmith_portable::run(&script));
    Ok(())
}
