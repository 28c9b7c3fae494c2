//! A run as a timeline that a designer reads from top to bottom.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;
use wavesmith::authoring::Axis;
use wavesmith::{Director, Event, Kind, Level, NO_SPOT, ONE, SpawnOrder};
use wavesmith_sim::why::LevelSource;
use wavesmith_sim::{Boundary, Clock, Part, Playthrough, Step, Wording};

use super::Printer;
use super::uses::UseTotals;
use crate::terminal::{self, BOLD, FAINT, NOTICE, printable};

const LONGEST_BAR: u64 = 30;
/// A longer name pushes its own line out, and leaves the other lines be.
const WIDEST_NAME: usize = 24;

pub(super) struct Timeline<'a> {
    level: &'a Level,
    clock: Clock,
    out: Box<dyn Write>,
    name_width: usize,
    /// Whether places need their third number.
    has_depth: bool,
    quiet: bool,
    /// The phases whose own lulls have been announced, and when those end.
    rests: Vec<(u32, u64)>,
    /// Members spawned, by kind.
    totals: Vec<u64>,
    uses: UseTotals<'a>,
    peak: u64,
    peak_tick: u64,
}

impl<'a> Timeline<'a> {
    pub(super) fn new(level: &'a Level, source: LevelSource<'a>) -> io::Result<Self> {
        let mut out = Box::new(terminal::styled_output());
        writeln!(out, "{FAINT}    time  alive{FAINT:#}")?;
        let widths = level
            .kinds()
            .map(|kind| printable(level.kind_name(kind)).width());
        Ok(Self {
            level,
            clock: Clock::of(level),
            out,
            name_width: widths.max().unwrap_or(0).min(WIDEST_NAME),
            has_depth: has_depth(level),
            quiet: false,
            rests: Vec::new(),
            totals: vec![0; level.kinds().len()],
            uses: UseTotals::new(source),
            peak: 0,
            peak_tick: 0,
        })
    }

    fn heading(&mut self, tick: u64, text: &str) -> io::Result<()> {
        let rule = "─".repeat(48_usize.saturating_sub(text.width()).max(2));
        writeln!(
            self.out,
            "{:>8}  {FAINT}─────{FAINT:#}  {BOLD}{}{BOLD:#} {FAINT}{rule}{FAINT:#}",
            self.clock.stamp(tick),
            printable(text)
        )
    }

    fn remark(&mut self, tick: u64, text: &str) -> io::Result<()> {
        writeln!(
            self.out,
            "{:>8}         {NOTICE}{}{NOTICE:#}",
            self.clock.stamp(tick),
            printable(text)
        )
    }

    /// The level's doings on a tick, before its orders.
    fn happenings(&mut self, step: &Step<'_>) -> io::Result<()> {
        let (tick, wording) = (step.tick, Wording(self.level));
        for save in step.saves {
            self.remark(tick, &format!("saved, {} bytes", save.len()))?;
        }
        for remark in step.remarks {
            self.remark(tick, remark)?;
        }
        for &event in step.events {
            if let Event::SegmentStarted { segment, round, .. } = event {
                let round = Part::Round(segment.index() as u32, round);
                let repeats = step.boundaries.contains(&Boundary::Began(round));
                self.heading(
                    tick,
                    &wording.part(if repeats {
                        round
                    } else {
                        Part::Segment(segment.index() as u32)
                    }),
                )?;
            } else if let Some(text) = wording.event(event, step.director) {
                self.remark(tick, &text)?;
            }
        }
        for &boundary in step.boundaries {
            if let Boundary::Began(phase @ Part::Phase(_)) = boundary {
                self.heading(tick, &wording.part(phase))?;
            }
        }
        if step.quiet != std::mem::replace(&mut self.quiet, step.quiet) {
            self.remark(tick, if step.quiet { "lull" } else { "lull over" })?;
        }
        Ok(())
    }

