//! `wave sim FOLDER`: a row for each level of a campaign.

use std::collections::BTreeSet;
use std::path::Path;

use wavesmith_build::internal::Batch;
use wavesmith_sim::{Campaign, Report, Wording, default_player, has_something_to_play};

use super::{Arguments, Format};
use crate::diagnostics::{Reporter, Style};
use crate::failure::{Failure, Outcome, Worst};
use crate::levels::{Loaded, source_paths};
use crate::terminal;

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { setup, page, .. } = arguments;
    setup.game.refuse_calls_from_stdin()?;
    let mut worst = Worst::default();
    let paths = source_paths(std::slice::from_ref(&setup.file), &mut worst);
    let mut runner = LevelRunner {
        arguments,
        batch: setup.reader.batch(&paths),
        reporter: Reporter::new(Style::Human),
        used_signals: BTreeSet::new(),
    };
    let mut levels = Vec::new();
    terminal::with_bar(|show| {
        for (done, path) in paths.iter().enumerate() {
            show(done as u64, paths.len() as u64);
            let name = path
                .strip_prefix(&setup.file)
                .unwrap_or(path)
                .to_string_lossy()
                .replace('\\', "/");
            levels.extend(
                worst
                    .note(runner.play(path))
                    .flatten()
                    .map(|report| (name, report)),
            );
        }
    });
    if levels.is_empty() {
        worst.outcome()?;
        return Err(Failure::Use(format!(
            "no .wave file in `{}` spawns anything",
            setup.file.display()
        )));
    }
    if let Some(setting) = setup
        .game
        .signals
        .iter()
        .find(|it| !runner.used_signals.contains(*it))
    {
        return Err(crate::setup::invalid(
            "--signal",
            setting,
            "no level has that signal",
        ));
    }
    let campaign = Campaign::new(setup.file.display().to_string(), levels);
    page.write(|| campaign.to_html())?;
    let printed = match arguments.format {
        _ if page.is_printed() => Ok(()),
        Format::Human => terminal::styled(&campaign.to_text()),
        Format::Json => terminal::output(campaign.to_json().as_bytes()),
        Format::Csv => terminal::output(campaign.to_csv().as_bytes()),
    };
    worst.outcome().and(printed.map_err(Failure::from))
}

/// Compiles and plays one file after another.
struct LevelRunner<'a> {
    arguments: &'a Arguments,
    batch: Batch,
    reporter: Reporter,
    /// The `--signal` options that suited some level. The other levels do without them.
    used_signals: BTreeSet<String>,
}

impl LevelRunner<'_> {
    /// `None` for a file that is only there to be imported.
    fn play(&mut self, path: &Path) -> Outcome<Option<Report>> {
        let Arguments { setup, effort, .. } = self.arguments;
        let compiled = setup.reader.compile(&self.batch, path, &|_, _| ())?;
        self.reporter
            .show(&compiled.compilation.diagnostics, &compiled.sources)?;
        let level = compiled
            .compilation
            .level
            .clone()
            .ok_or(Failure::Reported)?;
        if !has_something_to_play(level.blueprint()) {
            return Ok(None);
        }
        let mut game = setup.game.clone();
        game.signals.retain(|it| {
            it.split_once('=')
                .is_none_or(|(name, _)| Wording(&level).signal_unit(name.trim()).is_some())
        });
        self.used_signals.extend(game.signals.iter().cloned());
        let loaded = Loaded {
            name: path.display().to_string(),
            level,
            source: Some(compiled),
        };
        let scenario = game
            .scenario(&loaded, default_player())
            .map_err(|it| it.about(&loaded.name))?;
        let seeds = effort.seeds(&scenario);
        Ok(Some(effort.limit(scenario)?.simulate_up_to(seeds, &|| ())))
    }
}
