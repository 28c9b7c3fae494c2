//! Rules that come too late for a level without segments, which does not wait for a `when`.

use wavesmith::authoring::{Action, Op, Scope, Subject, Trigger};
use wavesmith::{Ratio, UNCAPPED};

use super::bounds::Bounds;
use super::facts::View;
use super::{Flow, Site, Source};
use crate::{Code, Diagnostic};

impl Flow<'_, '_, '_> {
    /// Warns of the first `when` that is to spawn something after all that keeps the level going.
    pub(super) fn finishes_early(&self) -> Option<Diagnostic> {
        if !self.level.segments.is_empty() || !self.level.camps.is_empty() {
            return None;
        }
        let holders = self.lasting_sources()?;
        let mut waiting = self
            .sites
            .iter()
            .zip(&self.fires)
            .filter(|&(site, &fires)| {
                let spawns = site.actions.iter().any(|it| it.as_spawn().is_some());
                fires
                    && spawns
                    && site.scope == Scope::Level
                    && site.trigger() == Some(Trigger::When)
            });
        let (first, _) = waiting.next().filter(|_| {
            // One that fires in time may start what keeps the level going for the others.
            let all = self.sites.iter().filter(|it| it.scope == Scope::Level);
            all.filter(|it| it.trigger() != Some(Trigger::At))
                .all(|site| self.comes_after(site, &holders))
        })?;
        let at = first.mapped?.field("head")?;
        let message = "the level finishes before this rule can fire";
        Some(Code::FinishesEarly.warning(at, message).with_help(
            "without segments, a level does not wait for a `when`; \
             put this rule and what it waits for in a `segment`, or use `at`",
        ))
    }

    /// The phases and spawns that keep the level going past its first tick, or `None` if something else may.
    fn lasting_sources(&self) -> Option<Vec<Source>> {
        let mut holders: Vec<_> = self.level.phases.ids().map(Source::Phase).collect();
        let caps = self
            .level
            .tables
            .iter()
            .map(|it| it.cap)
            .chain([self.level.cap]);
        let is_capped = caps.min() != Some(UNCAPPED)
            || self.level.computed_cap.is_some()
            || self
                .level
                .tables
                .iter()
                .any(|it| it.live_cap.is_some() || it.placement.pick_spot.is_some())
            || self.level.entries().any(|it| !it.is_plain());
        let is_timed =
            |site: &Site<'_>| site.scope == Scope::Level && site.trigger() == Some(Trigger::At);
        for site in self.sites.iter().filter(|site| is_timed(site)) {
            let is_later = site.time()? > 0 || site.rule?.repeat.is_some();
            let mut spawns = site.actions.iter().filter_map(Action::as_spawn).peekable();
            if is_later && spawns.peek().is_none() {
                return None;
            }
            for index in spawns {
                let spawn = &self.level.spawns[index];
                spawn.count.exact()?;
                let is_paced = spawn.delay.is_some() || spawn.pacing.is_some();
                let may_wait = is_capped || spawn.cap.is_some() || spawn.gate.is_some();
                if is_later
                    || is_paced
                    || spawn.warn.is_some()
                    || may_wait
                    || spawn.placement.near.is_some()
                    || spawn.placement.pick_spot.is_some()
                {
                    holders.push(Source::Spawn(index));
                }
            }
        }
        let bosses = self.level.bosses.iter();
        let mut boss_givers = bosses.flat_map(|boss| self.givers(Subject::Kind(boss.kind)));
        let starts_a_boss = boss_givers.any(|source| match source {
            Source::Spawn(spawn) => {
                !self.spend(1) || is_timed(&self.sites[self.spawn_sites[spawn]])
            }
            _ => true,
        });
        (!starts_a_boss).then_some(holders)
    }

    fn warns(&self, source: Source) -> bool {
        match source {
            _ if !self.spend(1) => true,
            Source::Spawn(spawn) => self.level.spawns[spawn].warn.is_some(),
            Source::Phase(phase) => self.level.phases[phase].warn.is_some(),
            Source::Camp | Source::Table(_) => false,
        }
    }

    /// Whether a rule's condition cannot hold until all of `holders` have finished.
    fn comes_after(&self, site: &Site<'_>, holders: &[Source]) -> bool {
        let Some(rule) = site.rule else { return false };
        match rule.head.ops[..] {
            [Op::Cleared] => true,
            // An announced order keeps the level going after its source has finished.
            [Op::Spawned(_)] if holders.iter().any(|&holder| self.warns(holder)) => false,
            [Op::Dead(subject) | Op::Spawned(subject)] => {
                let gives = |holder: &Source| {
                    self.givers(subject)
                        .any(|it| self.spend(1) && it == *holder)
                };
                // What only a waiting rule spawns dies after that rule, and so later still.
                let follows_a_rule = self.givers(subject).all(|source| {
                    matches!(source, Source::Spawn(spawn) if self.spend(1)
                        && self.sites[self.spawn_sites[spawn]].trigger() != Some(Trigger::At))
                });
                follows_a_rule || holders.iter().all(gives)
            }
            _ => {
                let at_once = View {
                    time: Bounds::new(Ratio::ZERO, Ratio::ZERO),
                    ..View::of(Scope::Level)
                };
                holders.is_empty() && !self.can_hold(&rule.head, at_once)
            }
        }
    }
}
