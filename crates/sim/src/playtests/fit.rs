//! Finds the player model that plays most like some recorded games.
//!
//! A model plays each game's seed, with that game's signals and spots. The two are compared by how many members have
//! left the game so far. Unlike the number alive, that stays comparable when one of them gets a wave ahead.

use std::collections::BTreeMap;

use rayon::prelude::*;
use wavesmith::Ratio;

use crate::report::hit_points;
use crate::{Measure, Player, Scenario};

/// A search tries its value times and over each of these in turn, for as long as that is better.
const STEPS: [f64; 4] = [2.0, 1.3, 1.1, 1.03];
const MAX_MOVES_PER_STEP: usize = 6;

/// A player model, and how closely it follows the recordings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fit {
    pub(super) player: Player,
    /// By how many kills it is ahead or behind, on average over time and over the games.
    pub(super) distance: f64,
}

/// A recorded game, up to its first restart or restore.
pub(super) struct Observed {
    /// The same game, with nobody playing.
    empty: Scenario,
    seed: u64,
    course: Course,
}

/// How one run went.
#[derive(Default)]
struct Course {
    /// From each of these ticks on, how many members had left.
    departures: Vec<(u64, i64)>,
    hit_points_gone: f64,
    /// The ticks on which there was something to kill.
    busy_ticks: f64,
    /// The ticks lived by all members together.
    member_ticks: f64,
}

impl Observed {
    pub(super) fn of(recorded: &Scenario) -> Option<Self> {
        let (recording, level) = (recorded.calls().recording()?, recorded.level());
        let (calls, first_jump) = recorded.calls().without_the_player();
        let length = first_jump.unwrap_or(u64::MAX).min(recorded.length());
        if recording.start > 0 || length == 0 {
            return None;
        }
        let course = Course::of(
            &recorded
                .measuring(hit_points(level).map(Measure::Sum))
                .with_length(length),
            recording.seed,
        );
        let empty = Scenario::new(level)
            .with_calls(calls)
            .ok()?
            .with_length(course.departures.last()?.0.max(1))
            .with_bounded_work();
        Some(Self {
            empty,
            seed: recording.seed,
            course,
        })
    }

    /// `None` if the model cannot play the level.
    fn distance(&self, player: Player) -> Option<f64> {
        let played = Course::of(&self.empty.clone().with_player(player).ok()?, self.seed);
        let mut changes = BTreeMap::<u64, [Option<i64>; 2]>::new();
        for (side, course) in [&self.course, &played].into_iter().enumerate() {
            for &(tick, departed) in &course.departures {
                changes.entry(tick).or_default()[side] = Some(departed);
            }
        }
        let (mut area, mut last_tick, mut now) = (0.0, 0, [0_i64; 2]);
        for (tick, new) in changes {
            area += now[0].abs_diff(now[1]) as f64 * (tick - last_tick) as f64;
            (last_tick, now) = (tick, [0, 1].map(|side| new[side].unwrap_or(now[side])));
        }
        Some(area / last_tick.max(1) as f64)
    }
}

impl Course {
    /// The last of its departures is at its end: the scenario's length, or when the level is over and nothing lives.
    fn of(scenario: &Scenario, seed: u64) -> Self {
        let (mut course, mut playthrough) = (Self::default(), scenario.start(seed));
        let (mut arrived, mut hit_points, mut departed) = (0, 0.0, 0);
        let (mut last_tick, mut alive, mut is_busy, mut end) = (0, 0, false, scenario.length());
        loop {
            let step = playthrough.next_change(end);
            let elapsed = (step.map_or(end, |it| it.tick) - last_tick) as f64;
            course.member_ticks += elapsed * alive as f64;
            course.busy_ticks += if is_busy { elapsed } else { 0.0 };
            let Some(step) = step else { break };
            // A member is alive from its announcement, so that is when it arrives.
            let unannounced = step
                .orders
                .iter()
                .zip(step.decided)
                .filter(|(_, decided)| **decided == step.tick);
            let new = unannounced
                .map(|(order, _)| order)
                .chain(step.incoming().map(|(order, _)| order));
            arrived += new.map(|order| i64::from(order.count)).sum::<i64>();
            if std::mem::replace(&mut departed, arrived - step.alive as i64) != departed {
                course.departures.push((step.tick, departed));
            }
            hit_points += (0..step.orders.len())
                .flat_map(|it| step.sums.of_order(it))
                .map(|it| it.to_f64())
                .sum::<f64>();
            course.hit_points_gone =
                hit_points - step.sums.alive.first().map_or(0.0, |it| it.to_f64());
            (last_tick, alive, is_busy) = (step.tick, step.alive, step.oldest_spawn.is_some());
            if step.finished && alive == 0 {
                end = step.tick;
            }
        }
        course.departures.push((end, departed));
        course
    }
}

/// The best model of each sort, the closest first.
pub(super) fn best(games: &[&Observed]) -> Vec<Fit> {
    let Some(first) = games.first() else {
        return Vec::new();
    };
    let fit = |player| {
        let distances: Option<Vec<f64>> =
            games.par_iter().map(|game| game.distance(player)).collect();
        Some(Fit {
            player,
            distance: distances?.iter().sum::<f64>() / games.len() as f64,
        })
    };
    let total = |of: fn(&Course) -> f64| games.iter().map(|it| of(&it.course)).sum::<f64>();
    let tick_rate = first.empty.level().tick_rate();
    let gone = total(|it| it.departures.last().map_or(0.0, |last| last.1 as f64));
    let busy_seconds = total(|it| it.busy_ticks) / f64::from(tick_rate);
    // Each search starts from the figure that its model holds steady. That of a lifetime follows from Little's law.
    let lifetime =
        |seconds: Ratio| Player::Lifetime((seconds * tick_rate.into()).round().max(1) as u64);
    let searches: [(&dyn Fn(Ratio) -> Player, f64); 3] = [
        (&Player::Kills, gone / busy_seconds),
        (
            &Player::Damage,
            total(|it| it.hit_points_gone) / busy_seconds,
        ),
        (
            &lifetime,
            total(|it| it.member_ticks) / f64::from(tick_rate) / gone,
        ),
    ];
    let found = searches
        .into_iter()
        .filter_map(|(model, start)| descend(start, |value| fit(model(value))));
    let mut fits = Vec::from_iter(
        [Player::Idle, Player::Instant]
            .into_iter()
            .filter_map(fit)
            .chain(found),
    );
    fits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    fits
}

fn descend(start: f64, fit: impl Fn(Ratio) -> Option<Fit>) -> Option<Fit> {
    let mut value = two_digits(start)?;
    let mut best = fit(value)?;
    for step in STEPS {
        for factor in [step, 1.0 / step] {
            for _ in 0..MAX_MOVES_PER_STEP {
                let next = two_digits(value.to_f64() * factor).filter(|&it| it != value);
                match next.and_then(|it| Some((it, fit(it)?))) {
                    Some(better) if better.1.distance < best.distance => (value, best) = better,
                    _ => break,
                }
            }
        }
    }
    Some(best)
}

/// `None` for what no player could have, as when nothing was killed.
fn two_digits(value: f64) -> Option<Ratio> {
    let unit = (0..15)
        .map(|power| Ratio::new(10_i64.pow(power), 10_000))
        .find(|unit| value < 100.0 * unit.to_f64())?;
    Some(unit * ((value / unit.to_f64()).round() as i64).into()).filter(|&it| it > Ratio::ZERO)
}
