//! A game that does all that a game may, at random.

use wavesmith::{
    Director, Event, Fate, Kind, Level, Ratio, Region, Role, Segment, Signal, SpawnOrder, SpotSet,
    Spots, Ticket,
};

use crate::generate::Generator;

/// One call on a director.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is a method of `Director`")]
pub enum Call {
    Report(Ticket, Fate),
    Died {
        entry: u32,
        count: u32,
    },
    Health(Ticket, u32),
    Signal(Signal, Ratio),
    Focus([i32; 3]),
    Weight {
        entry: u32,
        weight: u32,
    },
    DespawnAll,
    Restart,
    StartAt(Segment, u32),
    Foci(&'static [[i32; 3]]),
    /// `None` is `reset_spot_set`.
    SpotSet(SpotSet, Option<Spots<'static>>),
    Adopt(Kind, u32, Role),
}

impl Call {
    /// Makes the call.
    pub fn apply(self, director: &mut Director) {
        match self {
            Self::Report(ticket, fate) => _ = director.report(ticket, fate),
            Self::Died { entry, count } => _ = director.died(entry, count),
            Self::Health(ticket, percent) => _ = director.report_health(ticket, percent, 100),
            Self::Signal(signal, value) => _ = director.set_signal(signal, value),
            Self::Focus(focus) => director.set_focus(focus),
            Self::Weight { entry, weight } => _ = director.set_weight(entry, weight),
            Self::DespawnAll => director.despawn_all(),
            Self::Restart => _ = director.restart_at_checkpoint(),
            Self::StartAt(segment, round) => _ = director.start_at(segment, round),
            Self::Foci(foci) => director.set_foci(foci),
            Self::SpotSet(set, Some(spots)) => _ = director.set_spot_set(set, &spots),
            Self::SpotSet(set, None) => _ = director.reset_spot_set(set),
            Self::Adopt(kind, count, role) => _ = director.adopt(kind, count, role),
        }
    }
}

const FOCI: &[&[[i32; 3]]] = &[
    &[],
    &[[0, 0, 0], [9, 0, 0]],
    &[[5, 0, 0], [80, 0, 0], [0, 12, 0]],
];

const SPOT_SETS: &[Option<Spots<'static>>] = &[
    None,
    Some(Spots::EMPTY),
    Some(Player::SPOTS),
    Some(Spots {
        points: &[[70, 0, 0], [4, 4, 0], [0, -15, 0]],
        regions: &[Region::new([0, -4, 0], [90, 4, 1])],
    }),
];

/// Plays a generated level. If that has the signal `co_op`, it also sets foci, replaces spot sets and adopts.
pub struct Player {
    level: Level,
    /// One item for each member, oldest first.
    pub living: Vec<SpawnOrder>,
    /// The orders that it has been told of, and has not met or cancelled.
    announced: Vec<Ticket>,
    /// One item for each member that it has adopted and not reported.
    adopted: Vec<Ticket>,
    /// It acts on one tick in so many, which leaves the director time to sleep.
    laziness: u64,
}

impl Player {
    /// What it offers on every tick.
    pub const SPOTS: Spots<'static> = Spots {
        points: &[[1, 2, 0], [10, 0, 0]],
        regions: &[],
    };

    /// A player with nothing to fight yet.
    pub fn new(level: &Level, dice: &mut Generator) -> Self {
        Self {
            level: level.clone(),
            living: Vec::new(),
            announced: Vec::new(),
            adopted: Vec::new(),
            laziness: dice.one_of(&[1, 3, 12]),
        }
    }

    /// Takes in a tick's orders.
    pub fn meet(&mut self, orders: &[SpawnOrder]) {
        for &order in orders {
            self.announced.retain(|&ticket| ticket != order.ticket);
            self.living.extend((0..order.count).map(|_| order));
        }
    }

    /// The calls before one tick. They mean the same in any order.
    pub fn calls(&mut self, director: &Director, dice: &mut Generator) -> Vec<Call> {
        for event in director.events() {
            if let Event::Incoming { order, .. } = event {
                self.announced.push(order.ticket);
            }
        }
        if let Some(call) = self.upheaval(director, dice) {
            return vec![call];
        }
        if let Some(call) = self.co_op_call(director, dice) {
            return vec![call];
        }
        if !dice.one_in(self.laziness) {
            return Vec::new();
        }
        let mut calls = self.reports(director.now(), dice);
        calls.extend(self.cancellation(dice));
        let signal = |name| self.level.signal(name).expect("it is a generated level");
        let others = [
            Call::Signal(signal("flag"), dice.one_in(2).into()),
            Call::Signal(signal("dial"), dice.below(4).into()),
            Call::Focus([dice.one_of(&[0, 5, 80, 500]), 0, 0]),
            Call::Weight {
                entry: dice.one_of(&[11, 12, 21, 22]),
                weight: dice.below(3) as u32,
            },
        ];
        calls.extend(others.into_iter().filter(|_| dice.one_in(6)));
        calls
    }

    fn co_op_call(&mut self, director: &Director, dice: &mut Generator) -> Option<Call> {
        let level = director.level();
        level.signal("co_op").ok()?;
        let (sets, kinds) = (
            Vec::from_iter(level.spot_sets()),
            Vec::from_iter(level.kinds()),
        );
        Some(match dice.below(if director.now() == 0 { 6 } else { 40 }) {
            0 => Call::Foci(dice.one_of(FOCI)),
            1 if !sets.is_empty() => Call::SpotSet(dice.one_of(&sets), dice.one_of(SPOT_SETS)),
            2 if !kinds.is_empty() => {
                let (kind, count) = (dice.one_of(&kinds), 1 + dice.below(2) as u32);
                let role = dice.one_of(&[Role::Required, Role::Support]);
                let ticket = director.clone().adopt(kind, count, role).ok()?;
                self.adopted.extend((0..count).map(|_| ticket));
                Call::Adopt(kind, count, role)
            }
            3 => Call::Health(*self.adopted.last()?, 30),
            4..=7 => {
                let fate = dice.one_of(&[Fate::Killed, Fate::Killed, Fate::NotPlaced]);
                Call::Report(self.adopted.pop()?, fate)
            }
            _ => return None,
        })
    }

    /// A report on an order that has not come yet.
    fn cancellation(&mut self, dice: &mut Generator) -> Option<Call> {
        if self.announced.is_empty() || !dice.one_in(5) {
            return None;
        }
        let ticket = (self.announced).swap_remove(dice.below(self.announced.len() as u64) as usize);
        Some(dice.one_of(&[
            Call::Report(ticket, Fate::Killed),
            Call::Report(ticket, Fate::NotPlaced),
            Call::Report(ticket, Fate::Split(2)),
            Call::Health(ticket, 10),
        ]))
    }

    fn upheaval(&mut self, director: &Director, dice: &mut Generator) -> Option<Call> {
        let call = match dice.below(200) {
            0 => Call::DespawnAll,
            1..=3 if self.level.checkpoints().any(|it| director.reached(it)) => Call::Restart,
            4 => {
                let segment = Segment::from_index(dice.below(3) as usize);
                return Some(Call::StartAt(segment, dice.below(3) as u32));
            }
            _ => return None,
        };
        self.living.clear();
        self.announced.clear();
        Some(call)
    }

    fn reports(&mut self, now: u64, dice: &mut Generator) -> Vec<Call> {
        let (mut calls, mut left, mut spared) = (Vec::new(), Vec::new(), Vec::new());
        let ferocity = dice.one_of(&[1, 2, 4, 8]);
        for &member in &self.living {
            if dice.one_in(8) {
                calls.push(Call::Health(member.ticket, dice.below(101) as u32));
            }
            let fate = match dice.below(10 * ferocity) {
                0 => Fate::Despawned,
                1 => Fate::NotPlaced,
                2 => Fate::KilledAt(now.saturating_sub(dice.below(9))),
                3 => Fate::Split(dice.below(3) as u32),
                4..=9 => Fate::Killed,
                _ => {
                    left.push(member);
                    spared.push(member.entry);
                    continue;
                }
            };
            calls.push(Call::Report(member.ticket, fate));
            if let Fate::Split(children) = fate {
                left.extend((0..children).map(|_| member));
            }
        }
        if !spared.is_empty() && dice.one_in(3) {
            let entry = dice.one_of(&spared);
            let oldest = left.iter().position(|member| member.entry == entry);
            left.remove(oldest.expect("one was spared"));
            calls.push(Call::Died { entry, count: 1 });
        }
        self.living = left;
        calls
    }
}
