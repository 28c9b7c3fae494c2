//! A small game that keeps its tickets, for cases whose calls depend on what spawns.

use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

use wavesmith::{Director, Fate, Level, SpawnOrder, Spots, Ticket};

use crate::Workload;
use crate::clock::thread_time;

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) director: Director,
    /// The last tick's.
    pub(crate) orders: Vec<SpawnOrder>,
    /// One for each member.
    pub(crate) living: Vec<Ticket>,
    random: u64,
}

impl Session {
    pub(crate) fn new(level: &Level) -> Self {
        Self {
            director: Director::from_level(level, 8),
            orders: Vec::new(),
            living: Vec::new(),
            random: 8,
        }
    }

    #[inline]
    pub(crate) fn tick(&mut self) {
        // Or the optimiser could fold a run of idle ticks into one, which no game can.
        black_box(&mut self.director).tick(&Spots::EMPTY, &mut self.orders);
        for order in &self.orders {
            (0..order.count).for_each(|_| self.living.push(order.ticket));
        }
    }

    /// Kills members at random, as a player does, and not the oldest first.
    #[inline]
    pub(crate) fn kill(&mut self, count: usize) {
        for _ in 0..count.min(self.living.len()) {
            self.random = self
                .random
                .wrapping_mul(0x5851_f42d_4c95_7f2d)
                .wrapping_add(1);
            let index = ((self.random >> 32) * self.living.len() as u64) >> 32;
            let ticket = self.living.swap_remove(index as usize);
            assert!(self.director.report(ticket, Fate::Killed));
        }
    }

    /// Plays on, unmeasured.
    pub(crate) fn after(mut self, ticks: u64, step: impl Fn(&mut Self)) -> Self {
        (0..ticks).for_each(|_| step(&mut self));
        self
    }

    /// Each sample plays so many steps from here.
    pub(crate) fn workload(
        self,
        name: impl Into<String>,
        ticks: u64,
        step: impl Fn(&mut Self) + Copy + 'static,
    ) -> Workload {
        // It has played the steps once, so that no list has to grow while it is measured.
        let warm = self.clone().after(ticks, step);
        let sessions = Rc::new((self, RefCell::new(warm)));
        let for_laps = Rc::clone(&sessions);
        Workload::new(name, ticks, move || {
            let session = &mut *sessions.1.borrow_mut();
            session.rewind_to(&sessions.0);
            thread_time(|| (0..ticks).for_each(|_| step(session)))
        })
        .with_laps(move |lap| {
            let session = &mut *for_laps.1.borrow_mut();
            session.rewind_to(&for_laps.0);
            lap();
            for _ in 0..ticks {
                step(session);
                lap();
            }
        })
    }

    fn rewind_to(&mut self, start: &Self) {
        self.director.clone_from(&start.director);
        self.living.clone_from(&start.living);
        self.random = start.random;
    }
}
