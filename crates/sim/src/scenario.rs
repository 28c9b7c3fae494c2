//! A level together with a simulated game: its player, signals and recorded calls.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use wavesmith::authoring::expectation::numeric_properties;
use wavesmith::authoring::{Expr, Op, Subject};
use wavesmith::{Kind, Level, Ratio, Segment, Signal};

use crate::distribution::Merge;
use crate::effort::RUN_LIMIT;
use crate::playthrough::{Costs, LiveSignal, Summed};
use crate::{Calls, CallsError, Clock, Measure, Player, Playthrough, names};

/// The player for a simulation or an expectation that names no player.
pub fn default_player() -> Player {
    Player::Kills(Ratio::new(2, 1))
}

/// How many seeds a simulation or an expectation plays unless it says otherwise.
pub const DEFAULT_SEEDS: u32 = 200;

/// The property that damage is dealt against.
pub(crate) const HP: &str = "hp";

/// Called once for each seed that has been played, from any thread.
pub type Progress<'a> = &'a (dyn Fn() + Sync);

/// Everything that determines a run, except for its seed.
#[derive(Clone, Debug)]
pub struct Scenario {
    level: Level,
    player: Player,
    signals: Vec<(Signal, Ratio)>,
    pub(crate) live_signals: Vec<LiveSignal>,
    first_segment: Option<(Segment, u32)>,
    /// The properties that a run adds up.
    pub(crate) summed: Vec<Summed>,
    calls: Calls,
    /// Whether the player's kills must be reported by ticket: the calls use tickets, or with `warn`, orders may come in
    /// another order than that in which the director counts deaths by entry.
    pub(crate) uses_tickets: bool,
    pub(crate) counts_from_director: bool,
    pub(crate) is_interactive: bool,
    /// The subjects of the level's `health` calls. Only their health is reported, because reporting
    /// it means that no tick can be skipped.
    health_subjects: Vec<Subject>,
    length: u64,
    pub(crate) work_limit: u64,
    pub(crate) costs: Costs,
}

/// Why a level cannot be played as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScenarioError(pub(crate) String);

