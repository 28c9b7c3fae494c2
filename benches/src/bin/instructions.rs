//! Runs each workload of one case once, under callgrind. It prints a line for each count that
//! callgrind writes, saying whose it is.

use wavesmith_benches::{CASES, take_stretches};

fn main() -> Result<(), &'static str> {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let case = CASES.iter().find(|(name, _)| *name == wanted);
    let (name, prepare) = case.ok_or("the argument must name a case of this build")?;
    for mut workload in prepare().workloads.into_iter().filter(|it| it.is_counted) {
        workload.sample();
        for _ in 0..take_stretches() {
            println!("{name}: {}", workload.name);
        }
    }
    Ok(())
}
