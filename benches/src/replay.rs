//! A game's calls, worked out beforehand, so that a sample times the director and nothing else.

use std::collections::VecDeque;
use std::hint::black_box;
use std::rc::Rc;

use wavesmith::{Director, Fate, Level, SpawnOrder, Spots, Ticket};
#[cfg(feature = "tools")]
use wavesmith_tests::plain::{Order, PlainDirector};

use crate::Workload;
use crate::clock::thread_time;

const SEED: u64 = 8;

/// How the game behaves.
#[derive(Clone, Copy)]
pub(crate) struct Game {
    pub(crate) ticks: u64,
    /// It reports this many deaths, oldest first and a call each, on one tick in `every`.
    pub(crate) deaths: usize,
    pub(crate) every: u64,
    /// Nothing dies, and nothing is timed, until the level's cap is reached.
    pub(crate) starts_full: bool,
    /// It gives one entry another weight on every tick.
    pub(crate) reweighs: bool,
}

/// What the runtime's director and the plain one have in common.
trait Directs: Clone + 'static {
    type Order;
    /// How a member is named when it dies.
    type Member: Copy;
    fn deaths(script: &Script) -> &[Self::Member];
    fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<Self::Order>);
    fn died(&mut self, member: Self::Member);
    fn reweigh(&mut self, entry: u32, weight: u32);
}

macro_rules! directs {
    ($director:ty, $order:ty) => {
        impl Directs for $director {
            type Order = $order;
            type Member = u32;
            fn deaths(script: &Script) -> &[u32] {
                &script.deaths
            }
            fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<$order>) {
                self.tick(spots, orders);
            }
            fn died(&mut self, entry: u32) {
                self.died(entry, 1);
            }
            fn reweigh(&mut self, entry: u32, weight: u32) {
                self.set_weight(entry, weight);
            }
        }
    };
}
directs!(Director, SpawnOrder);
#[cfg(feature = "tools")]
directs!(PlainDirector, Order);

/// The runtime, told of each death by ticket.
struct WithTickets(Director);

/// A derived `clone_from` would not keep the director's memory.
impl Clone for WithTickets {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Directs for WithTickets {
    type Order = SpawnOrder;
    type Member = Ticket;
    fn deaths(script: &Script) -> &[Ticket] {
        &script.tickets
    }
    fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        self.0.tick(spots, orders);
    }
    fn died(&mut self, ticket: Ticket) {
        self.0.report(ticket, Fate::Killed);
    }
    fn reweigh(&mut self, entry: u32, weight: u32) {
        self.0.set_weight(entry, weight);
    }
}

struct Script {
    game: Game,
    points: Vec<[i32; 3]>,
    deaths: Vec<u32>,
    /// The same deaths.
    tickets: Vec<Ticket>,
    weights: Vec<(u32, u32)>,
}

impl Script {
    fn play<D: Directs>(&self, director: &mut D, mut see: impl FnMut(&[D::Order])) {
        let spots = Spots::points(&self.points);
        let mut orders = Vec::with_capacity(64);
        let mut weights = self.weights.iter();
        let mut deaths = D::deaths(self).chunks_exact(self.game.deaths);
        for _ in 0..self.game.ticks / self.game.every {
            for _ in 0..self.game.every {
                if let Some(&(entry, weight)) = weights.next() {
                    director.reweigh(entry, weight);
                }
                // Or the optimiser could fold a run of idle ticks into one, which no game can.
                black_box(&mut *director).tick(&spots, &mut orders);
                see(&orders);
            }
            for &member in deaths.next().unwrap_or_default() {
                director.died(member);
            }
        }
    }
}

/// A level, and a game's calls to it.
pub(crate) struct Replay {
    start: Director,
    script: Rc<Script>,
}

