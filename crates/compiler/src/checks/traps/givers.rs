//! Finds the spawns, phases and camps that give a subject's members.

use wavesmith::Camp;
use wavesmith::authoring::{
    Action, Cast, Item, PhaseId, Rule, Scope, SpawnId, Subject, TableId, Trigger,
};

use super::Traps;
use crate::Location;

#[derive(Clone, Copy)]
pub(super) enum Giver<'l> {
    /// With the rule that starts it, unless that is an `on death`.
    Spawn(SpawnId, Option<&'l Rule>),
    Phase(PhaseId),
    Camp(Camp),
}

impl Giver<'_> {
    pub fn item(self) -> Item {
        match self {
            Self::Spawn(spawn, _) => Item::Spawn(spawn.index()),
            Self::Phase(phase) => Item::Phase(phase.index()),
            Self::Camp(camp) => Item::Camp(camp.index()),
        }
    }
}

impl<'l> Traps<'_, 'l, '_> {
    /// Those that are written in one scope. Without a subject, all of them. `None` if the budget is used up.
    pub(super) fn givers(&self, scope: Scope, subject: Option<Subject>) -> Option<Vec<Giver<'l>>> {
        let level = self.level;
        self.spend(1 + level.rules_of(scope).len()).then_some(())?;
        let mut all = Vec::new();
        for rule in level.rules_of(scope) {
            self.spend(rule.actions.len());
            let spawns = rule.actions.iter().filter_map(Action::as_spawn);
            all.extend(spawns.map(|spawn| Giver::Spawn(spawn, Some(rule))));
        }
        match scope {
            Scope::Level => {
                all.extend(level.phases_of(None).map(Giver::Phase));
                all.extend(level.camps.ids().map(Giver::Camp));
            }
            Scope::Segment(segment) => all.extend(level.phases_of(Some(segment)).map(Giver::Phase)),
            Scope::Stage { .. } => {}
            Scope::Death { .. } => {
                let spawns = level.actions_of(scope).filter_map(Action::as_spawn);
                all.extend(spawns.map(|spawn| Giver::Spawn(spawn, None)));
            }
        }
        all.retain(|&giver| self.spend(1) && subject.is_none_or(|it| self.gives(giver, it)));
        self.spend(0).then_some(all)
    }

    /// Those of the whole level.
    pub(super) fn all_givers(&self, subject: Subject) -> Option<Vec<Giver<'l>>> {
        let each = self.level.scopes().map(|it| self.givers(it, Some(subject)));
        each.collect::<Option<Vec<_>>>().map(|all| all.concat())
    }

    fn gives(&self, giver: Giver<'_>, subject: Subject) -> bool {
        match (giver, subject, self.table_of(giver)) {
            (Giver::Phase(phase), Subject::Phase(meant), _) => phase == meant,
            (Giver::Camp(camp), Subject::Camp(meant), _) => camp == meant,
            (_, Subject::Kind(_) | Subject::Table(_), Some(table)) => {
                self.spend_on_table(table) && self.level.table_gives(table, subject)
            }
            (Giver::Spawn(spawn, _), ..) => {
                self.level.spawn_gives(&self.level.spawns[spawn], subject)
            }
            _ => false,
        }
    }

    /// Pays for a look at every entry of a table, and of the tables inside it.
    pub(super) fn spend_on_table(&self, table: TableId) -> bool {
        let mut entries = self.level.tables[table].entries.iter();
        entries.all(|it| self.spend(1) && it.inner_table().is_none_or(|it| self.spend_on_table(it)))
    }

    pub(super) fn table_of(&self, giver: Giver<'_>) -> Option<TableId> {
        match giver {
            Giver::Spawn(spawn, _) => match self.level.spawns[spawn].cast {
                Cast::Table(table) => Some(table),
                Cast::Named(_) => None,
            },
            Giver::Phase(phase) => Some(self.level.phases[phase].table()),
            Giver::Camp(camp) => Some(self.level.camps[camp].table),
        }
    }

    /// The tick of its scope on which it starts, if that is fixed.
    pub(super) fn start_of(&self, giver: Giver<'_>) -> Option<u64> {
        match giver {
            Giver::Spawn(_, rule) => {
                let time = rule
                    .filter(|it| it.trigger == Trigger::At)?
                    .head
                    .as_constant()?;
                Some(time.floor() as u64)
            }
            Giver::Phase(phase) => Some(self.level.phases[phase].plain.start),
            Giver::Camp(_) => Some(0),
        }
    }

    pub(super) fn head_of(&self, giver: Giver<'_>) -> Option<Location> {
        Some(self.checker.mapped(giver.item())?.head)
    }
}
