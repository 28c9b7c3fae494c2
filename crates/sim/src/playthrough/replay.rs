//! Makes the calls of a file on the director.

use wavesmith::authoring::{LivingOrder, Subject};
use wavesmith::{Fate, Role, Source, Spots, Ticket};

use super::Playthrough;
use crate::calls::{Call, Corners, Name, TicketRef};
use crate::{Clock, names};

impl<'a> Playthrough<'a> {
    /// Makes the calls that follow a recording's last tick, if the run has come so far. Returns whether the director is
    /// then just as the game's was; `None` if the recording does not say.
    pub fn finish_recording(&mut self) -> Option<bool> {
        let end = self.scenario.calls().recording()?.end;
        if self.now == end {
            self.apply_calls(end);
        }
        self.ended_alike
    }

    pub(super) fn apply_calls(&mut self, tick: u64) {
        let mut deaths = Vec::new();
        while let Some(next) = self.calls_left.first().filter(|next| next.tick <= tick) {
            self.calls_left = &self.calls_left[1..];
            let had_effect = self.apply(&next.call, &mut deaths).unwrap_or(false);
            // A game may well report on a stale ticket. Only in a file that was written by hand is it likely a mistake.
            self.ignored_calls += usize::from(!had_effect && !self.is_recording);
        }
        // As the director does, assign deaths reported by entry to the oldest orders, after the
        // deaths reported by ticket.
        for (entry, count) in deaths {
            self.live_orders.remove_of_entry(entry, count);
        }
    }

    /// Returns whether the call had an effect. `None` stands for false: names were checked beforehand.
    fn apply(&mut self, call: &'a Call, deaths: &mut Vec<(u32, u32)>) -> Option<bool> {
        let (level, director) = (self.scenario.level(), &mut self.director);
        match *call {
            Call::Start { .. }
            | Call::Save(false)
            | Call::Restart(false)
            | Call::DespawnAll(false) => {}
            Call::End { checksum } => {
                self.ended_alike = checksum.map(|it| it.0 == director.checksum())
            }
            Call::Spots {
                ref points,
                ref regions,
            } => (self.points, self.regions) = (points, Corners::to_regions(regions)),
            Call::SpotSet {
                ref name,
                ref points,
                ref regions,
            } => {
                let regions = &Corners::to_regions(regions);
                director.set_spot_set(name.spot_set(level).ok()?, &Spots { points, regions });
            }
            Call::ResetSpotSet(ref name) => _ = director.reset_spot_set(name.spot_set(level).ok()?),
            Call::Died { entry, count } => {
                let died = director.died(entry, count);
                deaths.push((entry, died));
                return Some(died > 0 || count == 0);
            }
            Call::Killed { ticket, at, all } => {
                return self.report_on(ticket, at.map_or(Fate::Killed, Fate::KilledAt), all);
            }
            Call::Despawned { ticket, all } => return self.report_on(ticket, Fate::Despawned, all),
            Call::Unplaced { ticket, all } => return self.report_on(ticket, Fate::NotPlaced, all),
            Call::Split { ticket, into, all } => {
                return self.report_on(ticket, Fate::Split(into), all);
            }
            Call::Health {
                ticket: Some(ticket),
                current,
                max,
                ..
            } => {
                let ticket = self.ticket(ticket)?;
                return Some(self.director.report_health(ticket, current, max));
            }
            Call::Health {
                ref of,
                current,
                max,
                ..
            } => return Some(self.report_health(of.as_ref()?, current, max)),
            Call::Adopt {
                ref kind,
                count,
                support,
            } => self.adopt(kind, count, support)?,
            Call::SetWeight { entry, weight } => _ = director.set_weight(entry, weight),
            Call::Signal { ref name, value } => {
                _ = director.set_signal(name.signal(level).ok()?, value.0)
            }
            Call::Focus(focus) => director.set_focus(focus),
            Call::Foci(ref foci) => director.set_foci(foci),
            Call::StartAt { ref segment, round } => {
                return Some(director.start_at(segment.segment(level).ok()?, round));
            }
            Call::Save(true) => self.saves.push(director.save()),
            Call::DespawnAll(true) => {
                director.despawn_all();
                self.remarks.push("the game despawns everything".to_owned());
                self.follow_director(deaths);
            }
            Call::Restart(true) => {
                if director.restart_at_checkpoint() {
                    self.follow_director(deaths);
                } else {
                    self.remarks.push(
                        "the game asks to restart, but no checkpoint has been passed".to_owned(),
                    );
                }
            }
            Call::FastForward(ticks) => {
                let (points, regions) = (self.points, &self.regions);
                director.fast_forward(ticks, &Spots { points, regions });
                self.work = self.work.saturating_add(ticks);
                self.remarks
                    .push(format!("the game skips {}", Clock::of(level).length(ticks)));
                self.follow_director(deaths);
            }
            Call::Restore(ref save) => {
                director.restore(&save.0).ok()?;
                let time = Clock::of(level).length(director.now());
                self.remarks
                    .push(format!("the game goes on from a save made at {time}"));
                self.follow_director(deaths);
            }
        }
        Some(true)
    }

