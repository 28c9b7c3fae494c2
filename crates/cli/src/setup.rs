//! The options that the commands which play a level share: the level, and the game around it.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use wavesmith::{Level, Ratio};
use wavesmith_compiler::internal::{parse_duration, parse_player};
use wavesmith_sim::{
    Calls, CallsError, DEFAULT_SEEDS, Expectation, Player, Replay, Scenario, Seeds,
    parse_signal_value,
};

use crate::failure::{Failure, Outcome};
use crate::levels::{Loaded, Reader};
use crate::{expectations, input};

#[derive(Args)]
pub(crate) struct Setup {
    /// A .wave, .wavec or .json level; `-` is standard input
    pub(crate) file: PathBuf,

    #[command(flatten)]
    pub(crate) game: Game,

    #[command(flatten)]
    pub(crate) reader: Reader,
}

/// The stand-in for the game.
#[derive(Args, Clone)]
pub(crate) struct Game {
    /// The simulated player: instant, idle, "lifetime 4s", "kills 2/s" or "damage 50/s"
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
    pub(crate) signals: Vec<String>,

    /// Replay a game's recording, or another file of calls with one JSON object on each line
    #[arg(long, value_name = "FILE", display_order = 23)]
    calls: Option<PathBuf>,

    /// Take the player, signals and calls from the expectation with this title, or on this line
    #[arg(long, value_name = "TITLE", display_order = 23)]
    expect: Option<String>,

    /// Start in this segment
    #[arg(long, value_name = "NAME", display_order = 13)]
    segment: Option<String>,

    /// Start in this round of that segment
    #[arg(long, value_name = "N", requires = "segment", value_parser = value_parser!(u32).range(1..), display_order = 14)]
    round: Option<u32>,
}

/// How much is played of a level that is played many times.
#[derive(Args)]
pub(crate) struct Effort {
    /// How many seeds to play, from 0 up [default: 200, or fewer if the level is slow to simulate]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), display_order = 1)]
    seeds: Option<u32>,

    /// Play every seed in full, however long it takes
    #[arg(long, display_order = 12)]
    no_limit: bool,

    #[command(flatten)]
    pub(crate) length: Length,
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

    /// How long to play, in ticks
    #[arg(long, value_name = "N", conflicts_with = "time", display_order = 11)]
    ticks: Option<u64>,
}

impl Setup {
    /// `unnamed` plays if the options name no player, and no calls report deaths.
    pub(crate) fn load(&self, unnamed: Player) -> Outcome<(Loaded, Scenario)> {
        if input::is_stdin(&self.file) && self.game.calls.as_deref().is_some_and(input::is_stdin) {
            return Err(Failure::Use(
                "the level and the calls cannot both come from standard input".to_owned(),
            ));
        }
        let loaded = self.reader.load(&self.file)?;
        let scenario = self.game.scenario(&loaded, unnamed)?;
        Ok((loaded, scenario))
    }

    /// Whether the options say anything about who plays.
    pub(crate) fn names_a_player(&self) -> bool {
        self.game.player.is_some() || self.game.lifetime.is_some() || self.game.expect.is_some()
    }

    pub(crate) fn replay(&self, loaded: &Loaded, scenario: &Scenario) -> Replay {
        let mut replay = Replay::new(&loaded.name, scenario);
        if let Some(source) = &loaded.source {
            replay = replay.with_constants(&source.sources);
        }
        if let Some(title) = &self.game.expect {
            replay = replay.with("--expect", title);
        }
        self.game.calls.iter().fold(replay, |it, path| {
            it.with("--calls", &path.to_string_lossy())
        })
    }
}

impl Game {
    /// `unnamed` plays if the options name no player, and no calls report deaths.
    pub(crate) fn scenario(&self, loaded: &Loaded, unnamed: Player) -> Outcome<Scenario> {
        let level = &loaded.level;
        let expectation = self
            .expect
            .as_ref()
            .map(|it| expectations::find(loaded, it))
            .transpose()?;
        let path = self
            .calls
            .as_deref()
            .or(expectation.and_then(|it| Some(Path::new(it.calls.as_ref()?))));
        let calls = path.map(read_calls).transpose()?.unwrap_or_default();
        let player = match (&self.player, &self.lifetime) {
            (Some(player), _) => Some(
                parse_player(player, level.tick_rate())
                    .map_err(|cause| invalid("--player", player, &cause))?,
            ),
            (_, Some(time)) => Some(Player::Lifetime(duration("--lifetime", time, level)?)),
            _ => None,
        };
        let mut scenario = match expectation {
            Some(expectation) => {
                let played = Expectation {
                    player: player.or(expectation.player),
                    calls: path.map(input::name),
                    length: None,
                    ..expectation.clone()
                };
                Scenario::of_expectation(level, &played, calls)?
            }
            None => Scenario::new(level)
                .with_player(player.unwrap_or(if calls.report_deaths() {
                    Player::Idle
                } else {
                    unnamed
                }))?
                .with_calls(calls)
                .map_err(|error| in_calls(path.unwrap_or(Path::new("")), &error))?,
        };
        let has_own_game =
            scenario.player() != Player::Idle || !self.signals.is_empty() || self.segment.is_some();
        if scenario.calls().recording().is_some() && has_own_game {
            let cause = match self.segment {
                Some(_) => "a recording already says where the game started; leave out --segment",
                None => {
                    "a recording already says which members died and how signals were set; leave out --player, --lifetime and --signal"
                }
            };
            return Err(Failure::Use(cause.to_owned()));
        }
        for setting in &self.signals {
            let (name, value) = parse_signal(setting, level)
                .map_err(|cause| invalid("--signal", setting, &cause))?;
            scenario = scenario.with_signal(name, value)?;
        }
        match &self.segment {
            Some(name) => Ok(scenario.starting_at(name, self.round)?),
            None => Ok(scenario),
        }
    }

    /// For commands that play several levels, since standard input can be read only once.
    pub(crate) fn refuse_calls_from_stdin(&self) -> Outcome {
        match self.calls.as_deref().is_some_and(input::is_stdin) {
            true => Err(Failure::Use(
                "calls for more than one level must be in a file".to_owned(),
            )),
            false => Ok(()),
        }
    }
}

pub(crate) fn read_calls(path: &Path) -> Outcome<Calls> {
    let text = input::decode_json(path, &input::bytes(path)?)?;
    Calls::parse(&text).map_err(|error| in_calls(path, &error))
}

pub(crate) fn in_calls(path: &Path, error: &CallsError) -> Failure {
    input::located(path, error.line, error.column, &error.cause)
}

impl Effort {
    /// Gives a scenario its length and its limit on work.
    pub(crate) fn limit(&self, mut scenario: Scenario) -> Outcome<Scenario> {
        if let Some(ticks) = self.length.ticks(scenario.level())? {
            scenario = scenario.with_length(ticks);
        }
        Ok(if self.no_limit {
            scenario
        } else {
            scenario.with_bounded_work()
        })
    }

    pub(crate) fn seeds(&self, scenario: &Scenario) -> Seeds {
        match self.seeds {
            _ if scenario.calls().recording().is_some() => Seeds::Asked(1),
            None if !self.no_limit => Seeds::AtMost(DEFAULT_SEEDS),
            count => Seeds::Asked(count.unwrap_or(DEFAULT_SEEDS)),
        }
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
    let name = name.trim();
    Ok((name, parse_signal_value(level, name, text)?))
}

pub(crate) fn invalid(option: &str, text: &str, cause: &str) -> Failure {
    Failure::Use(format!("cannot use `{text}` for {option}: {cause}"))
}
