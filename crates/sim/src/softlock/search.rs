//! Plays a level in search of a run that is stuck.
//!
//! Playing every level to its end would take far longer than compiling it. So each player first scouts: it
//! spends a few steps in each segment and then jumps to the next, and sets the signals that the level waits
//! for. No real run does that, so what it finds is only a suspicion. That is reported if a second run, which
//! plays just what `wave why` would, gets stuck too.

use std::collections::BTreeSet;

use wavesmith::authoring::Blueprint;
use wavesmith::{Level, Progress, Ratio, Segment, Signal};

use super::outlook::Outlook;
use super::stall::{self, Stall};
use super::suspects::{Risk, Suspects};
use super::{cycle, signals};
use crate::{Clock, Player, Playthrough, Scenario, default_player};

/// The work that each player may spend on scouting, and how much more for each segment, spawn and phase.
const SCOUTING_WORK: u64 = 4000;
const SCOUTING_WORK_PER_PART: u64 = 150;

/// The work of the run that follows up a suspicion.
const CONFIRMING_WORK: u64 = 2_000_000;

/// The work in one round before the first attempt at a proof. Each later attempt waits four times as long.
const FIRST_ATTEMPT: u64 = 512;

/// The work of playing on from a proof to the time that the warning's command asks about.
const SETTLING_WORK: u64 = 20_000;

const MOST_SIGNALS: usize = 4;

/// A run that is certainly stuck.
pub(super) struct Softlock {
    pub scenario: Scenario,
    pub seed: u64,
    /// A tick by which it has been stuck for a while.
    pub tick: u64,
    pub segment: Option<Segment>,
    /// `None` if the segment does not repeat.
    pub round: Option<u32>,
    pub stall: Stall,
}

/// How a stretch of play ended.
enum Stop {
    /// Another segment or round has begun.
    Left,
    Stuck(Stall),
    /// Nothing more happens unless the game does something, or the steps are used up.
    Waiting,
    /// The level has finished, or the work is used up.
    Over,
}

pub(super) fn find(level: &Level, suspects: &Suspects) -> Vec<Softlock> {
    if !suspects.any() {
        return Vec::new();
    }
    let def = level.blueprint();
    let parts = def.segments.len() + def.spawns.len() + def.phases.len();
    let work = SCOUTING_WORK + SCOUTING_WORK_PER_PART * parts as u64;
    let slow = Player::Lifetime(Clock::of(level).ticks(20));
    let players = (0..).zip([Player::Instant, default_player(), slow]);
    let search = |(seed, player)| {
        let scenario = Scenario::new(level).with_player(player).ok()?;
        let signals = scout(&scenario.clone().with_work_limit(work), seed, suspects)?;
        confirm(
            scenario
                .with_signals(signals)
                .with_work_limit(CONFIRMING_WORK),
            seed,
            suspects,
        )
    };
    players.filter_map(search).collect()
}

/// If the run gets stuck, returns the signals that were set on the way.
fn scout(scenario: &Scenario, seed: u64, suspects: &Suspects) -> Option<Vec<(Signal, Ratio)>> {
    let def = scenario.level().blueprint();
    let (mut run, mut signals) = (scenario.start(seed), Vec::new());
    let (mut visited, mut last, mut steps) = (BTreeSet::new(), None, 0);
    run.next_change(u64::MAX)?;
    loop {
        let progress = run.director().progress();
        let (segment, risk) = (progress.segment, suspects.risk(progress.segment));
        // The rounds of a segment share its steps, but the last has its own.
        let is_last_round = progress.rounds == Some(progress.round);
        let whole = segment.map(|it| def.segments[it].outer.unwrap_or(it));
        let has_moved = last.replace(whole) != Some(whole);
        if visited.insert((segment, is_last_round)) {
            steps = allowance(risk);
        } else if has_moved {
            return None;
        }
        let leads_back = |it| def.segments[it].next.is_some();
        if whole.map_or(risk == Risk::None, |it| {
            !suspects.any_from(it) && !segment.is_some_and(leads_back)
        }) {
            return None;
        }
        match play(&mut run, risk, &mut steps) {
            Stop::Left => continue,
            Stop::Over | Stop::Stuck(Stall::Meant) => return None,
            // The game has led the way out of each segment, so what those left behind is its own affair.
            Stop::Stuck(_) if segment.is_none() && !signals.is_empty() => return None,
            Stop::Stuck(_) => return Some(signals),
            Stop::Waiting => {}
        }
        let may_steer = risk > Risk::None && signals.len() < MOST_SIGNALS;
        if let Some((signal, value)) = may_steer
            .then(|| signals::helpful(&run, &signals))
            .flatten()
        {
            signals.push((signal, value));
            run.set_signal(signal, value);
            steps = allowance(risk);
            continue;
        }
        let (next, round) = skip(def, suspects, &progress)?;
        run.start_at(next, round);
        run.next_change(u64::MAX)?;
    }
}

