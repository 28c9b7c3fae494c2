//! Indexes a level by what the analysis asks of it.

use foldhash::{HashMap, HashSet};
use wavesmith::Segment;
use wavesmith::authoring::{Action, Cast, IdVec, Scope, Subject};

use super::{Flow, Site, Source};

impl Flow<'_, '_, '_> {
    pub(super) fn gather(&mut self) {
        self.gather_sites();
        self.gather_actions();
        self.gather_sources();
        self.gather_pins();
        self.gather_ways_back();
    }

    fn gather_sites(&mut self) {
        let map = &self.checker.lowered.map;

        for scope in self.level.scopes() {
            let first = self.sites.len();
            let rules = self.level.rules_of(scope).iter().enumerate();
            self.sites.extend(rules.map(|(index, rule)| Site {
                scope,
                rule: Some(rule),
                actions: &rule.actions,
                mapped: map.rule(scope, index),
            }));
            match scope {
                Scope::Segment(_) => drop(self.segment_sites.push(first..self.sites.len())),
                Scope::Death { boss } => self.sites.push(Site {
                    scope,
                    rule: None,
                    actions: &self.level.bosses[boss].on_death,
                    mapped: map.scope(scope),
                }),
                _ => {}
            }
        }
        self.fires = vec![false; self.sites.len()];
    }

    fn gather_actions(&mut self) {
        for (index, site) in self.sites.iter().enumerate() {
            for action in site.actions {
                match *action {
                    Action::Spawn(spawn) => self.spawn_sites[spawn] = index,
                    Action::Checkpoint(checkpoint) => self.checkpoint_sites[checkpoint].push(index),
                    Action::Dismiss(subject) => drop(self.dismissed.insert(subject)),
                    Action::Goto(segment) => drop(self.jumped_to.insert(segment)),
                    Action::Scroll(_) => drop(self.scrolling.insert(match site.scope {
                        scope @ Scope::Segment(_) => scope,
                        _ => Scope::Level,
                    })),
                    Action::Emit(_)
                    | Action::Set { .. }
                    | Action::Weight { .. }
                    | Action::If { .. }
                    | Action::Else { .. } => {}
                }
            }
        }
    }

    fn gather_sources(&mut self) {
        for (index, phase) in self.level.phases.enumerate() {
            self.sources
                .insert(Subject::Phase(index), vec![Source::Phase(index)]);
            self.table_users[phase.table()].push(Source::Phase(index));
        }
        for (index, camp) in self.level.camps.enumerate() {
            self.sources
                .insert(Subject::Camp(index), vec![Source::Camp]);
            self.table_users[camp.table].push(Source::Camp);
        }
        for (index, spawn) in self.level.spawns.enumerate() {
            if let Cast::Table(table) = spawn.cast {
                self.table_users[table].push(Source::Spawn(index));
            }
        }
        for (table, contents) in self.level.tables.enumerate() {
            // A table that nothing picks from gives nothing, and passing over many would cost steps that are not counted.
            let is_used = !self.table_users[table].is_empty();
            for entry in &contents.entries {
                self.level.visit_kinds(entry, &mut |kind| {
                    let kind = Subject::Kind(kind);
                    if is_used {
                        self.sources
                            .entry(kind)
                            .or_default()
                            .push(Source::Table(table));
                    }
                    if self.dismissed.contains(&kind) {
                        self.dismissed_tables.insert(table);
                    }
                });
            }
        }
        for index in self.level.spawns.ids() {
            let subjects = self.subjects(index);
            self.dismissed_spawns
                .push(subjects.iter().any(|it| self.dismissed.contains(it)));
            for subject in subjects {
                self.sources
                    .entry(subject)
                    .or_default()
                    .push(Source::Spawn(index));
            }
        }
    }

    /// Any segment below may follow one that has run, and so may whatever those jump back to.
    fn gather_ways_back(&mut self) {
        let segments = &self.level.segments;
        let mut lowest: IdVec<Segment, _> = (segments.enumerate())
            .map(|(index, it)| it.next.map_or(index, |next| index.min(next)))
            .collect();
        for segment in segments.ids() {
            if self.level.rounds_of(segment).is_some() {
                lowest[segment] = lowest[segment].min(self.owner_of_rounds(segment));
            }
        }
        for site in &self.sites {
            for action in site.actions {
                if let Action::Goto(to) = *action {
                    // A rule outside the segments may fire during any, as if it were the last one's.
                    let from = match site.scope {
                        Scope::Segment(segment) => segment,
                        _ => Segment::from_index(segments.len() - 1),
                    };
                    lowest[from] = lowest[from].min(to);
                }
            }
        }
        let mut below = Segment::from_index(segments.len());
        for own in lowest.iter_mut().rev() {
            below = below.min(*own);
            *own = below;
        }
        for index in segments.ids() {
            lowest[index] = lowest[lowest[index]];
        }
        self.earliest_after = lowest;
    }

    /// Only a scope's first rule counts: one that runs before a spawn starts may see its subjects finished.
    fn gather_pins(&mut self) {
        let firsts = self
            .sites
            .chunk_by(|a, b| a.scope == b.scope)
            .map(|sites| &sites[0]);
        for site in firsts.filter(|site| site.time() == Some(0)) {
            for spawn in site.sure_spawns() {
                if self.is_endless(spawn) {
                    let subjects = self.subjects(spawn).into_iter();
                    self.pinned
                        .extend(subjects.map(|subject| ((subject, site.scope), spawn)));
                }
            }
        }
        // A name starts afresh with any segment or boss that uses it, which hides a spawn that outlasts that.
        let mut homes = HashMap::<_, HashSet<_>>::default();
        for (spawn, &site) in self.level.spawns.iter().zip(&self.spawn_sites) {
            if let Some(label) = spawn.label {
                homes
                    .entry(Subject::Label(label))
                    .or_default()
                    .insert(self.sites[site].scope);
            }
        }
        self.pinned.retain(|(subject, scope), _| {
            matches!(scope, Scope::Segment(_)) || homes.get(subject).is_none_or(|it| it.len() == 1)
        });
    }
}
