//! The release's side: makes the cases, answers them itself, and compares with the working tree's probe.

mod cases;
mod corpus;
mod edits;
mod report;
mod tree;
mod tuning;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use wavesmith_release_check::{Case, Request, answer};

use crate::cases::Cases;
use crate::report::{Aspect, Report};
use crate::tree::Tree;

const USAGE: &str = "usage: tests/release/run.sh [--exact] [--only CASE] [COUNT]";

struct Options {
    exact: bool,
    /// A family of cases, or one case.
    only: Option<String>,
    count: u64,
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<bool, Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [release, probe, differences, options @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let options = parse(options)?;
    let cases = Cases::new(corpus::read(Path::new(release))?);
    let mut tree = Tree::start(Path::new(probe))?;
    let mut report = Report::new(Path::new(differences), options.exact)?;

    for (family, seeds) in cases.select(options.only.as_deref(), options.count)? {
        let (mut total, mut accepted) = (0, 0);
        for seed in seeds {
            let case = cases.make(family, seed);
            report.begin(format!("{}-{seed}", family.name()));
            accepted += u64::from(compare(&case, &mut tree, &mut report)?);
            total += 1;
            if report.has_seen_enough() {
                println!("Stopped early.");
                return Ok(report.finish());
            }
        }
        println!(
            "{}: {total} compared, of which the release accepts {accepted}",
            family.name()
        );
    }
    Ok(report.finish())
}

fn parse(arguments: &[String]) -> Result<Options, String> {
    let mut options = Options {
        exact: false,
        only: None,
        count: 2000,
    };
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        match (argument.as_str(), argument.parse()) {
            ("--exact", _) => options.exact = true,
            ("--only", _) => options.only = Some(arguments.next().ok_or(USAGE)?.clone()),
            (_, Ok(count @ 1..)) => options.count = count,
            _ => {
                return Err(format!(
                    "`{argument}` is neither an option nor a count above 0\n{USAGE}"
                ));
            }
        }
    }
    Ok(options)
}

/// Returns whether the release accepts the level.
fn compare(case: &Case, tree: &mut Tree, report: &mut Report) -> Result<bool, Box<dyn Error>> {
    let play = Request::Play(case.clone());
    let (old, new) = (answer(&play), tree.answer(&play)?);
    if new.accepted && !old.accepted {
        report.compare(Aspect::Acceptance, "play", case, "refused", "accepted")?;
        return Ok(false);
    }
    let agree = report.compare(Aspect::Results, "play", case, &old.results, &new.results)?;
    report.compare(
        Aspect::Diagnostics,
        "compile",
        case,
        &old.diagnostics,
        &new.diagnostics,
    )?;
    if !agree {
        return Ok(old.accepted);
    }
    report.compare(Aspect::Wording, "play", case, &old.wording, &new.wording)?;
    report.compare(
        Aspect::SaveBytes,
        "play",
        case,
        &old.save_bytes,
        &new.save_bytes,
    )?;

    let files_differ = old.stored != new.stored;
    let (old_files, new_files) = (Request::Resume(old.stored), Request::Resume(new.stored));
    let (expected, resumed) = (answer(&old_files), tree.answer(&old_files)?);
    let step = "the tree opens the release's files";
    if report.compare(
        Aspect::Results,
        step,
        case,
        &expected.results,
        &resumed.results,
    )? {
        report.compare(
            Aspect::SaveBytes,
            step,
            case,
            &expected.save_bytes,
            &resumed.save_bytes,
        )?;
    }
    // Where both sides wrote the same bytes, each has just opened the other's files.
    if files_differ {
        let step = "the release opens the tree's files";
        report.compare(
            Aspect::Results,
            step,
            case,
            &expected.results,
            &answer(&new_files).results,
        )?;
        let step = "the tree opens its own files";
        report.compare(
            Aspect::Results,
            step,
            case,
            &expected.results,
            &tree.answer(&new_files)?.results,
        )?;
    }
    Ok(old.accepted)
}
