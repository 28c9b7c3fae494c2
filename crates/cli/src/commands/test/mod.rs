//! `wave test`: carries out `expect` blocks.

mod failed;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use wavesmith::Level;
use wavesmith_compiler::internal::MappedExpectation;
use wavesmith_compiler::{CompileOutput, Diagnostic, FileId};
use wavesmith_sim::{Expectation, Scenario};

use crate::diagnostics::{Reporter, Style};
use crate::expectations::{self, Filter};
use crate::failure::{Failure, Outcome, Worst};
use crate::levels::{Reader, source_paths};
use crate::terminal::{self, BAD, FAINT, GOOD, counted, printable};

const CODE: &str = "check-failed";

/// Run the `expect` blocks of .wave files
#[derive(Args)]
#[command(after_help = "Examples:\n  wave test levels\n  wave test arena.wave --name siege")]
pub(crate) struct Arguments {
    /// Files, or folders to search for .wave files; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    filter: Filter,

    /// How to show mistakes and failed checks
    #[arg(long, value_enum, default_value = "human")]
    format: Style,

    #[command(flatten)]
    reader: Reader,
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
    broken_files: usize,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (mut worst, mut reporter, mut score) = (
            Worst::default(),
            Reporter::new(self.format),
            Score::default(),
        );
        let paths = source_paths(&self.paths, &mut worst);
        let batch = self.reader.batch(&paths);
        for path in &paths {
            let compiled = terminal::with_bar(|show| self.reader.compile(&batch, path, show));
            if let Some(compiled) = worst.note(compiled) {
                self.test_file(&compiled, &mut reporter, &mut score, &mut worst);
            }
        }
        let Score {
            passed,
            failed,
            broken_files,
        } = score;
        if passed + failed + broken_files == 0 {
            worst.outcome()?;
            self.filter.refuse_no_match()?;
            terminal::note("there are no `expect` blocks, so nothing was tested");
            return Ok(());
        }
        let style = if failed + broken_files > 0 { BAD } else { GOOD };
        let broken =
            (broken_files > 0).then(|| format!(", {} with errors", counted(broken_files, "file")));
        worst.note(self.say(&format!(
            "{style}{passed} passed, {failed} failed{}{style:#}",
            broken.unwrap_or_default()
        )));
        worst.outcome().and(if failed + broken_files > 0 {
            Err(Failure::Reported)
        } else {
            Ok(())
        })
    }

    fn test_file(
        &self,
        compiled: &CompileOutput,
        reporter: &mut Reporter,
        score: &mut Score,
        worst: &mut Worst,
    ) {
        let CompileOutput {
            sources,
            compilation,
            ..
        } = compiled;
        let Some(level) = &compilation.level else {
            score.broken_files += 1;
            worst.note(
                reporter
                    .show(&compilation.diagnostics, sources)
                    .map_err(Failure::from),
            );
            return;
        };
        for (expectation, mapped) in self.filter.chosen(compiled) {
            let (seeds, margins, failures) = verify(compiled, level, expectation, mapped);
            let (count, style, word) = match failures.is_empty() {
                true => (&mut score.passed, GOOD, "ok"),
                false => (&mut score.failed, BAD, "FAILED"),
            };
            *count += 1;
            worst.note(self.say(&format!(
                "{style}{word:6}{style:#}  {}: {} {FAINT}({}, {}){FAINT:#}",
                printable(sources.name(FileId::ROOT)),
                printable(&expectation.title),
                counted(expectation.checks.len(), "check"),
                counted(seeds as usize, "seed"),
            )));
            for line in margins {
                worst.note(self.say(&format!("        {FAINT}{}{FAINT:#}", printable(&line))));
            }
            worst.note(reporter.show(&failures, sources).map_err(Failure::from));
        }
    }

    fn say(&self, line: &str) -> Outcome {
        if self.format != Style::Json {
            let mut out = terminal::styled_output();
            writeln!(out, "{line}")?;
            out.flush()?;
        }
        Ok(())
    }
}

/// Plays an expectation. Gives the number of seeds, a line for each check that passes, and an error for each that fails.
fn verify(
    compiled: &CompileOutput,
    level: &Level,
    expectation: &Expectation,
    mapped: &MappedExpectation,
) -> (u32, Vec<String>, Vec<Diagnostic>) {
    let scenario = expectations::calls_of(expectation).and_then(|calls| {
        Scenario::of_expectation(level, expectation, calls).map_err(|error| error.to_string())
    });
    let scenario = match scenario {
        Ok(scenario) => scenario,
        Err(message) => {
            return (
                0,
                Vec::new(),
                vec![Diagnostic::error(CODE, mapped.block.head, message)],
            );
        }
    };
    let seeds = scenario.seeds_of(expectation);
    let results = terminal::with_progress(seeds.into(), |progress| {
        scenario.verify(expectation, progress)
    });
    let (mut margins, mut failures) = (Vec::new(), Vec::new());
    for (check, result) in mapped.checks.iter().zip(&results) {
        if result.passed {
            let source = expectations::on_one_line(compiled.sources.slice(check.whole));
            margins.push(format!("{source}: {}", result.describe_margin(level)));
        } else {
            let error = failed::diagnostic(check.whole, result, expectation, &scenario, compiled);
            let uses = compiled.compilation.internal.map.uses_around(check);
            failures.push(uses.fold(error, |error, it| error.with_label(it.at, "in this use")));
        }
    }
    (seeds, margins, failures)
}
