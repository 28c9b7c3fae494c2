//! The options that `run`, `sim` and `why` share: the level, and the game around it.

use std::path::PathBuf;

use clap::Args;
use wavesmith::authoring::Unit;
use wavesmith::{Level, Ratio};
use wavesmith_compiler::internal::{parse_constant, parse_duration, parse_player};
use wavesmith_sim::{Calls, CallsError, Player, Replay, Scenario, Wording};

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::levels::{Loaded, Reader};

#[derive(Args)]
pub(crate) struct Setup {
    /// A .wave, .wavec or .json level; `-` is standard input
    pub(crate) file: PathBuf,

    /// Who plays: instant, idle, "lifetime 4s", "kills 2/s" or "damage 50/s"
    #[arg(long, value_name = "PLAYER", display_order = 20)]
    player: Option<String>,

    /// Kill each member this long after it spawns; short for --player "lifetime TIME"
    #[arg(
        long,
        value_name = "TIME",
        conflicts_with = "player",
        allow_hyphen_values = true,
        display_order = 21
    )]
    lifetime: Option<String>,

    /// Set a signal before the first tick; may be repeated
    #[arg(long = "signal", value_name = "NAME=VALUE", display_order = 22)]
    signals: Vec<String>,

    /// Replay a game's recording, or other calls, one JSON object a line
    #[arg(long, value_name = "FILE", display_order = 23)]
    calls: Option<PathBuf>,

    #[command(flatten)]
    reader: Reader,
}

#[derive(Args)]
pub(crate) struct Length {
    /// How long to play, such as 90s or 2min30s [default: until the level finishes, or an hour]
    #[arg(
        long = "for",
        value_name = "TIME",
        allow_hyphen_values = true,
        display_order = 10
    )]
    time: Option<String>,

    /// The same, in ticks
    #[arg(long, value_name = "N", conflicts_with = "time", display_order = 11)]
    ticks: Option<u64>,
}

impl Setup {
    /// `unnamed` plays if the options name no player, and no calls report deaths.
    pub(crate) fn load(&self, unnamed: Player) -> Outcome<(Loaded, Scenario)> {
        if input::is_stdin(&self.file) && self.calls.as_deref().is_some_and(input::is_stdin) {
            return Err(Failure::Use(
                "the level and the calls cannot both come from standard input".to_owned(),
            ));
        }
        let loaded = self.reader.load(&self.file)?;
        let level = &loaded.level;
        let calls = self.calls()?;
        let player = match (&self.player, &self.lifetime) {
            (Some(player), _) => parse_player(player, level.tick_rate())
                .map_err(|cause| invalid("--player", player, &cause))?,
            (_, Some(time)) => Player::Lifetime(duration("--lifetime", time, level)?),
            _ if calls.report_deaths() => Player::Idle,
            _ => unnamed,
        };
        let mut scenario = Scenario::new(level)
            .with_player(player)?
            .with_calls(calls)
            .map_err(|error| self.in_calls(&error))?;
        if scenario.calls().recording().is_some()
            && (player != Player::Idle || !self.signals.is_empty())
        {
            let cause = "a recording already says who died and how signals were set; leave out --player, --lifetime and --signal";
            return Err(Failure::Use(cause.to_owned()));
        }
        for setting in &self.signals {
            let (name, value) = parse_signal(setting, level)
                .map_err(|cause| invalid("--signal", setting, &cause))?;
            scenario = scenario.with_signal(name, value)?;
        }
        Ok((loaded, scenario))
    }

    /// Whether the options say anything about who plays.
    pub(crate) fn names_a_player(&self) -> bool {
        self.player.is_some() || self.lifetime.is_some()
    }

    pub(crate) fn replay(&self, loaded: &Loaded, scenario: &Scenario) -> Replay {
        let mut replay = Replay::new(&loaded.name, scenario);
        if let Some(source) = &loaded.source {
            replay = replay.with_constants(&source.sources);
        }
        self.calls.iter().fold(replay, |it, path| {
            it.with("--calls", &path.to_string_lossy())
        })
    }

    fn calls(&self) -> Outcome<Calls> {
        let Some(path) = &self.calls else {
            return Ok(Calls::default());
        };
        let text = input::decode_json(path, &input::bytes(path)?)?;
        Calls::parse(&text).map_err(|error| self.in_calls(&error))
    }

    fn in_calls(&self, error: &CallsError) -> Failure {
        input::located(
            self.calls.as_ref().unwrap_or(&self.file),
            error.line,
            error.column,
            &error.cause,
        )
    }
}

impl Length {
    pub(crate) fn ticks(&self, level: &Level) -> Outcome<Option<u64>> {
        Ok(self
            .time
            .as_ref()
            .map(|time| duration("--for", time, level))
            .transpose()?
            .or(self.ticks))
    }
}

/// The seed to play. A recording has its own.
pub(crate) fn seed(asked: Option<u64>, scenario: &Scenario) -> Outcome<u64> {
    let played = scenario.seed_played(asked.unwrap_or(0));
    match asked.filter(|&asked| asked != played) {
        Some(asked) => Err(invalid(
            "--seed",
            &asked.to_string(),
            &format!("the recording was made with seed {played}"),
        )),
        None => Ok(played),
    }
}

/// Takes the language's `1min32.5s`, and the `1:32.50` that `wave run` prints.
pub(crate) fn duration(option: &str, text: &str, level: &Level) -> Outcome<u64> {
    let is_number =
        |part: &str| !part.is_empty() && part.chars().all(|it| it.is_ascii_digit() || it == '.');
    let spelt = match text.split_once(':') {
        Some((minutes, seconds)) if is_number(minutes) && is_number(seconds) => {
            format!("{minutes}min + {seconds}s")
        }
        _ => text.to_owned(),
    };
    parse_duration(&spelt, level.tick_rate()).map_err(|cause| invalid(option, text, &cause))
}

fn parse_signal<'a>(setting: &'a str, level: &Level) -> Result<(&'a str, Ratio), String> {
    let (name, text) = setting.split_once('=').ok_or("write it like `players=2`")?;
    let (name, constant) = (name.trim(), parse_constant(text, level.tick_rate())?);
    let wanted = match Wording(level)
        .signal_unit(name)
        .filter(|&unit| unit != constant.unit)
    {
        None if constant.unit == Unit::Duration => {
            return Ok((name, constant.value.round().into()));
        }
        None => return Ok((name, constant.value)),
        Some(Unit::Number) => "a number, such as `2` or `80%`",
        Some(Unit::Condition) => "`true` or `false`",
        Some(Unit::Duration) => "a duration, such as `5s`",
        Some(Unit::Rate) => "a rate, such as `30/min`",
    };
    Err(format!("`{name}` is {wanted}"))
}

fn invalid(option: &str, text: &str, cause: &str) -> Failure {
    Failure::Use(format!("cannot use `{text}` for {option}: {cause}"))
}
