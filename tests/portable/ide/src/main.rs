//! The answers, from standard input to standard output.

fn main() -> std::io::Result<()> {
    let files = std::io::read_to_string(std::io::stdin())?;
    print!("{}", wavesmith_portable_ide::run(&files));
    Ok(())
}
