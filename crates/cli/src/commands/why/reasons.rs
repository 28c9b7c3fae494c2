//! The runtime's answers, in a designer's words and with their places in the source.

use std::slice;

use wavesmith::authoring::preview::Preview;
use wavesmith::authoring::{Item, Scope};
use wavesmith::{Activity, CapOwner, Reason, Status};
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::Mapped;
use wavesmith_sim::{Wording, phases};

use super::{Answer, Moment};

impl Moment<'_> {
    pub(super) fn answer(&self, status: &Status) -> Answer {
        let (mapped, condition) = self.written(status.activity);
        let described = self.director.describe(status);
        let subject = match mapped {
            Some(mapped) => self.quote(mapped.head),
            None => described.split(": ").next().unwrap_or_default().to_owned(),
        };
        let (mut reason, mut message) = self.reason(status).unwrap_or(("other", described));
        if item(status.activity).is_some_and(|item| self.spawning.contains(&item)) {
            (reason, message) = (
                "spawning",
                format!("spawns on this tick; then it {message}"),
            );
        }
        if let Activity::Spawn {
            left: Some(left), ..
        } = status.activity
        {
            message += &format!("; {left} still to come");
        }
        let field = |name: &str| mapped.and_then(|mapped| mapped.field(name));
        let labels = match (&status.reason, status.activity) {
            (Reason::Condition { false_parts, .. }, _) => {
                let parts = false_parts
                    .iter()
                    .filter_map(|&part| mapped?.step(condition, part));
                parts
                    .map(|part| (part, format!("`{}` is false", self.quote(part))))
                    .collect()
            }
            (&Reason::Cap { owner, .. }, _) => self.label(
                self.cap(owner).1.and_then(|it| it.field("cap")),
                "the cap is",
            ),
            (&Reason::Reserved(spawn), _) => self.label(
                self.mapped(Item::Spawn(spawn as usize)).map(|it| it.head),
                "the room is for",
            ),
            (Reason::Quiet(_), Activity::Phase(phase)) => self.lulls_over(phase),
            (Reason::Resting(_), _) => [
                self.label(field("after_spawns"), "after spawns, it rests for"),
                self.label(field("on_clear"), "on clear, it rests for"),
            ]
            .concat(),
            (Reason::Charging, _) => self.label(field("rate"), "its rate is"),
            (Reason::NoSpot, _) => self.label(field("near"), "it must be within"),
            (Reason::NothingEligible, _) => self.label(field("table"), "it picks from"),
            _ => Vec::new(),
        };
        Answer {
            subject,
            place: mapped.map(|mapped| mapped.head),
            reason,
            message,
            labels,
        }
    }

    /// A word for programs, and a sentence that has the activity for its subject.
    fn reason(
        &self,
        Status {
            activity, reason, ..
        }: &Status,
    ) -> Option<(&'static str, String)> {
        let verb = match activity {
            Activity::Rule { .. } => "fires",
            Activity::SegmentEnd(_) => "ends",
            Activity::Stage { .. } => "begins",
            _ => "spawns",
        };
        let moment = |tick: u64| {
            format!(
                "{} ({} from now)",
                self.clock.length(tick),
                self.clock.length(tick.saturating_sub(self.tick))
            )
        };
        Some(match (reason, activity) {
            (Reason::Ready, _) => ("ready", format!("{verb} on the next tick")),
            (Reason::NotUntil(u64::MAX), _) => ("waiting", format!("never {verb}")),
            (&Reason::NotUntil(tick), Activity::Phase(_)) => ("waiting", format!("starts at {}", moment(tick))),
            (&Reason::NotUntil(tick), Activity::Camp(_)) => ("waiting", format!("refills a slot at {}", moment(tick))),
            (&Reason::NotUntil(tick), _) => ("waiting", format!("{verb} at {}", moment(tick))),
            (Reason::Charging, _) => ("charging", "is running, and is between two spawns".to_owned()),
            (&(Reason::Quiet(tick) | Reason::Resting(tick)), _) => ("lull", format!("is in a lull until {}", moment(tick))),
            (Reason::Condition { .. }, _) => ("condition", format!("{verb} when its condition holds")),
            (Reason::NotCleared, _) => {
                let remaining = self.director.progress().remaining;
                ("not_cleared", format!("ends when it is cleared, with {remaining} alive or still to come"))
            }
            (&Reason::Cap { owner, cap, load, need, .. }, _) => {
                let (whose, fillers) = (self.cap(owner).0, self.fillers(owner));
                ("cap", format!("waits for room: it needs {need}, and {load} of {whose} cap of {cap} is taken by {fillers}"))
            }
            (Reason::Reserved(_), _) => ("reserved", "waits for room, which is being kept for an older spawn".to_owned()),
            (Reason::NothingEligible, _) => ("nothing_eligible", "has nothing to pick: each entry that it could take has a weight of 0, or a `from` still to come".to_owned()),
            (Reason::NoSpot, _) => ("no_spot", "waits for a spot: none is at the right distance from the focus".to_owned()),
            (&Reason::Bound(bound), _) => ("bound", format!("waits, because {}", Wording::bound(bound))),
            (Reason::Full, _) => ("full", "has every slot filled".to_owned()),
            (Reason::Ended, _) => ("ended", "has ended".to_owned()),
            _ => return None,
        })
    }

    /// Where an activity is written, and the field that holds its condition.
    fn written(&self, activity: Activity) -> (Option<&Mapped>, &'static str) {
        let map = self
            .source
            .map(|compiled| &compiled.compilation.internal.map);
        match activity {
            Activity::Rule { scope, rule, .. } => {
                (map.and_then(|map| map.rule(scope, rule as usize)), "head")
            }
            Activity::SegmentEnd(segment) => (self.mapped(Item::Segment(segment.index())), "until"),
            Activity::Stage { stage, .. } => {
                let scopes = self.director.level().blueprint().script.scopes();
                let scope = scopes
                    .filter(|scope| matches!(scope, Scope::Stage { .. }))
                    .nth(stage.index());
                (
                    map.zip(scope).and_then(|(map, scope)| map.scope(scope)),
                    "when",
                )
            }
            _ => (item(activity).and_then(|item| self.mapped(item)), "while"),
        }
    }

    /// Whose a cap is, and where that is written.
    fn cap(&self, owner: CapOwner) -> (&'static str, Option<&Mapped>) {
        let (whose, item) = match owner {
            CapOwner::Segment(segment) => ("the segment's", Some(Item::Segment(segment.index()))),
            CapOwner::Table(table) => ("the table's", Some(Item::Table(table as usize))),
            CapOwner::Spawn(spawn) => ("its own", Some(Item::Spawn(spawn as usize))),
            CapOwner::Entry(id) => {
                let mut tables = self.director.schedule().tables.iter().enumerate();
                let place = tables.find_map(|(table, it)| {
                    Some((table, it.entries.iter().position(|entry| entry.id == id)?))
                });
                (
                    "an entry's",
                    place.map(|(table, entry)| Item::Entry { table, entry }),
                )
            }
            _ => ("the level's", Some(Item::Level)),
        };
        (whose, item.and_then(|item| self.mapped(item)))
    }

    /// `4 brute (cost 20), 8 grunt`.
    pub(super) fn fillers(&self, owner: CapOwner) -> String {
        let each = self.director.fillers(owner).into_iter().map(|filler| {
            let cost = if filler.load == filler.alive {
                String::new()
            } else {
                format!(" (cost {})", filler.load)
            };
            format!(
                "{} {}{cost}",
                filler.alive,
                self.director.level().kind_name(filler.kind)
            )
        });
        Some(each.collect::<Vec<_>>().join(", "))
            .filter(|list| !list.is_empty())
            .unwrap_or("nothing".to_owned())
    }

    fn label(&self, place: Option<Location>, lead: &str) -> Vec<(Location, String)> {
        place
            .map(|place| (place, format!("{lead} `{}`", self.quote(place))))
            .into_iter()
            .collect()
    }

    /// The lulls and cycles that keep a phase quiet.
    fn lulls_over(&self, phase: u32) -> Vec<(Location, String)> {
        let level = self.director.level();
        let (schedule, own) = (
            level.schedule(),
            phases(level)
                .nth(phase as usize)
                .and_then(|(segment, _)| segment),
        );
        let segments = (0..).zip(&level.blueprint().script.segments);
        let inner = segments.map(|(index, it)| {
            (
                &it.lulls,
                &it.cycles,
                (own == Some(index)).then(|| self.director.progress().time),
            )
        });
        let clocks = [(&schedule.lulls, &schedule.cycles, Some(self.director.now()))]
            .into_iter()
            .chain(inner);

        let (mut windows, mut cycles) = (Vec::new(), Vec::new());
        for (its_lulls, its_cycles, time) in clocks {
            let is_quiet = |lulls, cycles| {
                time.is_some_and(|time| {
                    Preview::new(1, lulls, cycles).is_wholly_quiet(time..time.saturating_add(1))
                })
            };
            windows.extend(
                its_lulls
                    .iter()
                    .map(|lull| is_quiet(slice::from_ref(lull), &[])),
            );
            cycles.extend(
                its_cycles
                    .iter()
                    .map(|cycle| is_quiet(&[], slice::from_ref(cycle))),
            );
        }
        let items = (0..)
            .map(Item::Window)
            .zip(windows)
            .chain((0..).map(Item::Cycle).zip(cycles));
        let quiet = items.filter(|&(_, is_quiet)| is_quiet);
        quiet
            .flat_map(|(item, _)| {
                self.label(self.mapped(item).map(|it| it.whole), "it is kept quiet by")
            })
            .collect()
    }
}

pub(super) fn item(activity: Activity) -> Option<Item> {
    match activity {
        Activity::Phase(phase) => Some(Item::Phase(phase as usize)),
        Activity::Spawn { spawn, .. } => Some(Item::Spawn(spawn as usize)),
        Activity::Camp(camp) => Some(Item::Camp(camp.index())),
        _ => None,
    }
}