impl Replay {
    pub(crate) fn record(level: &Level, game: Game) -> Self {
        let points: Vec<_> = (0..64)
            .map(|point| [point * 30, point % 8 * 100, 0])
            .collect();
        let mut director = Director::from_level(level, SEED);
        let (mut orders, mut living) = (Vec::new(), VecDeque::new());
        let mut tick = |director: &mut Director, living: &mut VecDeque<(u32, Ticket)>| {
            director.tick(&Spots::points(&points), &mut orders);
            for order in &orders {
                living.extend((0..order.count).map(|_| (order.entry, order.ticket)));
            }
        };
        while game.starts_full && director.load() < level.schedule().cap.into() {
            assert!(director.now() < 100_000, "the cap is never reached");
            tick(&mut director, &mut living);
        }

        let start = director.clone();
        let entries = level
            .schedule()
            .tables
            .iter()
            .map(|table| table.entries.len());
        let entries = entries.sum::<usize>().max(1) as u32;
        let (mut deaths, mut tickets, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for now in 1..=game.ticks as u32 {
            let some_entry = 1 + now.wrapping_mul(37) % entries;
            if game.reweighs {
                weights.push((some_entry, 1 + now % 9));
                director.reweigh(some_entry, 1 + now % 9);
            }
            tick(&mut director, &mut living);
            for _ in (0..game.deaths).filter(|_| u64::from(now) % game.every == 0) {
                // With nothing alive the call is made all the same, and paid for.
                let stale = *tickets.last().unwrap_or(&Ticket::from_bytes([0; 12]));
                let (entry, ticket) = living.pop_front().unwrap_or((some_entry, stale));
                tickets.push(ticket);
                director.died(entry, 1);
                deaths.push(entry);
            }
        }
        let script = Rc::new(Script {
            game,
            points,
            deaths,
            tickets,
            weights,
        });
        Self { start, script }
    }

    /// The runtime, timed by the tick.
    pub(crate) fn runtime(&self, name: &str) -> Workload {
        self.workload(name, self.start.clone())
    }

    /// The runtime, told of each death by ticket.
    pub(crate) fn with_tickets(&self, name: &str) -> Workload {
        let (mut by_entry, mut by_ticket) = (Vec::new(), Vec::new());
        self.script.play(&mut self.start.clone(), |orders| {
            by_entry.extend_from_slice(orders)
        });
        let start = WithTickets(self.start.clone());
        self.script.play(&mut start.clone(), |orders| {
            by_ticket.extend_from_slice(orders)
        });
        assert!(by_entry == by_ticket, "tickets change the orders");
        self.workload(name, start)
    }

    /// The plain director, once it has shown that it gives the same orders. It leaves out the level's rules.
    #[cfg(feature = "tools")]
    pub(crate) fn plain(&self, name: &str) -> Workload {
        let mut plain =
            PlainDirector::new(self.start.schedule().clone(), SEED).expect("a sound schedule");
        for _ in 0..self.start.now() {
            plain.tick(&Spots::points(&self.script.points), &mut Vec::new());
        }

        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        self.script.play(&mut self.start.clone(), |orders| {
            ours.extend(orders.iter().map(Order::from))
        });
        self.script.play(&mut plain.clone(), |orders| {
            theirs.extend_from_slice(orders)
        });
        assert!(!ours.is_empty() && ours == theirs, "the directors disagree");
        self.workload(name, plain).uncounted()
    }

    /// Holds the baseline's place in a build that only counts the runtime's instructions.
    #[cfg(not(feature = "tools"))]
    pub(crate) fn plain(&self, name: &str) -> Workload {
        Workload::new(name, 1, || {
            panic!("the plain director needs the feature `tools`")
        })
        .uncounted()
    }

    fn workload<D: Directs>(&self, name: &str, start: D) -> Workload {
        let (script, for_laps) = (Rc::clone(&self.script), Rc::clone(&self.script));
        let lap_start = start.clone();
        let mut warm = start.clone();
        Workload::new(name, script.game.ticks, move || {
            let mut director = start.clone();
            thread_time(|| {
                script.play(&mut director, |orders| {
                    black_box(orders.len());
                });
            })
        })
        .with_laps(move |lap| {
            warm.clone_from(&lap_start);
            lap();
            for_laps.play(&mut warm, |_| lap());
        })
    }
}
