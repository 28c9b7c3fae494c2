//! The saved form of one order.

use alloc::vec::Vec;

use super::details::{Details, Path, Spot, WithChain};
use super::roster::{BLOCK, Origin, Record, living_in_block};
use super::with::{self, ValueSource};
use crate::base::Ratio;
use crate::format::wire::{choices, records};
use crate::format::{Checksum, absorb};
use crate::model::{Blueprint, Expr};
use crate::play::reload::Matching;
use crate::play::script::frame::Owner;
use crate::play::sources::spawns::SavedSpawns;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(super) struct SavedRecord {
    pub record: Record,
    details: Option<SavedDetails>,
}

#[derive(Clone, Debug, Default)]
struct SavedDetails {
    via: Path,
    spot: Spot,
    warn: u64,
    values: Vec<Ratio>,
    /// Derived, and only for a reload.
    chain: WithChain,
}

records! {
    SavedRecord { _: record, 64: details }
    Record {
        1: ticket, 2: entry, 3: count, 4: origin, 5: born, 6: speed, 7: offset, 8: dismissed;
        announced, details, next
    }
    SavedDetails { 1: via, 2: spot, 3: warn, 4: values; chain }
    Spot { 1: set, 2: index }
}

choices! {
    Origin { 0: Run { slot, serial }, 1: Phase { phase, visit }, 2: Camp { camp, slot }, 3: Unknown,
        64: Adopted { segment, visit, holds } }
}

fn exprs<'a>(chain: &'a WithChain, def: &'a Blueprint) -> impl Iterator<Item = &'a Expr> {
    chain.iter().flat_map(|step| step.with.values(def))
}

/// A crowd has thousands of records, so they do not go through their wire form.
#[inline]
fn hash_fields(record: &Record) -> u64 {
    let &Record {
        ticket,
        entry,
        count,
        origin,
        born,
        speed,
        offset,
        dismissed,
        announced: _,
        details: _,
        next: _,
    } = record;
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    // A run's slot is left out, since a restore moves it.
    let (sort, source, instance) = match origin {
        Origin::Run { serial, slot: _ } => (0, 0, serial),
        Origin::Phase { phase, visit } => (1, phase.0, visit),
        Origin::Camp { camp, slot } => (2, camp.0, slot.into()),
        Origin::Unknown => (3, 0, 0),
        Origin::Adopted {
            segment,
            visit,
            holds,
        } => (4 + u32::from(holds), segment.0, visit),
    };
    let words = [
        u64::from(ticket.group) | u64::from(ticket.member) << 32 | u64::from(ticket.count) << 48,
        pair(ticket.entry, entry.0),
        pair(count, speed as u32),
        born,
        pair(offset[0] as u32, offset[1] as u32),
        pair(offset[2] as u32, dismissed.into()),
        pair(sort, source),
        instance,
    ];
    words.into_iter().fold(1, absorb)
}

impl SavedRecord {
    pub fn of(director: DirectorRef<'_>, record: &Record, spawns: &SavedSpawns) -> Self {
        let origin = match record.origin {
            Origin::Run { serial, .. } => Origin::Run {
                slot: spawns.place_of(serial),
                serial,
            },
            origin => origin,
        };
        let details = record.details.map(|id| {
            let (
                level,
                Details {
                    via,
                    spot,
                    warn,
                    chain,
                    ..
                },
            ) = (director.level, director.state.details[id]);
            let values = director.state.details.values(level, id)
                [..exprs(&chain, &level.def).count()]
                .to_vec();
            SavedDetails {
                via,
                spot,
                warn,
                values,
                chain,
            }
        });
        Self {
            record: Record {
                origin,
                announced: false,
                details: None,
                ..*record
            },
            details,
        }
    }

    /// Hashes what [`of`](Self::of) would hold for each record that has someone left. A ticket says where its record
    /// stands among the others, so the hashes can be added up, and need not wait for each other.
    pub fn hash_all(director: DirectorRef<'_>, records: &[Record], sum: &mut Checksum) {
        let of_block = |block: &[Record]| {
            let hashes = living_in_block(block).map(|index| hash_fields(&block[index]));
            hashes.fold(0, u64::wrapping_add)
        };
        sum.add(
            &records
                .chunks(BLOCK)
                .map(of_block)
                .fold(0, u64::wrapping_add),
        );
        if director.level.has_details {
            let (level, details) = (director.level, &director.state.details);
            let living = records.iter().filter(|it| it.count > 0);
            sum.add_unordered(
                living.filter_map(|it| Some((it.ticket, it.details?))),
                |sum, (ticket, id)| {
                    let Details {
                        via,
                        spot,
                        warn,
                        chain,
                        ..
                    } = &details[id];
                    sum.add(&[ticket.number(), *warn]);
                    sum.add(via);
                    sum.add(spot);
                    sum.add_list(&details.values(level, id)[..exprs(chain, &level.def).count()]);
                },
            );
        }
    }

