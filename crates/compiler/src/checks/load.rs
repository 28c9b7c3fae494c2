//! Puts each failed load check on the value at fault, in the designer's words.
//!
//! A value that could not be read is not in the source map, so a check that its stand-in fails finds no place,
//! and is dropped.

use wavesmith::authoring::{Field, Item, PhaseId, Problem, RampPart, TableId};
use wavesmith::{Cycle, DirectorError, Window};

use super::Checker;
use crate::eval::bad_share;
use crate::lower::ramp_key;
use crate::{Code, Diagnostic, Edit, Location, edits, limits};

impl Checker<'_, '_> {
    pub(super) fn load_checks(&mut self) {
        let level = self.blueprint;
        let (mut windows, mut cycles) = (Vec::new(), Vec::new());
        for (own_windows, own_cycles) in level.clocks().map(|clock| level.quiet_times_of(clock)) {
            windows.extend(own_windows);
            cycles.extend(own_cycles);
        }
        for problem in self.blueprint.problems() {
            self.failed.insert(problem.item);
            // Past the most that a report keeps, wording more errors would only take time.
            if self.found.len() <= limits::DIAGNOSTICS {
                self.found.extend(self.word(&problem, &windows, &cycles));
            }
        }
    }

    fn word(&self, problem: &Problem, windows: &[Window], cycles: &[Cycle]) -> Option<Diagnostic> {
        let item = problem.item;
        let error =
            |code: Code, name, message: &str| Some(code.error(self.field(item, name)?, message));
        Some(match problem.error {
            DirectorError::TickRate => error(Code::OutOfRange, "tick_rate", "`tick_rate` must be at least 1")?
                .with_help("it is how many ticks the game runs in a second, usually 60"),
            DirectorError::ZeroWeight { table } => self.empty_table(table)?,
            DirectorError::DuplicateEntry { id } => {
                let other = problem.other?;
                error(Code::DuplicateId, "id", &format!("{} has id {id}, and so has {}", self.title(item), self.name(other)))?
                    .with_label(self.field(other, "id")?, "it is first used here")
                    .with_help("no two entries share an id, even in different tables; without `id`, an entry takes a free one")
            }
            DirectorError::BadPhase { phase } => {
                let phase = self.blueprint.phases[PhaseId::from_index(phase)].plain;
                self.empty_span(item, phase.start, phase.end)?
            }
            DirectorError::BadWindow { window } => self.empty_span(item, windows[window].start, windows[window].end)?,
            DirectorError::EmptySpots { .. } => error(Code::EmptyList, "spots", "this spot set is empty")?
                .with_help("list indexes into the game's spots, as in `[0, 2]`, or points, as in `[(0, 0), (10, 0)]`"),
            DirectorError::Overlap { first, second } => self.overlap(first, second)?,
            DirectorError::ZeroCap { .. } => {
                let owner = problem.other?;
                let message = format!("{} is 0, so {} can spawn nothing", self.cap_title(owner), self.title(item));
                Code::ZeroCap.error(self.field(owner, "cap")?, message)
                    .with_label(self.field(item, "rate")?, "its rate is set here")
                    .with_help("raise the cap; for no cap at all, leave it out")
            }
            DirectorError::Unspawnable { phase } => self.unspawnable(PhaseId::from_index(phase))?,
            DirectorError::BadRamp { .. } => self.bad_ramp(item, problem.field)?,
            DirectorError::BadLine { .. } => match problem.field {
                Field::LineSpread => negative_spread(self.field(item, "line.spread")?),
                Field::LineMax => error(Code::OutOfRange, "line.count", "a line has at most 4,096 members")?,
                _ => error(Code::OutOfRange, "line.count", "a line needs at least 1 member")?,
            },
            DirectorError::BadSpread => negative_spread(self.field(item, "spread").or(self.field(item, "line.spread"))?),
            DirectorError::BadCycle { cycle } => self.bad_cycle(item, problem.field, cycles[cycle])?,
            DirectorError::BadJitter { .. } => {
                bad_share(self.lowered.sources, self.field(item, "jitter")?, "`jitter` must be from 0% to below 100%")
            }
            _ => self.word_for_source(problem)?,
        })
    }

    fn empty_table(&self, table: usize) -> Option<Diagnostic> {
        let (item, entries) = (
            Item::Table(table),
            &self.blueprint.tables[TableId::from_index(table)].entries,
        );
        let (at, title) = (self.sound(item)?.name, self.title(item));
        if entries.is_empty() {
            let error = Code::EmptyTable.error(at, format!("{title} has no entries"));
            return Some(error.with_help("add one, such as `entry grunt`"));
        }
        let error = Code::EmptyTable
            .error(at, format!("every entry of {title} has a weight of 0"))
            .with_help("give at least one a weight above 0");
        let weights = (0..entries.len().min(8))
            .filter_map(|entry| self.field(Item::Entry { table, entry }, "weight"));
        Some(weights.fold(error, |error, weight| {
            error.with_label(weight, "never picked")
        }))
    }

