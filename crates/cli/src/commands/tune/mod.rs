//! `wave tune`: finds values of constants with which the expectations hold.

mod constants;
mod print;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use wavesmith_build::internal::Batch;
use wavesmith_compiler::{CompileOutput, Compiler};
use wavesmith_sim::tune::{Case, Tuning, Variable, tune};
use wavesmith_sim::{Calls, Scenario};

use crate::diagnostics::{Reporter, Style};
use crate::expectations::{self, Filter};
use crate::failure::{Failure, Outcome};
use crate::levels::{Reader, name_and_value, refuse_asset};
use crate::{input, setup, terminal};
use constants::Constant;
use print::Findings;

/// The work of a search grows with the square of this.
const MAX_VARIABLES: usize = 8;

/// Find values of constants that make the `expect` blocks pass
#[derive(Args)]
#[command(after_help = "\
Examples:
  wave tune arena.wave --vary pace=1/s..5/s
  wave tune arena.wave --vary pace=1/s..5/s --vary rest=2s..20s --write")]
pub(crate) struct Arguments {
    /// A .wave file; `-` is standard input
    file: PathBuf,

    /// A top-level constant and the range to search, such as pace=1/s..5/s; may be repeated
    #[arg(long, required = true, value_name = "NAME=LOW..HIGH", value_parser = name_and_range)]
    vary: Vec<(String, String)>,

    /// Write the values that were found into the source file
    #[arg(long)]
    write: bool,

    #[command(flatten)]
    filter: Filter,

    /// How to print the result
    #[arg(long, value_enum, default_value = "human", display_order = 30)]
    format: Format,

    #[command(flatten)]
    reader: Reader,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Sentences
    Human,
    /// One JSON object
    Json,
}

/// Compiles one text with ever new values.
struct Recompiler {
    compiler: Compiler,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Recompiler {
    fn compile<'a>(
        &mut self,
        values: impl IntoIterator<Item = (&'a str, &'a String)>,
    ) -> CompileOutput {
        for (name, value) in values {
            self.compiler.set_constant(name, value);
        }
        Batch::compile_again(&mut self.compiler, &self.path, &self.bytes)
    }

    fn reset(&mut self, batch: &Batch) {
        self.compiler = batch.compiler();
    }
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        self.check_options()?;
        let (path, batch) = (self.reader.name(&self.file), self.reader.batch(&[]));
        refuse_asset(&path)?;
        let mut recompiler = Recompiler {
            compiler: batch.compiler(),
            path,
            bytes: input::bytes(&self.file)?,
        };
        let original = recompiler.compile([]);
        Reporter::new(Style::Human).show(&original.compilation.diagnostics, &original.sources)?;
        let level = original
            .compilation
            .level
            .as_ref()
            .ok_or(Failure::Reported)?;
        let chosen = self.filter.chosen(&original);
        if chosen.is_empty() {
            self.filter.refuse_no_match()?;
            return Err(Failure::Use("there are no `expect` blocks to tune for; add one such as `expect \"readable\" { check peak_alive <= 25 }`".to_owned()));
        }
        let calls = chosen
            .iter()
            .map(|(it, _)| expectations::calls_of(it).map_err(Failure::Input))
            .collect::<Outcome<Vec<_>>>()?;
        for ((expectation, _), calls) in chosen.iter().zip(&calls) {
            Scenario::of_expectation(level, expectation, calls.clone())
                .map_err(|error| Failure::Input(error.to_string()))?;
        }

        let (mut constants, mut variables) = (Vec::new(), Vec::new());
        for (name, range) in &self.vary {
            let constant = Constant::find(&original.sources, name);
            let present = constant.as_ref().map_or("", |it| it.text);
            let mut variable = Variable::new(name, range, present, level.tick_rate())
                .map_err(|cause| setup::invalid("--vary", &format!("{name}={range}"), &cause))?;
            probe(&mut variable, &mut recompiler)?;
            recompiler.reset(&batch);
            let constant = constant
                .ok_or_else(|| Failure::Use(format!("`{name}` is not a top-level constant")))?;
            if self.write {
                constant.check_writable(&self.file, level.tick_rate())?;
            }
            constants.push(constant);
            variables.push(variable);
        }