    /// After a call that changed what is alive or where the level is, takes the director's word for both.
    fn follow_director(&mut self, deaths: &mut Vec<(u32, u32)>) {
        deaths.clear();
        self.announced = Default::default();
        self.live_orders.clear();
        self.director
            .alive_by_kind(&mut self.live_orders.alive_by_kind);
        for order in self
            .director
            .living_orders()
            .filter(|_| self.members_can_die)
        {
            (self.live_orders.sums).add(
                self.director.properties_of(order.ticket),
                order.count,
                true,
            );
            self.live_orders.push(
                order,
                self.now,
                self.player.hp_of(order.ticket, &self.director),
            );
        }
        self.parts.follow_jump(&self.director);
        self.finished = self.finished.filter(|_| self.director.is_finished());
    }

    fn adopt(&mut self, kind: &Name, count: u32, support: bool) -> Option<()> {
        let kind = kind.kind(self.scenario.level()).ok()?;
        let ticket = self
            .director
            .adopt(
                kind,
                count,
                if support {
                    Role::Support
                } else {
                    Role::Required
                },
            )
            .ok()?;
        self.remarks.push(format!(
            "the game adopts {count} {}",
            self.scenario.level().kind_name(kind)
        ));
        self.live_orders.alive_by_kind[kind.index()] += u64::from(count);
        if self.members_can_die {
            let order = LivingOrder {
                ticket,
                entry: u32::MAX,
                kind,
                count,
                source: Source::Unknown,
            };
            (self.live_orders.sums).add(self.director.properties_of(ticket), count, true);
            self.live_orders
                .push(order, self.now, self.player.hp_of(ticket, &self.director));
        }
        Some(())
    }

    fn ticket(&self, ticket: TicketRef) -> Option<Ticket> {
        match ticket {
            TicketRef::Whole(ticket) => Some(ticket),
            TicketRef::Number(number) => (self.director.ticket_numbered(number))
                .or_else(|| Some(self.live_orders.find(number)?.1.ticket)),
        }
    }

    fn report_on(&mut self, ticket: TicketRef, fate: Fate, all: bool) -> Option<bool> {
        let ticket = self.ticket(ticket)?;
        if fate == Fate::NotPlaced {
            self.refused.extend(self.director.source_of(ticket));
        }
        if self.is_recording {
            self.announced.take(ticket.number());
            let members = match all {
                true => self.director.report_all(ticket, fate),
                false => self.director.report(ticket, fate).into(),
            };
            self.live_orders.note_fate(ticket.number(), fate, members);
            return Some(members > 0);
        }
        let Some((_, order)) = self.live_orders.find(ticket.number()).filter(|_| all) else {
            return Some(self.report(ticket.number(), fate));
        };
        self.director.report_all(order.ticket, fate);
        self.live_orders
            .note_fate(ticket.number(), fate, order.left);
        Some(true)
    }

    fn report_health(&mut self, name: &str, current: u32, max: u32) -> bool {
        let Some(subject) = names::subject(self.director.level(), name) else {
            return false;
        };
        let mut any = false;
        for order in self.live_orders.living() {
            let matches_subject = match (subject, order.source) {
                (Subject::Kind(kind), _) => order.kind == kind,
                (Subject::Phase(meant), Source::Phase { phase, .. }) => {
                    meant.index() == phase as usize
                }
                (Subject::Camp(meant), Source::Camp { camp, .. }) => meant == camp,
                (Subject::Label(label), Source::Spawn { spawn, .. }) => {
                    self.director.level().blueprint().spawns.as_slice()[spawn as usize].label
                        == Some(label)
                }
                _ => false,
            };
            if matches_subject {
                self.director.report_health(order.ticket, current, max);
                any = true;
            }
        }
        any
    }
}
