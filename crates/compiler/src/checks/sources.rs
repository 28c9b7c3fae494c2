//! The load checks of spawns and camps, in the designer's words.

use wavesmith::authoring::{Cast, Field, Item, Problem, SpawnId};
use wavesmith::{Camp, DirectorError};

use super::Checker;
use crate::{Code, Diagnostic};

impl Checker<'_, '_> {
    pub(super) fn word_for_source(&self, problem: &Problem) -> Option<Diagnostic> {
        let item = problem.item;
        let error =
            |code: Code, name, message: &str| Some(code.error(self.field(item, name)?, message));
        Some(match problem.error {
            DirectorError::BatchOverCap { spawn, cost, cap } => {
                self.batch_over_cap(problem, spawn, cost, cap)?
            }
            DirectorError::HugeBatch { .. } => {
                let at = self.field(item, "batch").or(self.field(item, "count"))?;
                Code::OutOfRange
                    .error(at, "a batch has at most 4,096 members")
                    .with_help("give the spawn a smaller `batch`")
            }
            DirectorError::Flood { spawn } if !self.lowered.cap_is_lost => {
                self.sound(item)?;
                if let Cast::Table(table) = self.blueprint.spawns[SpawnId::from_index(spawn)].cast {
                    self.sound(Item::Table(table.index()))?;
                }
                error(
                    Code::EndlessFlood,
                    "count",
                    "nothing limits this endless spawn",
                )?
                .with_help("give it `every` or a `cap`; a cap does not limit members of cost 0")
            }
            DirectorError::BadSlots { .. } => error(
                Code::OutOfRange,
                "slots",
                "a camp has from 1 to 65,536 slots",
            )?,
            DirectorError::CampOverCap { camp } => {
                self.sound(Item::Table(
                    self.blueprint.camps[Camp::from_index(camp)].table.index(),
                ))?;
                let owner = problem.other?;
                let message = format!(
                    "no group of {} fits {}",
                    self.title(item),
                    self.cap_title(owner)
                );
                error(Code::OverCap, "table", &message)?
                    .with_label(self.field(owner, "cap")?, "the cap is set here")
                    .with_help("raise the cap, or lower the entries' `cost`")
            }
            DirectorError::BadLeash { .. } => {
                let [tether, limit] = [
                    self.field(item, "leash.tether")?,
                    self.field(item, "leash.break")?,
                ];
                let message = format!(
                    "this leash breaks at {}, which is not beyond its tether of {}",
                    self.text(limit),
                    self.text(tether)
                );
                let label = if tether < limit {
                    "the tether"
                } else {
                    "where it breaks"
                };
                Code::BadLeash.error(tether.max(limit), message)
                    .with_label(tether.min(limit), label)
                    .with_help("a leash starts to stretch at `tether` and breaks at `break`, so `break` must be larger")
            }
            DirectorError::BadBand => {
                error(Code::BadBand, "near", "this range of distances is empty")?.with_help(
                    "the nearer distance comes first, and the farther one is not included",
                )
            }
            _ => return None,
        })
    }

    fn batch_over_cap(
        &self,
        problem: &Problem,
        spawn: usize,
        cost: u64,
        cap: u32,
    ) -> Option<Diagnostic> {
        let (mapped, owner) = (self.sound(problem.item)?, problem.other?);
        if let Cast::Table(table) = self.blueprint.spawns[SpawnId::from_index(spawn)].cast {
            self.sound(Item::Table(table.index()))?;
        }
        let (at, what, help) = match problem.field {
            Field::Batch => (
                mapped.field("batch")?,
                "a batch",
                "a batch comes all at once: make it smaller, or raise the cap",
            ),
            Field::Count => (
                mapped.field("count")?,
                "this group",
                "a shape comes all at once: give it a smaller `batch`, or raise the cap",
            ),
            _ => (
                mapped.head,
                "each of these",
                "raise the cap, or lower the `cost`",
            ),
        };
        let message = format!(
            "{what} costs {cost}, so it can never fit {} of {cap}",
            self.cap_title(owner)
        );
        let message = match owner {
            Item::Level | Item::Spawn(_) => message,
            _ => format!(
                "{what} costs {cost}, so it can never fit {}, which is {cap}",
                self.cap_title(owner)
            ),
        };
        let error = Code::OverCap.error(at, message);
        Some(
            error
                .with_label(self.field(owner, "cap")?, "the cap is set here")
                .with_help(help),
        )
    }
}
