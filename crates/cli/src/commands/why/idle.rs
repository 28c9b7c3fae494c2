//! The phases and spawns of which the runtime says nothing, because they are not running.

use std::collections::HashSet;

use wavesmith::authoring::{Action, Item, Scope};
use wavesmith::{Kind, Status};
use wavesmith_sim::{Part, phases};

use super::{Answer, Moment, reasons};

impl Moment<'_> {
    pub(super) fn idle(&self, statuses: &[Status]) -> Vec<Answer> {
        let level = self.director.level();
        let script = &level.blueprint().script;
        let running: HashSet<_> = statuses
            .iter()
            .filter_map(|status| reasons::item(status.activity))
            .collect();
        let phases = phases(level).enumerate().map(|(index, (segment, _))| {
            (
                Item::Phase(index),
                segment.map_or(Scope::Level, Scope::Segment),
            )
        });
        let spawns = script.scopes().flat_map(|scope| {
            script
                .actions_of(scope)
                .filter_map(move |action| match *action {
                    Action::Spawn(spawn) => Some((Item::Spawn(spawn as usize), scope)),
                    _ => None,
                })
        });
        let idle = phases
            .chain(spawns)
            .filter(|(item, _)| !running.contains(item));
        let mut answers: Vec<_> = idle
            .map(|(item, scope)| self.idle_answer(item, scope))
            .collect();
        answers.sort_by_key(|answer| answer.place);
        answers
    }

    fn idle_answer(&self, item: Item, scope: Scope) -> Answer {
        let level = self.director.level();
        let is_current = |segment: u32| {
            self.director
                .progress()
                .segment
                .is_some_and(|it| it.index() == segment as usize)
        };
        let boss = |boss: u32| {
            level.kind_name(Kind::from_index(
                level.blueprint().script.bosses[boss as usize].kind as usize,
            ))
        };
        let (reason, message) = match scope {
            _ if self.spawning.contains(&item) => {
                ("spawning", "gives its last on this tick".to_owned())
            }
            _ if self.seen.contains(&item) => ("ended", "has done its spawning".to_owned()),
            Scope::Segment(segment) if !is_current(segment) => (
                "not_started",
                format!(
                    "{} is not running",
                    self.wording().part(Part::Segment(segment))
                ),
            ),
            Scope::Stage { boss: index, .. } => (
                "not_started",
                format!("boss {} has not called for it", boss(index)),
            ),
            Scope::Death { boss: index } => (
                "not_started",
                format!("comes when boss {} is killed", boss(index)),
            ),
            _ => ("not_started", "has not been set off".to_owned()),
        };
        let place = self.mapped(item).map(|mapped| mapped.head);
        let subject = match (place, item) {
            (Some(place), _) => self.quote(place),
            (None, Item::Phase(index)) => self.wording().part(Part::Phase(index as u32)),
            (None, Item::Spawn(index)) => format!("spawn number {}", index + 1),
            (None, _) => String::new(),
        };
        Answer {
            subject,
            place,
            reason,
            message,
            labels: Vec::new(),
        }
    }
}
