//! Counts differences, prints the first few, and leaves their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use wavesmith_release_check::{Case, Input};

/// How many differences of one aspect are printed.
const SHOWN: u32 = 3;

/// The run stops at this many failures.
const MOST_FAILURES: u32 = 20;

/// Only `Results` is promised.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Results,
    Acceptance,
    Diagnostics,
    Wording,
    SaveBytes,
}

impl Aspect {
    fn name(self) -> &'static str {
        match self {
            Self::Results => "results",
            Self::Acceptance => "acceptance",
            Self::Diagnostics => "diagnostics",
            Self::Wording => "wording",
            Self::SaveBytes => "save-bytes",
        }
    }
}

pub struct Report {
    folder: PathBuf,
    exact: bool,
    case: String,
    differences: BTreeMap<Aspect, u32>,
}

impl Report {
    pub fn new(folder: &Path, exact: bool) -> io::Result<Self> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        Ok(Self {
            folder: folder.into(),
            exact,
            case: String::new(),
            differences: BTreeMap::new(),
        })
    }

    pub fn begin(&mut self, case: String) {
        self.case = case;
    }

    /// Returns whether the two are the same.
    pub fn compare(
        &mut self,
        aspect: Aspect,
        step: &str,
        case: &Case,
        old: &str,
        new: &str,
    ) -> io::Result<bool> {
        if old == new {
            return Ok(true);
        }
        let count = self.differences.entry(aspect).or_default();
        *count += 1;
        if *count <= SHOWN {
            let folder = self
                .folder
                .join(format!("{}-{}-{count}", self.case, aspect.name()));
            write_files(&folder, case, old, new)?;
            let severity = if self.fails(aspect) {
                "DIFFERENT"
            } else {
                "note: different"
            };
            println!(
                "{severity} {} in {} (seed {}; {step})",
                aspect.name(),
                self.case,
                case.seed
            );
            print_first_difference(old, new);
            println!(
                "  files:   {}\n  again:   tests/release/run.sh --only {}",
                folder.display(),
                self.case
            );
        }
        Ok(false)
    }

    pub fn has_seen_enough(&self) -> bool {
        self.failures() >= MOST_FAILURES
    }

    /// Returns whether the run passed.
    pub fn finish(self) -> bool {
        for (&aspect, count) in &self.differences {
            let note = if self.fails(aspect) {
                ""
            } else {
                " (not promised; fails only with --exact)"
            };
            println!("Differences in {}: {count}{note}", aspect.name());
        }
        if self.differences.is_empty() {
            println!("No difference from the release.");
        }
        self.failures() == 0
    }

    fn fails(&self, aspect: Aspect) -> bool {
        self.exact || aspect == Aspect::Results
    }

    fn failures(&self) -> u32 {
        let failing = self
            .differences
            .iter()
            .filter(|(aspect, _)| self.fails(**aspect));
        failing.map(|(_, count)| count).sum()
    }
}

fn print_first_difference(old: &str, new: &str) {
    let line = old
        .lines()
        .zip(new.lines())
        .take_while(|(old, new)| old == new)
        .count();
    let [old, new] = [old, new].map(|text| text.lines().nth(line).unwrap_or("(the end)"));
    let column = old
        .chars()
        .zip(new.chars())
        .take_while(|(old, new)| old == new)
        .count();
    println!("  line {}, column {}", line + 1, column + 1);
    for (side, text) in [("release:", old), ("tree:   ", new)] {
        let excerpt = text.chars().skip(column.saturating_sub(120)).take(240);
        println!(
            "  {side} {}",
            excerpt.filter(|it| !it.is_control()).collect::<String>()
        );
    }
}

fn write_files(folder: &Path, case: &Case, old: &str, new: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("release.txt"), old)?;
    fs::write(folder.join("tree.txt"), new)?;
    for (number, version) in case.versions.iter().enumerate() {
        let path = folder.join(format!("version-{number}"));
        match version {
            Input::Source { text, imports, .. } => {
                fs::write(path.with_extension("wave"), text)?;
                if !imports.is_empty() {
                    fs::write(
                        folder.join("imports.json"),
                        serde_json::to_string_pretty(imports).map_err(io::Error::other)?,
                    )?;
                }
            }
            Input::Schedule(schedule) => fs::write(
                path.with_extension("json"),
                serde_json::to_string_pretty(schedule).map_err(io::Error::other)?,
            )?,
            Input::Asset(bytes) => fs::write(path.with_extension("wavec"), bytes)?,
        }
    }
    Ok(())
}
