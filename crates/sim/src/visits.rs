//! Measures each visit that one run makes to the level, a segment, a round or a phase.

use wavesmith::{Kind, Ratio, Source, SpawnOrder};

use crate::{Boundary, Measure, Part, Playthrough, Step};

/// One visit to a part, from its start to its end or to the end of the run.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) part: Part,
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) finished: bool,
    /// The last tick on which something spawned, died, began, ended or was announced.
    pub(crate) last_change: u64,
    /// By the index of each kind.
    kinds: Vec<KindTotals>,
    all: KindTotals,
    peak_load: u64,
    last_spawn: u64,
    longest_silence: u64,
    longest_life: u64,
    sums: Vec<PropertyTotals>,
    time_at_cap: u64,
    /// The tick by which every order that was announced during it has come, or been cancelled.
    last_due: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KindTotals {
    pub(crate) total: u64,
    peak: u64,
    first: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
struct PropertyTotals {
    property: u32,
    total: Ratio,
    peak: Ratio,
}

impl KindTotals {
    fn spawned(&mut self, count: u32, elapsed: u64) {
        self.total += u64::from(count);
        self.first.get_or_insert(elapsed);
    }
}

impl Visit {
    fn begin(part: Part, step: &Step<'_>) -> Self {
        let of_kind = |&peak| KindTotals {
            peak,
            ..KindTotals::default()
        };
        Self {
            part,
            start: step.tick,
            end: step.tick,
            finished: false,
            last_change: step.tick,
            kinds: step.alive_by_kind.iter().map(of_kind).collect(),
            all: KindTotals::default(),
            peak_load: 0,
            last_spawn: step.tick,
            longest_silence: 0,
            longest_life: 0,
            sums: (step.sums.properties.iter().zip(&step.sums.alive))
                .map(|(&(property, _), &peak)| PropertyTotals {
                    property,
                    total: Ratio::ZERO,
                    peak,
                })
                .collect(),
            time_at_cap: 0,
            last_due: 0,
        }
    }

    /// The kinds that spawned, or were alive at some point.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (Kind, &KindTotals)> {
        let all = self.kinds.iter().enumerate();
        let seen = all.filter(|(_, totals)| totals.total > 0 || totals.peak > 0);
        seen.map(|(index, totals)| (Kind::from_index(index), totals))
    }

    /// Returns `None` for the first spawn of something that never spawned, and for a property that was not added up.
    pub(crate) fn number(&self, measure: Measure) -> Option<Ratio> {
        let sums = |property| self.sums.iter().find(|it| it.property == property);
        match measure {
            Measure::Sum(property) => sums(property).map(|it| it.total),
            Measure::PeakSum(property) => sums(property).map(|it| it.peak),
            _ => self.value(measure).map(Ratio::from),
        }
    }

    /// As [`number`](Self::number), with a sum rounded to a whole number from 0 up.
    pub(crate) fn value(&self, measure: Measure) -> Option<u64> {
        let of = |kind: Option<Kind>| {
            kind.map_or(self.all, |kind| {
                self.kinds.get(kind.index()).copied().unwrap_or_default()
            })
        };
        Some(match measure {
            Measure::Total(kind) => of(kind).total,
            Measure::PeakAlive(kind) => of(kind).peak,
            Measure::FirstSpawn(kind) => of(kind).first?,
            Measure::PeakLoad => self.peak_load,
            Measure::LongestSilence => self.longest_silence.max(self.end - self.last_spawn),
            Measure::Sum(_) | Measure::PeakSum(_) => self.number(measure)?.round().max(0) as u64,
            Measure::LongestLife => self.longest_life,
            Measure::TimeAtCap => self.time_at_cap,
            Measure::Duration => self.end - self.start,
            Measure::Finishes => self.finished.into(),
        })
    }

    fn extend(&mut self, span: &Span) {
        self.end = span.end;
        self.last_change = self.last_change.max(span.last_change);
        self.time_at_cap += span.time_at_cap;
        self.longest_life = self.longest_life.max(span.longest_life);
        self.all.peak = self.all.peak.max(span.peak_alive);
        self.peak_load = self.peak_load.max(span.peak_load);
        for (sums, &peak) in self.sums.iter_mut().zip(&span.peak_sums) {
            sums.peak = sums.peak.max(peak);
        }
    }

    #[inline(always)]
    fn observe_output(&mut self, step: &Step<'_>) {
        for (order, delay) in step.incoming() {
            self.note_alive(order.kind, step);
            self.last_due = self.last_due.max(step.tick.saturating_add(delay));
        }
        for (position, order) in step.orders.iter().enumerate() {
            self.note_alive(order.kind, step);
            if self.is_own(order) {
                self.longest_silence = self.longest_silence.max(step.tick - self.last_spawn);
                self.last_spawn = step.tick;
                self.count_order(step, position, u64::MAX);
            }
        }
    }

    fn note_alive(&mut self, kind: Kind, step: &Step<'_>) {
        let totals = &mut self.kinds[kind.index()];
        totals.peak = totals.peak.max(step.alive_by_kind[kind.index()]);
    }

    /// Phases overlap, so each counts only its own spawns.
    fn is_own(&self, order: &SpawnOrder) -> bool {
        match self.part {
            Part::Phase(own) => matches!(order.source, Source::Phase { phase, .. } if phase == own),
            _ => true,
        }
    }

    /// Counts one of its own orders, if that was decided between its start and `end`. So an announced order counts for
    /// the part that announced it, even if it comes after that has ended.
    #[inline(always)]
    fn count_order(&mut self, step: &Step<'_>, position: usize, end: u64) {
        if (self.start..end).contains(&step.decided[position]) {
            let (order, elapsed) = (&step.orders[position], step.tick - self.start);
            self.kinds[order.kind.index()].spawned(order.count, elapsed);
            self.all.spawned(order.count, elapsed);
            for (index, sums) in self.sums.iter_mut().enumerate() {
                sums.total = sums.total + step.sums.of_order(position)[index];
            }
        }
    }

    fn count_late_orders(&mut self, step: &Step<'_>) {
        for (position, order) in step.orders.iter().enumerate() {
            if self.is_own(order) {
                self.count_order(step, position, self.end);
            }
        }
    }
}

