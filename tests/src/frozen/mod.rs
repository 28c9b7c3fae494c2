//! The game that the cases in `tests/frozen` were recorded with. Its calls are part of them, so it
//! only ever gains calls that depend on a name which no earlier case has.

mod scene;
mod transcript;

pub use transcript::order as describe_order;
use wavesmith::{Director, Fate, Level, Region, Segment, SpawnOrder, Spots, Ticket};

/// The number of the game's last step.
pub const LAST_STEP: u32 = 899;
/// Until this step it reports deaths by entry, which keeps a plain schedule's saves plain.
const FIRST_TICKET: u32 = 200;

const SPOTS: Spots<'static> = Spots {
    points: &[[0, 0, 0], [-70, 40, 3]],
    regions: &[Region::new([-900, -900, -5], [900, 900, 5])],
};

struct Member {
    entry: u32,
    /// As a game would have it after loading its own save.
    ticket: [u8; 12],
    steps_left: u32,
    is_dismissed: bool,
}

#[derive(Default)]
struct Game {
    members: Vec<Member>,
    spawned: u32,
}

/// Plays a level and returns all that the director said. `before_tick` gets each step's number and
/// the director, once that step's calls are made.
pub fn play(level: &Level, mut before_tick: impl FnMut(u32, &mut Director)) -> String {
    let (mut director, mut game) = (Director::from_level(level, 2026), Game::default());
    let (mut lines, mut orders) = (transcript::of_level(level), Vec::new());
    for step in 0..=LAST_STEP {
        game.fight(step, &mut director);
        game.interfere(step, &mut director);
        before_tick(step, &mut director);
        director.tick(&SPOTS, &mut orders);
        game.take(&orders, director.dismissed());
        lines.extend(transcript::of_tick(step, &director, &orders));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

impl Game {
    fn fight(&mut self, step: u32, director: &mut Director) {
        self.members.retain_mut(|member| {
            member.steps_left -= 1;
            let ticket = Ticket::from_bytes(member.ticket);
            if member.steps_left > 0 {
                if step.is_multiple_of(7) {
                    director.report_health(ticket, member.steps_left, 40);
                }
                return true;
            }
            let fate = match step % 7 {
                _ if step < FIRST_TICKET => {
                    director.died(member.entry, 1);
                    return false;
                }
                _ if member.is_dismissed => Fate::Despawned,
                1 => Fate::NotPlaced,
                2 => Fate::KilledAt(director.now().saturating_sub(5)),
                _ => Fate::Killed,
            };
            director.report(ticket, fate);
            false
        });
    }

    fn interfere(&mut self, step: u32, director: &mut Director) {
        let level = director.level().clone();
        if let Ok(alarm) = level.signal("alarm") {
            director.set_signal(alarm, (50..75).contains(&(step % 250)));
        }
        director.set_focus([(step / 40 % 5 * 45) as i32, 0, -20]);
        match step {
            100 => _ = director.set_weight(1, 2),
            205 => {
                if let Some(member) = self.members.last() {
                    director.report(Ticket::from_bytes(member.ticket), Fate::Split(2));
                    self.members.push(Member { ..*member });
                }
            }
            240 if director.restart_at_checkpoint() => self.members.clear(),
            840 => _ = director.start_at(Segment::from_index(2), 3),
            _ => {}
        }
        self.members
            .extend(scene::change(step, director).map(|ticket| Member {
                entry: u32::MAX,
                ticket: ticket.to_bytes(),
                steps_left: 45,
                is_dismissed: false,
            }));
    }

    fn take(&mut self, orders: &[SpawnOrder], dismissed: &[Ticket]) {
        for member in &mut self.members {
            if dismissed.contains(&Ticket::from_bytes(member.ticket)) {
                (member.is_dismissed, member.steps_left) = (true, 3);
            }
        }
        for order in orders {
            for _ in 0..order.count {
                self.spawned += 1;
                self.members.push(Member {
                    entry: order.entry,
                    ticket: order.ticket.to_bytes(),
                    steps_left: 20 + self.spawned * 37 % 40,
                    is_dismissed: false,
                });
            }
        }
    }
}