    pub fn is_valid(&self, level: &CompiledLevel, spawns: &SavedSpawns) -> bool {
        let (record, def) = (&self.record, &level.def);
        let mut via = self.details.iter().flat_map(|it| &*it.via);
        record.count > 0
            && match record.origin {
                Origin::Adopted { .. } => level.is_adoption_entry(record.entry),
                _ => level.tables.entries.has(record.entry),
            }
            && via.all(|&entry| {
                level
                    .entry_def(entry)
                    .is_some_and(|it| it.contents.is_some())
            })
            && match record.origin {
                Origin::Run { slot, serial } => spawns.has(slot, serial),
                Origin::Phase { phase, .. } => def.phases.has(phase),
                Origin::Camp { camp, slot } => {
                    def.camps.get(camp).is_some_and(|it| slot < it.slots)
                }
                Origin::Adopted { segment, visit, .. } => visit == 0 || def.segments.has(segment),
                Origin::Unknown => true,
            }
    }

    /// Its source has been restored.
    pub fn restore(&self, director: &mut DirectorMut<'_>) -> Record {
        let details = director.level.has_details.then(|| {
            let none = SavedDetails::default();
            let SavedDetails {
                via,
                spot,
                warn,
                values,
                chain: _,
            } = self.details.as_ref().unwrap_or(&none);
            let id = with::add_details(
                director,
                Details::new(*via, *spot, *warn),
                self.record.origin,
                self.record.entry,
            );
            let places = director.state.details.values_mut(director.level, id);
            places
                .iter_mut()
                .zip(values)
                .for_each(|(place, &value)| *place = value);
            id
        });
        Record {
            details,
            ..self.record
        }
    }

    /// `spawns` are the renumbered ones.
    pub fn renumber(&self, matching: &Matching<'_>, spawns: &SavedSpawns) -> Option<Self> {
        let new = matching.new;
        let origin = match self.record.origin {
            Origin::Run { serial, .. } => {
                let slot = spawns.place_of(serial);
                spawns
                    .has(slot, serial)
                    .then_some(Origin::Run { slot, serial })
            }
            Origin::Phase { phase, visit } => matching
                .phases
                .get(phase)
                .map(|phase| Origin::Phase { phase, visit }),
            Origin::Camp { camp, slot } => (matching.camps.get(camp))
                .filter(|&camp| slot < new.def.camps[camp].slots)
                .map(|camp| Origin::Camp { camp, slot }),
            Origin::Adopted { visit: 0, .. } => Some(self.record.origin),
            Origin::Adopted {
                segment,
                visit,
                holds,
            } => Some(match matching.segments.get(segment) {
                Some(segment) => Origin::Adopted {
                    segment,
                    visit,
                    holds,
                },
                None => Origin::adopted(Owner::NOBODY),
            }),
            Origin::Unknown => None,
        };
        let details = self.details.as_ref().map(|it| SavedDetails {
            via: it
                .via
                .iter()
                .filter_map(|&entry| matching.entries.get(entry))
                .collect(),
            spot: it.spot.set.map_or(it.spot, |set| {
                matching
                    .spot_sets
                    .get(set)
                    .map_or(Spot::default(), |set| Spot {
                        set: Some(set),
                        ..it.spot
                    })
            }),
            ..it.clone()
        });
        let entry = match self.record.is_adopted() {
            true => new.adoption_entry(
                matching
                    .kinds
                    .get(matching.old.entry(self.record.entry).kind)?,
            ),
            false => matching.successors.get(self.record.entry)?,
        };
        Some(Self {
            record: Record {
                entry,
                origin: origin.unwrap_or(Origin::Unknown),
                ..self.record
            },
            details,
        })
    }

    /// `record` is what it has become in the edited level.
    pub fn refresh(
        &self,
        director: &mut DirectorMut<'_>,
        record: &Record,
        matching: &Matching<'_>,
    ) {
        let Some(id) = record.details else { return };
        let before = self
            .details
            .iter()
            .flat_map(|it| exprs(&it.chain, &matching.old.def));
        if !matching.are_same(
            before,
            exprs(&director.state.details[id].chain, &matching.new.def),
        ) {
            with::read_values(
                director,
                id,
                record.origin,
                record.entry,
                ValueSource {
                    group: record.ticket.group,
                    earlier: None,
                },
            );
        }
    }
}
