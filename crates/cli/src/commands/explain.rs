//! `wave explain`: the page on a diagnostic's code.

use std::io::{self, Write};

use clap::Args;
use wavesmith_compiler::internal::{Explanation, explain, explanations};

use crate::failure::{Failure, Outcome};
use crate::terminal::{self, BAD, BOLD, GOOD};

/// Explain an error or warning, with a wrong and a right example
#[derive(Args)]
pub(crate) struct Arguments {
    /// The word in brackets after `error` or `warning`; without one, list them all
    code: Option<String>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let mut out = terminal::styled_output();
        match &self.code {
            Some(code) => page(&mut out, find(code)?)?,
            None => list(&mut out)?,
        }
        Ok(out.flush()?)
    }
}

/// Takes the code alone, or pasted with what surrounds it: `error[unknown-name]:`.
fn find(written: &str) -> Outcome<Explanation> {
    let code = written
        .rsplit('[')
        .next()
        .unwrap_or(written)
        .trim_end_matches([']', ':'])
        .trim();
    explain(code).ok_or_else(|| {
        let likeness = |page: &Explanation| {
            strsim::normalized_damerau_levenshtein(page.code, &code.to_lowercase())
        };
        let nearest = explanations()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .filter(|page| likeness(page) > 0.6);
        let advice = nearest.map_or("`wave explain` lists them all".to_owned(), |page| {
            format!("did you mean `{}`?", page.code)
        });
        Failure::Use(format!("there is no code `{code}`; {advice}"))
    })
}

fn list(out: &mut impl Write) -> io::Result<()> {
    let width = explanations()
        .map(|page| page.code.len())
        .max()
        .unwrap_or(0);
    explanations()
        .try_for_each(|page| writeln!(out, "{BOLD}{:width$}{BOLD:#}  {}", page.code, page.title))
}

fn page(out: &mut impl Write, page: Explanation) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}: {}\n", page.code, page.title)?;
    let mut in_example = false;
    for line in page.body.lines() {
        match line.strip_prefix("```") {
            Some("wave") => writeln!(out, "{GOOD}Right:{GOOD:#}")?,
            Some("wave wrong") => writeln!(out, "{BAD}Wrong:{BAD:#}")?,
            Some("wave import") => writeln!(out, "{BOLD}Given:{BOLD:#}")?,
            Some(_) => {}
            None if in_example && !line.is_empty() => writeln!(out, "    {line}")?,
            None => writeln!(out, "{line}")?,
        }
        in_example ^= line.starts_with("```");
    }
    Ok(())
}