    fn rests(&mut self, step: &Step<'_>) -> io::Result<()> {
        self.rests.retain(|&(_, until)| until > step.tick);
        for (phase, until) in step.rests() {
            if !self.rests.contains(&(phase, until)) {
                self.rests.push((phase, until));
                let name = Wording(self.level).name(Part::Phase(phase));
                self.remark(
                    step.tick,
                    &format!(
                        "{name} rests for {}",
                        self.clock.rough_length(until - step.tick)
                    ),
                )?;
            }
        }
        Ok(())
    }

    /// The properties in which an order differs from its kind, and those that are drawn for it.
    fn quirks(&self, order: &SpawnOrder, director: &Director) -> Vec<String> {
        let usual = self.level.properties(order.kind);
        let declared = &self.level.blueprint().kinds[order.kind].properties;
        let varies = |name| {
            declared
                .iter()
                .any(|it| it.name == name && it.value.is_drawn())
        };
        let unusual = director
            .properties(order)
            .iter()
            .filter(|&(name, value)| varies(name) || usual.get(name) != Some(value));
        unusual
            .map(|(name, value)| {
                printable(&format!("{name}: {}", Wording(self.level).property(value))).into_owned()
            })
            .collect()
    }

    /// Where orders that are otherwise alike appear, and what is special about them.
    fn details(&self, step: &Step<'_>, orders: &[SpawnOrder]) -> Vec<String> {
        let first = &orders[0];
        let place = |order: &SpawnOrder| match order.position {
            [x, y, z] if self.has_depth => format!("({x}, {y}, {z})"),
            [x, y, _] => format!("({x}, {y})"),
        };
        let mut details = Vec::new();
        match orders
            .iter()
            .rfind(|order| order.position != first.position)
        {
            Some(last) if orders.len() == 2 => {
                details.push(format!("at {} and {}", place(first), place(last)))
            }
            Some(last) => details.push(format!("at {} … {}", place(first), place(last))),
            None if first.spot != NO_SPOT || first.position != [0; 3] => {
                details.push(format!("at {}", place(first)))
            }
            None => {}
        }
        if let Some((camp, _)) = first.camp() {
            details.push(format!("camp {}", printable(self.level.camp_name(camp))));
        }
        details.extend(self.quirks(first, step.director));
        if first.speed != ONE {
            details.push(format!(
                "speed {:.2}",
                f64::from(first.speed) / f64::from(ONE)
            ));
        }
        if let Some(name) = self.uses.name(first) {
            details.push(format!("from {}", printable(name)));
        }
        details
    }

    /// One line for orders that differ only in their places.
    fn group(&mut self, step: &Step<'_>, orders: &[SpawnOrder], alive: u64) -> io::Result<()> {
        let (tick, details) = (step.tick, self.details(step, orders));
        let name = printable(self.level.kind_name(orders[0].kind));
        write!(
            self.out,
            "{:>8}  {alive:>5}  {:>3} {name}",
            self.clock.stamp(tick),
            members(orders)
        )?;
        if !details.is_empty() {
            write!(
                self.out,
                "{}  {FAINT}{}{FAINT:#}",
                self.padding(&name),
                details.join(", ")
            )?;
        }
        writeln!(self.out)
    }

    /// One line for all that is announced with one delay. Places and properties are shown when the orders come.
    fn warnings(&mut self, step: &Step<'_>, mut alive: u64) -> io::Result<()> {
        let mut by_delay = BTreeMap::<u64, BTreeMap<Kind, u64>>::new();
        for (order, delay) in step.incoming() {
            *by_delay
                .entry(delay)
                .or_default()
                .entry(order.kind)
                .or_default() += u64::from(order.count);
        }
        for (delay, kinds) in by_delay {
            alive += kinds.values().sum::<u64>();
            let kinds = kinds
                .iter()
                .map(|(&kind, count)| format!("{count} {}", self.level.kind_name(kind)));
            writeln!(
                self.out,
                "{:>8}  {alive:>5}  {NOTICE}incoming in {}: {}{NOTICE:#}",
                self.clock.stamp(step.tick),
                self.clock.length(delay),
                printable(&Vec::from_iter(kinds).join(", ")),
            )?;
        }
        Ok(())
    }