/// What all the open visits have in common since the last boundary, so that it is measured only once.
#[derive(Default)]
struct Span {
    end: u64,
    last_change: u64,
    time_at_cap: u64,
    longest_life: u64,
    peak_alive: u64,
    peak_load: u64,
    /// Empty until a tick has been observed.
    peak_sums: Vec<Ratio>,
    // The state after the last tick.
    alive: u64,
    is_held: bool,
    oldest_spawn: Option<u64>,
}

impl Span {
    #[inline]
    fn advance_to(&mut self, until: u64) {
        if self.is_held {
            self.time_at_cap += until - self.end;
        }
        if let Some(spawn) = self.oldest_spawn {
            self.longest_life = self.longest_life.max(until.saturating_sub(spawn));
        }
        self.end = until;
    }

    #[inline(always)]
    fn observe(&mut self, step: &Step<'_>, has_activity: bool) {
        if std::mem::replace(&mut self.alive, step.alive) != step.alive || has_activity {
            self.last_change = step.tick;
        }
        self.peak_alive = self.peak_alive.max(step.alive);
        self.peak_load = self.peak_load.max(step.load);
        self.oldest_spawn = step.oldest_spawn;
        for (index, &alive) in step.sums.alive.iter().enumerate() {
            match self.peak_sums.get_mut(index) {
                Some(peak) => *peak = alive.max(*peak),
                None => self.peak_sums.push(alive),
            }
        }
    }

    /// Adds it to the open visits, and starts the next.
    fn close(&mut self, open: &mut [Visit]) {
        open.iter_mut().for_each(|visit| visit.extend(self));
        (
            self.time_at_cap,
            self.longest_life,
            self.peak_alive,
            self.peak_load,
        ) = (0, 0, 0, 0);
        self.peak_sums.clear();
    }
}

/// Plays until the level finishes, or for `length` ticks, and calls `done` as each visit to a
/// `wanted` part ends. Returns whether the level finished.
pub(crate) fn measure(
    playthrough: &mut Playthrough<'_>,
    length: u64,
    wanted: impl Fn(Part) -> bool,
    mut done: impl FnMut(&Visit),
) -> bool {
    let mut open: Vec<Visit> = Vec::new();
    // Those that have ended, but may have announced orders still to come.
    let mut ended: Vec<Visit> = Vec::new();
    let (mut span, mut end, mut finished) = (Span::default(), length, false);
    // Play one extra tick: a part that ends exactly at `length` has finished, but its end is only
    // reported on the following tick.
    while !finished && let Some(step) = playthrough.next_change(length.saturating_add(1)) {
        let in_time = step.tick < length;
        span.advance_to(step.tick);
        if !step.boundaries.is_empty() {
            span.close(&mut open);
        }
        for &boundary in step.boundaries {
            match boundary {
                Boundary::Began(part) if wanted(part) && (in_time || part == Part::Level) => {
                    open.push(Visit::begin(part, &step))
                }
                Boundary::Began(_) => {}
                // A level that needed orders from the extra tick did not finish in time.
                Boundary::Ended(Part::Level) => {
                    (end, finished) = (step.tick, in_time || step.orders.is_empty())
                }
                Boundary::Ended(part) => {
                    let visits = open.extract_if(.., |visit| visit.part == part);
                    ended.extend(visits.map(|visit| Visit {
                        finished: true,
                        ..visit
                    }));
                }
            }
        }
        span.is_held = step.held_by_a_cap;
        if in_time {
            let has_output = !(step.orders.is_empty() && step.events.is_empty());
            span.observe(&step, has_output || !step.boundaries.is_empty());
            if has_output {
                open.iter_mut()
                    .for_each(|visit| visit.observe_output(&step));
            }
        }
        if !ended.is_empty() {
            (ended.iter_mut().filter(|_| in_time)).for_each(|visit| visit.count_late_orders(&step));
            ended
                .extract_if(.., |visit| visit.last_due <= step.tick)
                .for_each(|visit| done(&visit));
        }
    }
    ended.iter().for_each(&mut done);
    if !finished && playthrough.is_out_of_work() {
        end = end.min(playthrough.now());
    }
    span.advance_to(end);
    span.close(&mut open);
    for visit in open {
        done(&Visit { finished, ..visit });
    }
    finished
}
