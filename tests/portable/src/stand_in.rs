//! A game that makes most of the calls that a real one would, on a fixed timetable.

use wavesmith::{Director, Event, Fate, Region, SpawnOrder, Spots, Ticket};

use crate::to_hex;

const SPOTS: Spots<'static> = Spots {
    points: &[[0, 0, 0], [-70_000, 40, 3]],
    regions: &[Region::new([-900, -900, -5], [900, 900, 5])],
};

#[derive(Default)]
pub(crate) struct StandIn {
    /// Each member, and the ticks that it has left.
    living: Vec<(Ticket, u32)>,
    spawned: u32,
}

impl StandIn {
    pub(crate) fn tick(
        &mut self,
        director: &mut Director,
        orders: &mut Vec<SpawnOrder>,
        trace: &mut Vec<String>,
    ) {
        let now = director.now();
        self.living.retain_mut(|(ticket, left)| {
            *left -= 1;
            match (*left, now % 16) {
                (0, 0) => director.report(*ticket, Fate::NotPlaced),
                (0, 1) => director.report(*ticket, Fate::KilledAt(now - 1)),
                (0, _) => director.report(*ticket, Fate::Killed),
                (_, 0) => director.report_health(*ticket, *left, 300),
                _ => true,
            };
            *left > 0
        });
        if now.is_multiple_of(600) {
            interrupt(director, trace);
        }
        director.tick(&SPOTS, orders);
        for order in orders {
            for _ in 0..order.count {
                self.spawned += 1;
                self.living
                    .push((order.ticket, 30 + self.spawned * 37 % 270));
            }
        }
        for &event in director.events() {
            if let Event::Emit { payload, .. } = event {
                trace.push(format!("payload {:?}", director.payload(payload)));
            }
        }
    }
}

/// Changes the signals and the focus, and goes on from a save in a fresh director.
fn interrupt(director: &mut Director, trace: &mut Vec<String>) {
    let (level, turn) = (director.level().clone(), director.now() / 600);
    for signal in level.signals() {
        director.set_signal(signal, !turn.is_multiple_of(3));
    }
    director.set_focus([turn as i32 * 700, -300, turn as i32 * 500]);
    let save = director.save();
    *director = Director::from_level(&level, 0);
    director.restore(&save).expect("its own save");
    trace.push(format!("state {} {:?}", to_hex(&save), director.progress()));
    trace.extend(
        director
            .why(&SPOTS)
            .iter()
            .map(|status| director.describe(status)),
    );
}
