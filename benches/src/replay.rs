//! A game's calls, worked out beforehand, so that a sample times the director and nothing else.

use std::collections::VecDeque;
use std::hint::black_box;
use std::rc::Rc;

use wavesmith::{Director, Level, SpawnOrder, Spots};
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
    fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<Self::Order>);
    fn died(&mut self, entry: u32);
    fn reweigh(&mut self, entry: u32, weight: u32);
}

macro_rules! directs {
    ($director:ty, $order:ty) => {
        impl Directs for $director {
            type Order = $order;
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

struct Script {
    game: Game,
    points: Vec<[i32; 3]>,
    deaths: Vec<u32>,
    weights: Vec<(u32, u32)>,
}

impl Script {
    fn play<D: Directs>(&self, director: &mut D, mut see: impl FnMut(&[D::Order])) {
        let spots = Spots::points(&self.points);
        let mut orders = Vec::with_capacity(64);
        let mut weights = self.weights.iter();
        let mut deaths = self.deaths.chunks_exact(self.game.deaths);
        for _ in 0..self.game.ticks / self.game.every {
            for _ in 0..self.game.every {
                if let Some(&(entry, weight)) = weights.next() {
                    director.reweigh(entry, weight);
                }
                // Or the optimiser could fold a run of idle ticks into one, which no game can.
                black_box(&mut *director).tick(&spots, &mut orders);
                see(&orders);
            }
            for &entry in deaths.next().unwrap_or_default() {
                director.died(entry);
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
        let mut tick = |director: &mut Director, living: &mut VecDeque<u32>| {
            director.tick(&Spots::points(&points), &mut orders);
            for order in &orders {
                living.extend((0..order.count).map(|_| order.entry));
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
        let (mut deaths, mut weights) = (Vec::new(), Vec::new());
        for now in 1..=game.ticks as u32 {
            let some_entry = 1 + now.wrapping_mul(37) % entries;
            if game.reweighs {
                weights.push((some_entry, 1 + now % 9));
                director.reweigh(some_entry, 1 + now % 9);
            }
            tick(&mut director, &mut living);
            for _ in (0..game.deaths).filter(|_| u64::from(now) % game.every == 0) {
                // With nothing alive the call is made all the same, and paid for.
                let entry = living.pop_front().unwrap_or(some_entry);
                director.died(entry, 1);
                deaths.push(entry);
            }
        }
        let script = Rc::new(Script {
            game,
            points,
            deaths,
            weights,
        });
        Self { start, script }
    }

    /// The runtime, timed by the tick.
    pub(crate) fn runtime(&self, name: &str) -> Workload {
        self.workload(name, self.start.clone())
    }

    /// The plain director, once it has shown that it gives the same orders.
    #[cfg(feature = "tools")]
    pub(crate) fn plain(&self, name: &str) -> Workload {
        let mut plain =
            PlainDirector::new(self.start.schedule().clone(), SEED).expect("a sound schedule");
        plain.restore(&self.start.save()).expect("a plain save");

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
        let script = Rc::clone(&self.script);
        Workload::new(name, script.game.ticks, move || {
            let mut director = start.clone();
            thread_time(|| {
                script.play(&mut director, |orders| {
                    black_box(orders.len());
                });
            })
        })
    }
}