    fn padding(&self, name: &str) -> String {
        " ".repeat(self.name_width.saturating_sub(name.width()))
    }
}

impl Printer for Timeline<'_> {
    fn step(&mut self, step: &Step<'_>) -> io::Result<()> {
        self.has_depth |= step.orders.iter().any(|order| order.position[2] != 0);
        self.happenings(step)?;
        // An announced member has counted as alive since then.
        let mut added = (step.orders.iter().zip(step.decided))
            .map(|(order, &decided)| u64::from(if decided == step.tick { order.count } else { 0 }));
        let announced: u64 = step.incoming().map(|it| u64::from(it.0.count)).sum();
        let mut alive = step
            .alive
            .saturating_sub(added.clone().sum::<u64>() + announced);
        let looks = |order: &SpawnOrder| {
            (
                order.kind,
                order.speed,
                order.camp().map(|it| it.0),
                step.director.properties(order),
            )
        };
        self.uses.record(step.orders);
        let are_alike = |a: &SpawnOrder, b: &SpawnOrder| {
            looks(a) == looks(b) && self.uses.name(a) == self.uses.name(b)
        };
        for orders in Vec::from_iter(step.orders.chunk_by(are_alike)) {
            alive += added.by_ref().take(orders.len()).sum::<u64>();
            self.totals[orders[0].kind.index()] += members(orders);
            self.group(step, orders, alive)?;
        }
        self.warnings(step, alive)?;
        self.rests(step)?;
        if step.events.contains(&Event::Finished) {
            self.heading(step.tick, "finished")?;
        }
        if step.alive > self.peak {
            (self.peak, self.peak_tick) = (step.alive, step.tick);
        }
        Ok(())
    }

    fn finish(&mut self, playthrough: &Playthrough<'_>) -> io::Result<()> {
        let (total, length) = (
            self.totals.iter().sum::<u64>(),
            self.clock.length(playthrough.length()),
        );
        match total {
            0 => writeln!(self.out, "\nNothing spawned in {length}.")?,
            _ => writeln!(
                self.out,
                "\n{BOLD}{total} spawned in {length}.{BOLD:#} The most alive at once was {}, at {}.",
                self.peak,
                self.clock.stamp(self.peak_tick)
            )?,
        }
        let mut kinds: Vec<_> = self
            .level
            .kinds()
            .zip(self.totals.iter().copied())
            .filter(|&(_, count)| count > 0)
            .collect();
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let most = kinds.first().map_or(1, |&(_, count)| count);
        for (kind, count) in kinds {
            let name = printable(self.level.kind_name(kind));
            let bar = "■".repeat(count.saturating_mul(LONGEST_BAR).div_ceil(most) as usize);
            let digits = most.to_string().len();
            writeln!(
                self.out,
                "  {name}{}  {count:>digits$}  {FAINT}{bar}{FAINT:#}",
                self.padding(&name)
            )?;
        }
        self.uses.print(&mut self.out)?;
        self.out.flush()
    }
}

fn members(orders: &[SpawnOrder]) -> u64 {
    orders.iter().map(|order| u64::from(order.count)).sum()
}

fn has_depth(level: &Level) -> bool {
    let sets = level.spot_sets().filter_map(|set| level.spots(set));
    let mut corners = sets.flat_map(|spots| {
        let regions = spots.regions.iter().flat_map(|it| [&it.min, &it.max]);
        spots.points.iter().chain(regions)
    });
    level.blueprint().up != Axis::Z || corners.any(|corner| corner[2] != 0)
}