        let mut build = |values: &[String]| {
            self.cases(
                &recompiler.compile(variables.iter().map(Variable::name).zip(values)),
                &calls,
            )
        };
        let tuning = terminal::with_bar(|show| tune(&variables, &mut build, show));
        if let (Tuning::Found(answer), true) = (&tuning, self.write) {
            let values = answer.values.iter().map(|it| it.value.as_str());
            constants::write(&self.file, &Vec::from_iter(constants.iter().zip(values)))?;
        }
        let findings = Findings {
            tuning: &tuning,
            variables: &variables,
            constants: &constants,
            compiled: &original,
            chosen: &chosen,
            is_written: self.write,
        };
        let printed = match self.format {
            Format::Human => terminal::styled(&findings.to_text()),
            Format::Json => terminal::output(findings.to_json().as_bytes()),
        };
        // A reader that has gone away must not turn the verdict into a success.
        match tuning {
            Tuning::Found(_) => Ok(printed?),
            Tuning::Unconfirmed(..) | Tuning::Conflict(_) => Err(Failure::Reported),
        }
    }

    fn check_options(&self) -> Outcome {
        let overrides = self.reader.constants.iter().chain(&self.vary);
        let is_repeated = |name: &&String| {
            overrides
                .clone()
                .filter(|it| it.0.trim() == name.trim())
                .count()
                > 1
        };
        let problem = match self.vary.iter().map(|it| &it.0).find(is_repeated) {
            Some(name) => format!("`{name}` is given more than once, by --vary or --set"),
            None if self.vary.len() > MAX_VARIABLES => {
                format!("at most {MAX_VARIABLES} constants can be varied at once")
            }
            None if self.write && input::is_stdin(&self.file) => {
                "--write needs a file, and cannot change standard input".to_owned()
            }
            None => return Ok(()),
        };
        Err(Failure::Use(problem))
    }

    fn cases(&self, compiled: &CompileOutput, calls: &[Calls]) -> Option<Vec<Case>> {
        let level = compiled.compilation.level.as_ref()?;
        let chosen = self.filter.chosen(compiled).into_iter().zip(calls);
        let cases = chosen.map(|((expectation, _), calls)| {
            let scenario = Scenario::of_expectation(level, expectation, calls.clone()).ok()?;
            Some(Case {
                scenario,
                expectation: expectation.clone(),
            })
        });
        cases.collect()
    }
}

/// Compiles a few values, to find a wrong name or unit, and whether the level takes only whole numbers.
fn probe(variable: &mut Variable, recompiler: &mut Recompiler) -> Outcome {
    let name = variable.name().to_owned();
    let mut compile = |value: &String| recompiler.compile([(name.as_str(), value)]);
    let [low, high] = variable.ends().each_ref().map(&mut compile);
    let mut has_level = low.compilation.level.is_some() || high.compilation.level.is_some();
    if let Some(probes) = variable.whole_number_probes() {
        let [whole, next, between] = probes.each_ref().map(|value| {
            let compilation = compile(value).compilation;
            Some((compilation.level?, compilation.internal.expectations))
        });
        has_level |= whole.is_some();
        if whole.is_some()
            && (between.is_none() || (whole != next && (between == whole || between == next)))
        {
            variable.keep_whole();
        }
    }
    if !has_level {
        let errors = Vec::from_iter(
            low.compilation
                .diagnostics
                .into_iter()
                .filter(|it| it.is_error()),
        );
        Reporter::new(Style::Human).show(&errors, &low.sources)?;
        return Err(Failure::Use(format!(
            "the level has errors at both ends of the range of `{name}`"
        )));
    }
    Ok(())
}

fn name_and_range(text: &str) -> Result<(String, String), &'static str> {
    let (name, range) = name_and_value(text).map_err(|_| "write it like `pace=1/s..5/s`")?;
    Ok((name.trim().to_owned(), range))
}
