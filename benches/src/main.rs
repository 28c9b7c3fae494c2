//! Prints the table of ratios, as Markdown. Arguments pick cases by name.

use std::process::ExitCode;

use wavesmith_benches::{CASES, Row};

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = CASES.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "error: no case is called {unknown:?}; try {}",
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    if cfg!(debug_assertions) {
        eprintln!("error: figures from a debug build mean nothing; add --release");
        return ExitCode::from(2);
    }

    println!("{}", Row::HEADER);
    for (name, case) in CASES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            case().measure().iter().for_each(|row| println!("{row}"));
        }
    }
    ExitCode::SUCCESS
}