/// Where a scout goes when it has seen enough of a round.
fn skip(def: &Blueprint, suspects: &Suspects, progress: &Progress) -> Option<(Segment, u32)> {
    let segment = progress.segment?;
    let (outer, next) = (def.segments[segment].outer, stall::follower(def, segment));
    if let Some(sibling) = next.filter(|&it| outer.is_some() && def.segments[it].outer == outer) {
        return Some((sibling, progress.round));
    }
    let rounds = progress.rounds?;
    let is_worth_playing = outer.is_some() || suspects.risk(Some(segment)) > Risk::None;
    if progress.round < rounds && (is_worth_playing || next.is_none()) {
        Some((outer.unwrap_or(segment), rounds))
    } else {
        Some((next?, 1))
    }
}

/// The steps that a scout spends in a segment. Even one that is sure to end gets a few, so that what it
/// starts is there for the next.
fn allowance(risk: Risk) -> u64 {
    match risk {
        Risk::None => 16,
        Risk::Ending => 128,
        Risk::Clearing => 512,
    }
}

fn confirm(scenario: Scenario, seed: u64, suspects: &Suspects) -> Option<Softlock> {
    let mut run = scenario.start(seed);
    run.next_change(u64::MAX)?;
    let stall = loop {
        let (risk, mut steps) = (suspects.risk(run.director().progress().segment), u64::MAX);
        match play(&mut run, risk, &mut steps) {
            Stop::Left => {}
            Stop::Over | Stop::Waiting | Stop::Stuck(Stall::Meant) => return None,
            Stop::Stuck(stall) => break stall,
        }
    };

    // Play on to a round time, by which the player has killed what was left and the reason shows plainly.
    let minute = Clock::of(scenario.level()).ticks(60);
    let mut tick = (run.director().now() / minute)
        .checked_add(2)?
        .checked_mul(minute)?;
    let enough = run.work() + SETTLING_WORK;
    while run.work() < enough
        && let Some(step) = run.next_change(tick + 1)
    {
        if step.leaves_segment() || step.finished {
            return None;
        }
    }
    tick = tick.min(run.director().now() - 1);
    let progress = run.director().progress();
    Some(Softlock {
        seed,
        tick,
        segment: progress.segment,
        round: Some(progress.round)
            .filter(|_| progress.segment.is_some() && progress.rounds != Some(1)),
        stall: prove(&run).unwrap_or(stall),
        scenario: scenario.clone(),
    })
}

/// Plays for up to `steps` in the present round.
fn play(run: &mut Playthrough<'_>, risk: Risk, steps: &mut u64) -> Stop {
    let (start, mut next_attempt) = (run.work(), FIRST_ATTEMPT);
    loop {
        if run.director().is_finished() {
            return Stop::Over;
        }
        let is_last = *steps == 0 || run.is_at_rest() || run.is_out_of_work();
        if risk > Risk::None && (is_last || run.work() - start >= next_attempt) {
            next_attempt = 4 * (run.work() - start);
            if let Some(stall) = prove(run) {
                return Stop::Stuck(stall);
            }
            let before = run.director().progress();
            if risk == Risk::Clearing
                && stall::is_followed(run.director().level().blueprint(), &before)
                && let Some(spawn) = before
                    .segment
                    .and_then(|it| cycle::find(&mut run.clone(), it))
            {
                return Stop::Stuck(Stall::Respawns(spawn));
            }
        }
        if is_last {
            return if run.is_out_of_work() {
                Stop::Over
            } else {
                Stop::Waiting
            };
        }
        *steps -= 1;
        match run.next_change(u64::MAX) {
            Some(step) if step.leaves_segment() => return Stop::Left,
            Some(_) => {}
            None => return Stop::Over,
        }
    }
}

fn prove(run: &Playthrough<'_>) -> Option<Stall> {
    let director = run.director();
    let inspection = director.inspect(&run.spots());
    stall::diagnose(&Outlook::new(director, &inspection, |kind| {
        run.has_spawned(kind)
    })?)
}