impl Scenario {
    /// A game that kills nothing and offers no spots, for an hour at most.
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            player: Player::Idle,
            signals: Vec::new(),
            live_signals: Vec::new(),
            first_segment: None,
            summed: Vec::new(),
            calls: Calls::default(),
            counts_from_director: false,
            is_interactive: false,
            uses_tickets: has_warnings(level),
            health_subjects: Vec::new(),
            length: Clock::of(level).ticks(3600),
            work_limit: u64::MAX,
            costs: Costs::of(level.blueprint()),
        }
    }

    /// Lets a model decide when members die. Its kills come before each tick's calls.
    ///
    /// # Errors
    ///
    /// If it deals damage, and no kind has an `hp`.
    pub fn with_player(self, player: Player) -> Result<Self, ScenarioError> {
        let mut health_subjects = Vec::new();
        if let Player::Damage(_) = player {
            let blueprint = self.level.blueprint();
            let properties = blueprint
                .kinds
                .iter()
                .map(|kind| &kind.properties[..])
                .chain(blueprint.spawns.iter().map(|spawn| &spawn.with[..]))
                .chain(blueprint.withs.iter().map(|with| &with.properties[..]));
            if !properties.flatten().any(|property| property.name == HP) {
                let advice = "give them one, as in `kind grunt { hp: 30 }`, or use a player such as `kills 2/s`";
                return Err(ScenarioError(format!(
                    "the player deals damage, but no kind has an `hp`; {advice}"
                )));
            }
            let live = self.live_signals.iter().flat_map(LiveSignal::ops);
            health_subjects.extend(health_subjects_in(
                blueprint.exprs().flat_map(|expr| &expr.ops).chain(live),
            ));
        }
        Ok(Self {
            player,
            health_subjects,
            ..self
        })
    }

    /// Sets a signal before the first tick.
    ///
    /// # Errors
    ///
    /// If the level has no such signal.
    pub fn with_signal(mut self, name: &str, value: Ratio) -> Result<Self, ScenarioError> {
        let signal = names::signal(&self.level, name).map_err(ScenarioError)?;
        self.live_signals.retain(|it| it.signal() != signal);
        self.signals.retain(|it| it.0 != signal);
        self.signals.push((signal, value));
        Ok(self)
    }

    /// Sets a signal before every tick, to what an expression of the level then comes to.
    pub(crate) fn with_live_signal(
        mut self,
        name: &str,
        value: &Expr,
    ) -> Result<Self, ScenarioError> {
        let signal = names::signal(&self.level, name).map_err(ScenarioError)?;
        self.live_signals
            .push(LiveSignal::new(signal, value.clone()));
        let player = self.player;
        self.with_player(player)
    }

    /// Starts each run in a segment, and in a round of it.
    ///
    /// # Errors
    ///
    /// If the level has no such segment, or that certainly has no such round.
    pub fn starting_at(self, name: &str, round: Option<u32>) -> Result<Self, ScenarioError> {
        let level = &self.level;
        let segment = names::find("segment", name, level.segments(), |it| {
            level.segment_name(it)
        })
        .map_err(ScenarioError)?;
        names::check_round(&self.level, segment, round).map_err(ScenarioError)?;
        Ok(Self {
            first_segment: Some((segment, round.unwrap_or(1))),
            ..self
        })
    }

    /// A copy whose runs add up the properties of these measures.
    pub(crate) fn measuring(&self, measures: impl IntoIterator<Item = Measure>) -> Self {
        let names = numeric_properties(self.level.blueprint());
        let wanted = BTreeSet::from_iter(measures.into_iter().filter_map(Measure::property));
        let named = wanted
            .into_iter()
            .filter_map(|it| Some((it, (*names.get(it as usize)?).to_owned())));
        Self {
            summed: named.collect(),
            ..self.clone()
        }
    }

    /// Replays these calls, each just before its tick runs. A [recording](Calls::recording) also sets the length, and
    /// takes the place of the seed, the player and the signals.
    ///
    /// # Errors
    ///
    /// If one names something that the level lacks, or they are a recording of another level.
    pub fn with_calls(self, calls: Calls) -> Result<Self, CallsError> {
        let calls = calls.for_level(&self.level)?;
        Ok(Self {
            uses_tickets: calls.use_tickets() || has_warnings(&self.level),
            counts_from_director: calls.hide_members(),
            length: calls.recording().map_or(self.length, |it| it.end),
            calls,
            ..self
        })
    }

    /// Keeps track of every order, so that a person can [kill](Playthrough::kill) any member. It suits a scenario
    /// without calls.
    #[must_use]
    pub fn interactive(self) -> Self {
        Self {
            is_interactive: true,
            uses_tickets: true,
            ..self
        }
    }

    /// Stops a measured run after this many ticks, if the level has not finished by then.
    #[must_use]
    pub fn with_length(self, ticks: u64) -> Self {
        Self {
            length: ticks,
            ..self
        }
    }

    /// Stops a run that takes far more work than levels need, as when bosses multiply. The limit depends
    /// on the length, so set that first.
    #[must_use]
    pub fn with_bounded_work(self) -> Self {
        let hours = self.length.div_ceil(Clock::of(&self.level).ticks(3600));
        self.with_work_limit(RUN_LIMIT.saturating_mul(hours.max(1)))
    }

    /// Stops each run after so much [work](Playthrough::work).
    #[must_use]
    pub fn with_work_limit(self, work_limit: u64) -> Self {
        Self { work_limit, ..self }
    }

    pub(crate) fn with_signals(self, signals: Vec<(Signal, Ratio)>) -> Self {
        Self { signals, ..self }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The player.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The signals that are set before the first tick.
    pub fn signals(&self) -> &[(Signal, Ratio)] {
        &self.signals
    }

    /// Whether some signal follows play.
    pub fn has_live_signals(&self) -> bool {
        !self.live_signals.is_empty()
    }

    /// The segment and round in which a run starts, if not at the beginning.
    pub fn first_segment(&self) -> Option<(Segment, u32)> {
        self.first_segment
    }

    /// The recorded calls.
    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    /// The most ticks that a measured run lasts.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The seed that is played when this one is asked for. A recording has only its own.
    pub fn seed_played(&self, seed: u64) -> u64 {
        self.calls.recording().map_or(seed, |it| it.seed)
    }

    /// A run that is about to play its first tick.
    pub fn start(&self, seed: u64) -> Playthrough<'_> {
        Playthrough::new(self, seed)
    }

    pub(crate) fn reports_health_of(&self, kind: Kind) -> bool {
        self.health_subjects
            .iter()
            .any(|&subject| !matches!(subject, Subject::Kind(other) if other != kind))
    }

    pub(crate) fn fold_seeds<T: Merge>(
        &self,
        seeds: Range<u32>,
        progress: Progress<'_>,
        play: impl Fn(&mut T, u64) + Sync,
    ) -> T {
        let add = |mut gathered: T, seed: u32| {
            play(&mut gathered, self.seed_played(seed.into()));
            progress();
            gathered
        };
        seeds
            .into_par_iter()
            .fold(T::default, add)
            .reduce(T::default, |mut ours, theirs| {
                ours.merge_from(theirs);
                ours
            })
    }
}

fn health_subjects_in<'a>(ops: impl Iterator<Item = &'a Op>) -> impl Iterator<Item = Subject> {
    ops.filter_map(|op| match op {
        Op::Health(subject) => Some(*subject),
        _ => None,
    })
}

fn has_warnings(level: &Level) -> bool {
    let level = level.blueprint();
    (level.spawns.iter().map(|it| &it.warn))
        .chain(level.phases.iter().map(|it| &it.warn))
        .chain(level.camps.iter().map(|it| &it.warn))
        .any(Option::is_some)
}
