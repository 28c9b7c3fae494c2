//! `wave test`: carries out `expect` blocks.

mod failed;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use unicode_normalization::UnicodeNormalization;
use wavesmith_compiler::internal::MappedExpectation;
use wavesmith_compiler::{CompileOutput, Diagnostic, FileId};
use wavesmith_sim::{DEFAULT_SEEDS, Expectation, Scenario};

use crate::diagnostics::{Reporter, Style};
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

    /// Run only the expectation with this title, or else those whose titles contain it
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,

    /// Run only the expectation that starts on this line
    #[arg(long, value_name = "N")]
    line: Option<usize>,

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
            return self.found_nothing();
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
        let map = &compilation.internal.map;
        for (expectation, mapped) in self.chosen(compiled) {
            let seeds = expectation.seeds.unwrap_or(DEFAULT_SEEDS);
            let failures = match Scenario::of_expectation(level, expectation) {
                Ok(scenario) => {
                    let results = terminal::with_progress(seeds.into(), |progress| {
                        scenario.verify(expectation, progress)
                    });
                    let checks = mapped.checks.iter().zip(&results);
                    let failed = checks.filter(|(_, result)| !result.passed);
                    failed
                        .map(|(check, result)| {
                            let error = failed::diagnostic(
                                check.whole,
                                result,
                                expectation,
                                &scenario,
                                sources,
                            );
                            map.uses_around(check)
                                .fold(error, |error, it| error.with_label(it.at, "in this use"))
                        })
                        .collect()
                }
                Err(error) => vec![Diagnostic::error(
                    CODE,
                    mapped.block.head,
                    error.to_string(),
                )],
            };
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
            worst.note(reporter.show(&failures, sources).map_err(Failure::from));
        }
    }

    fn chosen<'a>(
        &self,
        compiled: &'a CompileOutput,
    ) -> Vec<(&'a Expectation, &'a MappedExpectation)> {
        let line_of =
            |it: &Expectation| compiled.sources.position(FileId::ROOT, it.span.start).line;
        let model = &compiled.compilation.internal;
        let all = model.expectations.iter().zip(model.map.expectations());
        let mut chosen: Vec<_> = all
            .filter(|(it, _)| self.line.is_none_or(|line| line == line_of(it)))
            .collect();
        if let Some(name) = &self.name {
            let name: String = name.nfc().collect();
            let title = |it: &Expectation| it.title.nfc().collect::<String>();
            let is_a_title = chosen.iter().any(|(it, _)| title(it) == name);
            chosen.retain(|(it, _)| match is_a_title {
                true => title(it) == name,
                false => title(it).contains(&name),
            });
        }
        chosen
    }

    fn found_nothing(&self) -> Outcome {
        match (&self.name, self.line) {
            (_, Some(line)) => Err(Failure::Use(format!(
                "no matching expectation starts on line {line}"
            ))),
            (Some(name), _) => Err(Failure::Use(format!(
                "no expectation has `{name}` in its title"
            ))),
            (None, None) => {
                terminal::note("there are no `expect` blocks, so nothing was tested");
                Ok(())
            }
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