    fn empty_span(&self, item: Item, start: u64, end: u64) -> Option<Diagnostic> {
        let (at, title) = (self.field(item, "span")?, self.title(item));
        let (from, to) = (self.time(start), self.time(end));
        let span = format!("{from}..{}", self.time(start.saturating_add(end)));
        let (message, help) = if end < start {
            let help = format!(
                "the second time is when it ends, not how long it lasts; to last {to}, write `{span}`"
            );
            (
                format!("{title} ends at {to}, before it starts at {from}"),
                help,
            )
        } else {
            let help = format!(
                "it must last at least one tick, which is 1/{} of a second",
                self.lowered.tick_rate
            );
            (
                format!("{title} starts and ends at {from}, so it never runs"),
                help,
            )
        };
        let error = Code::EmptySpan.error(at, message).with_help(help);
        Some(match (1..start).contains(&end) {
            true => error.with_fix(format!("write `{span}`"), at, span),
            false => error,
        })
    }

    fn overlap(&self, first: usize, second: usize) -> Option<Diagnostic> {
        let [earlier, later] =
            [first, second].map(|it| self.blueprint.phases[PhaseId::from_index(it)].plain);
        let (first, second) = (Item::Phase(first), Item::Phase(second));
        let during = |start, end| match end {
            u64::MAX => format!("from {} on", self.time(start)),
            _ => format!("from {} to {}", self.time(start), self.time(end)),
        };
        let shared = during(earlier.start.max(later.start), earlier.end.min(later.end));
        let message = format!(
            "{} overlaps {} {shared}",
            self.title(second),
            self.name(first)
        );
        let label = format!(
            "{} runs {}",
            self.name(first),
            during(earlier.start, earlier.end)
        );
        let allow = match self.field(Item::Level, "overlap") {
            Some(value) => Edit::new(value, "true"),
            None => edits::add_at_top(self.lowered.sources, "overlap: true"),
        };
        Some(
            Code::PhaseOverlap.error(self.field(second, "span")?, message)
                .with_label(self.field(first, "span")?, label)
                .with_help("move one of them, or write `overlap: true` at the top of the file to let phases share time")
.with_fix_of_edits("write `overlap: true`", [allow]),
        )
    }

    fn bad_ramp(&self, item: Item, field: Field) -> Option<Diagnostic> {
        let Field::Ramp(ramp, part) = field else {
            return None;
        };
        let name = ramp_key(ramp, None);
        let at = self
            .field(item, ramp_key(ramp, Some(part)))
            .or(self.field(item, name))?;
        Some(match part {
            RampPart::Steps => Code::OutOfRange
                .error(at, "a ramp needs at least 2 steps")
                .with_help("it takes one step for its first value, and one for its last"),
            _ => Code::OutOfRange.error(at, format!("`{name}` cannot be negative")),
        })
    }

    fn bad_cycle(&self, item: Item, field: Field, cycle: Cycle) -> Option<Diagnostic> {
        let error =
            |name, message: String| Some(Code::BadCycle.error(self.field(item, name)?, message));
        // Of two values in conflict, the later takes the blame.
        let conflict = |names: [&str; 2], message, label: &str| {
            let [one, other] = [self.field(item, names[0])?, self.field(item, names[1])?];
            let label = format!("{label} `{}`", names[usize::from(other < one)]);
            Some(
                Code::BadCycle
                    .error(one.max(other), message)
                    .with_label(one.min(other), label),
            )
        };
        let [start, every, length, end] =
            [cycle.start, cycle.every, cycle.length, cycle.end].map(|it| self.time(it));
        match field {
            Field::CycleEvery => error(
                "every",
                "a cycle's `every` must be at least one tick".to_owned(),
            ),
            Field::CycleLength if cycle.length == 0 => error(
                "length",
                "a cycle's `length` must be at least one tick".to_owned(),
            ),
            Field::CycleLength => {
                let message = format!(
                    "this cycle is quiet for {length} in every {every}, which is all the time"
                );
                let error = conflict(["length", "every"], message, "together with this")?;
                Some(error.with_help(
                    "`length` must be shorter than `every`, which is the time from one lull's start to the next",
                ))
            }
            _ => {
                let message = format!("this cycle stops at {end}, but only starts at {start}");
                let error = conflict(["from", "until"], message.clone(), "together with this")
                    .or(error("until", message))?;
                Some(error.with_help("`until` is a time on the clock, and must come after `from`"))
            }
        }
    }
}

fn negative_spread(at: Location) -> Diagnostic {
    Code::OutOfRange
        .error(at, "`spread` cannot be negative")
        .with_help("members are moved in both directions, so `4` means from -4 to 4")
}
