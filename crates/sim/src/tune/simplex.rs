//! The search over several constants at once: Nelder and Mead's method, from the best of some evenly spread points.
//! It follows a narrow valley that runs across the constants, where changing one at a time would stall.

use std::ops::ControlFlow::{self, Break, Continue};

use super::line::Line;
use super::trials::{Point, Trials};

const SPREAD_PER_VARIABLE: usize = 8;
const STEPS_PER_VARIABLE: usize = 30;

/// The size of the first simplex of each descent, as a share of each range.
const START_SIZES: [f64; 3] = [0.25, 0.4, 0.1];

/// A share of each range, and how far that point is from passing.
type Vertex = (Vec<f64>, f64);

/// Breaks with the first point that passes.
type Search<T> = ControlFlow<Point, T>;

pub(super) fn find(trials: &mut Trials<'_>, start: &Point) -> Option<Point> {
    search(trials, start).break_value()
}

fn search(trials: &mut Trials<'_>, start: &Point) -> Search<()> {
    let shares = trials
        .variables
        .iter()
        .zip(start)
        .map(|(it, &steps)| it.share_of(steps))
        .collect();
    let mut spread = vec![visit(trials, shares)?];
    for index in 0..SPREAD_PER_VARIABLE * start.len() {
        spread.push(visit(trials, evenly_spread(index, start.len()))?);
    }
    spread.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (vertex, size) in spread.into_iter().zip(START_SIZES) {
        descend(trials, vertex, size)?;
    }
    // Counts change in steps, and a simplex stops on a flat one. A line search does not.
    for axis in 0..start.len() {
        if let Some(best) = trials.best().cloned()
            && let Some(found) = Line::through(trials, &best, axis).find()
        {
            return Break(found);
        }
    }
    Continue(())
}

fn descend(trials: &mut Trials<'_>, start: Vertex, size: f64) -> Search<()> {
    let count = start.0.len();
    let mut simplex = vec![start];
    for axis in 0..count {
        let mut shares = simplex[0].0.clone();
        shares[axis] += if shares[axis] > 0.5 { -size } else { size };
        simplex.push(visit(trials, shares)?);
    }
    for _ in 0..STEPS_PER_VARIABLE * count {
        simplex.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mean =
            |axis: usize| simplex[..count].iter().map(|it| it.0[axis]).sum::<f64>() / count as f64;
        let (centre, worst) = (Vec::from_iter((0..count).map(mean)), simplex[count].clone());
        let reflected = visit(trials, towards(&centre, &worst.0, -1.0))?;
        if reflected.1 < simplex[0].1 {
            let expanded = visit(trials, towards(&centre, &worst.0, -2.0))?;
            simplex[count] = if expanded.1 < reflected.1 {
                expanded
            } else {
                reflected
            };
        } else if reflected.1 < simplex[count - 1].1 {
            simplex[count] = reflected;
        } else if let contracted = visit(trials, towards(&centre, &worst.0, 0.5))?
            && contracted.1 < worst.1
        {
            simplex[count] = contracted;
        } else {
            for index in 1..=count {
                simplex[index] = visit(trials, towards(&simplex[0].0, &simplex[index].0, 0.5))?;
            }
        }
    }
    Continue(())
}

fn visit(trials: &mut Trials<'_>, shares: Vec<f64>) -> Search<Vertex> {
    let point = trials
        .variables
        .iter()
        .zip(&shares)
        .map(|(it, &share)| it.at_share(share))
        .collect();
    let trial = trials.at(&point);
    // A point outside a range is played at its end, and counts as worse, so that the simplex comes back.
    let outside: f64 = shares
        .iter()
        .map(|it| (it - it.clamp(0.0, 1.0)).abs())
        .sum();
    match trial.passed() {
        true => Break(point),
        false => Continue((shares, trial.distance() * (1.0 + outside))),
    }
}

fn towards(from: &[f64], to: &[f64], share: f64) -> Vec<f64> {
    from.iter()
        .zip(to)
        .map(|(from, to)| from + (to - from) * share)
        .collect()
}

/// A Kronecker sequence: each axis advances by its own irrational step, so the points fill the box without clumps.
fn evenly_spread(index: usize, axes: usize) -> Vec<f64> {
    let primes = (2_u32..).filter(|it| (2..*it).all(|divisor| it % divisor != 0));
    primes
        .take(axes)
        .map(|prime| (0.5 + index as f64 * f64::from(prime).sqrt()).fract())
        .collect()
}
