//! Replays recorded calls on the director.

use wavesmith::authoring::Subject;
use wavesmith::{Fate, Region, Source};

use super::Playthrough;
use crate::calls::Call;
use crate::names;

impl<'a> Playthrough<'a> {
    pub(super) fn apply_calls(&mut self, tick: u64) {
        let mut deaths = Vec::new();
        while let Some(next) = self.calls_left.first().filter(|next| next.tick <= tick) {
            self.calls_left = &self.calls_left[1..];
            let had_effect = self.apply(&next.call, &mut deaths);
            self.ignored_calls += usize::from(!had_effect);
        }
        // As the director does, assign deaths reported by entry to the oldest orders, after the
        // deaths reported by ticket.
        for (entry, count) in deaths {
            self.live_orders.remove_of_entry(entry, count);
        }
    }

    /// Returns false if the call was about something of which nothing is alive.
    fn apply(&mut self, call: &'a Call, deaths: &mut Vec<(u32, u32)>) -> bool {
        match *call {
            Call::Spots {
                ref points,
                ref regions,
            } => {
                self.points = points;
                self.regions = regions
                    .iter()
                    .map(|region| Region::new(region.min, region.max))
                    .collect();
            }
            Call::Died { entry, count } => {
                let died = self.director.died(entry, count);
                deaths.push((entry, died));
                return died > 0 || count == 0;
            }
            Call::Killed { ticket, at } => {
                return self.report(ticket, at.map_or(Fate::Killed, Fate::KilledAt));
            }
            Call::Despawned { ticket } => return self.report(ticket, Fate::Despawned),
            Call::Unplaced { ticket } => return self.report(ticket, Fate::NotPlaced),
            Call::Split { ticket, into } => return self.report(ticket, Fate::Split(into.into())),
            Call::Health {
                ref of,
                current,
                max,
            } => return self.report_health(of, current, max.get()),
            Call::SetWeight { entry, weight } => drop(self.director.set_weight(entry, weight)),
            Call::Signal { ref name, value } => {
                if let Some(signal) = names::signal(self.director.level(), name) {
                    self.director.set_signal(signal, value.0);
                }
            }
            Call::Focus(focus) => self.director.set_focus(focus),
            Call::Save(true) => self.saves.push(self.director.save()),
            Call::Save(false) => {}
        }
        true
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
