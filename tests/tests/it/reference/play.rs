//! Plays one level on both directors, with a random player.

use std::fmt::Write;

use wavesmith::{Level, Spots};
use wavesmith_tests::generate::{Generator, Style};
use wavesmith_tests::levels::{Call, Player};
use wavesmith_tests::reference::{Model, Output};

use super::pair::{Agreement, Pair};

/// A run is cut short when so many members live, because the reference director's work grows with
/// the square of their number.
const CROWD: usize = 150;

/// One tick on which the two agreed.
pub struct Step {
    pub tick: u64,
    pub calls: Vec<Call>,
    pub output: Output,
    /// The cap of the level or segment was used up after it.
    pub is_at_cap: bool,
    /// The ids of the tables' entries that had living members after it.
    pub living_entries: Vec<u32>,
}

pub struct Game {
    pub steps: Vec<Step>,
    /// What differed on the step after those.
    pub difference: Option<String>,
}

impl Game {
    pub fn play(level: &Level, seed: u64, ticks: usize) -> Self {
        let mut steps = Vec::new();
        let difference = play(level, seed, ticks, &mut steps).err();
        Self { steps, difference }
    }

    /// The calls, events and orders of the last few steps that had any.
    pub fn history(&self) -> String {
        let mut lines = Vec::new();
        for Step {
            tick,
            calls,
            output,
            ..
        } in &self.steps
        {
            let mut line = String::new();
            calls
                .iter()
                .for_each(|it| write!(line, " {it:?};").unwrap());
            output
                .events
                .iter()
                .for_each(|it| write!(line, " {it:?};").unwrap());
            for it in &output.orders {
                write!(
                    line,
                    " group {}: {} of entry {} by {:?};",
                    it.group, it.count, it.entry, it.source
                )
                .unwrap();
            }
            lines.extend((!line.is_empty()).then(|| format!("tick {tick}:{line}\n")));
        }
        lines[lines.len().saturating_sub(12)..].concat()
    }
}

fn play(level: &Level, seed: u64, ticks: usize, steps: &mut Vec<Step>) -> Agreement {
    let model = Model::new(level);
    let mut pair = Pair::new(level, &model, seed);
    let dice = &mut Generator::new(Style::Everyday, !seed);
    let mut player = Player::new(level, dice);
    let mut orders = Vec::new();
    let (mut points, mut regions) = (Player::SPOTS.points.to_vec(), Vec::new());
    while steps.len() < ticks && player.living.len() < CROWD {
        if dice.one_in(60) {
            (points, regions) = dice.spots();
        }
        let spots = Spots {
            points: &points,
            regions: &regions,
        };
        let calls = player.calls(&pair.real, dice);
        let tick = pair.real.now();
        let in_context = |difference| format!("tick {tick}, after {calls:?}: {difference}");
        calls
            .iter()
            .try_for_each(|&call| pair.call(call))
            .map_err(in_context)?;
        let Some(output) = pair.tick(&spots, &mut orders).map_err(in_context)? else {
            break;
        };
        player.meet(&orders);
        pair.compare_queries(&player.living).map_err(in_context)?;
        let is_at_cap = pair
            .real
            .cap()
            .is_some_and(|cap| pair.real.load() >= cap.into());
        let ids = level.blueprint().entries().map(|it| it.plain.id);
        steps.push(Step {
            tick,
            calls,
            output,
            is_at_cap,
            living_entries: ids.filter(|&id| pair.real.alive(id) > 0).collect(),
        });
    }
    Ok(())
}
