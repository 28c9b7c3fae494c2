//! The game keeps its own books, to hold the director to its caps and its promises.

use std::collections::BTreeMap;

use wavesmith::{Director, Event, Fate, Properties, Source, SpawnOrder, Ticket};
use wavesmith_tests::levels::{COSTS, Call, Generated, Player};

use super::{Match, TICKS, for_each_level, tick};

fn number(properties: Properties<'_>, name: &str) -> Option<i64> {
    Some(properties.get(name)?.as_number()?.floor())
}

/// Each cap that an order is under: what it is on, which of those, and its size.
fn caps_over(
    order: &SpawnOrder,
    director: &Director,
    generated: &Generated,
) -> Vec<(&'static str, i64, u32)> {
    let (schedule, caps, with) = (
        director.schedule(),
        &generated.caps,
        director.properties(order),
    );
    let tables = (0..).zip(&schedule.tables);
    let tables = tables.filter(|(_, table)| table.entries.iter().any(|it| it.id == order.entry));
    let entries = caps.entries.iter().filter(|it| it.0 == order.entry);
    let segment = match order.source {
        Source::Phase { phase, .. } => caps.phases[phase as usize],
        _ => number(with, "segment").and_then(|it| it.try_into().ok()),
    };
    let spawn = number(with, "run").zip(number(with, "limit"));
    [("level", 0, schedule.cap)]
        .into_iter()
        .chain(tables.map(|(index, table)| ("table", index, table.cap)))
        .chain(entries.map(|&(id, cap)| ("entry", id.into(), cap)))
        .chain(segment.map(|index| ("segment", index as i64, caps.segments[index])))
        .chain(spawn.map(|(run, cap)| ("spawn", run, cap as u32)))
        .collect()
}

#[test]
fn no_cap_is_ever_passed() {
    let mut reached = BTreeMap::new();
    for_each_level(4, 40, |generated, dice| {
        let (mut game, mut caps) = (Match::new(generated, dice), BTreeMap::new());
        let cost = |order: &SpawnOrder| COSTS[order.kind.index()];
        for _ in 0..TICKS {
            let (_, orders) = game.step(dice);
            let (director, living) = (&game.director, &game.player.living);
            assert_eq!(director.head_count(), living.len() as u64);
            assert_eq!(
                director.load(),
                u64::from(living.iter().map(cost).sum::<u32>())
            );
            for order in &orders {
                caps.insert(order.ticket, caps_over(order, director, generated));
            }
            // Bosses that breed can fill a level without a cap, and these sums are quadratic.
            if living.len() > 500 {
                break;
            }
            // A split may pass a cap, but then nothing that costs anything may come under it.
            for order in orders.iter().filter(|order| cost(order) > 0) {
                for cap in &caps[&order.ticket] {
                    let under = living.iter().filter(|it| caps[&it.ticket].contains(cap));
                    let load: u32 = under.map(cost).sum();
                    assert!(
                        load <= cap.2,
                        "{load} under {cap:?} on tick {}",
                        director.now() - 1
                    );
                    *reached.entry(cap.0).or_insert(0) += u32::from(load == cap.2);
                }
            }
        }
    });
    assert!(
        reached.len() == 5 && reached.values().all(|&it| it > 5),
        "{reached:?}"
    );
}

/// Members by run.
#[derive(Clone, Default)]
struct Books {
    promised: BTreeMap<i64, i64>,
    given: BTreeMap<i64, i64>,
}

#[derive(Default)]
struct Keeper {
    books: Books,
    at_checkpoint: Books,
    runs: BTreeMap<Ticket, i64>,
}

impl Keeper {
    fn add(books: &mut Books, run: Option<&i64>, members: i64) {
        if let Some(&run) = run {
            *books.given.entry(run).or_default() += members;
        }
    }

    fn note(&mut self, calls: &[Call], orders: &[SpawnOrder], game: &Match) {
        for call in calls {
            match call {
                Call::Report(ticket, Fate::NotPlaced) => {
                    Self::add(&mut self.books, self.runs.get(ticket), -1)
                }
                Call::Restart => self.books = self.at_checkpoint.clone(),
                _ => {}
            }
        }
        let (director, mut is_checkpoint) = (&game.director, false);
        for &event in director.events() {
            match event {
                Event::Emit { payload, .. } => {
                    let read = |name| number(director.payload(payload), name);
                    self.books.promised.extend(read("run").zip(read("members")));
                }
                Event::Checkpoint { .. } => is_checkpoint = true,
                _ => {}
            }
        }
        for order in orders {
            let run = number(director.properties(order), "run");
            self.runs.extend(run.map(|run| (order.ticket, run)));
            Self::add(&mut self.books, run.as_ref(), order.count.into());
        }
        if is_checkpoint {
            self.at_checkpoint = self.books.clone();
            for member in &game.player.living {
                Self::add(&mut self.at_checkpoint, self.runs.get(&member.ticket), -1);
            }
        }
    }
}

#[test]
fn every_exact_count_is_delivered_in_full_and_no_more() {
    let mut promises = 0;
    for_each_level(5, 50, |generated, dice| {
        if generated.text.contains("dismiss") {
            return;
        }
        let (mut game, mut keeper) = (Match::new(generated, dice), Keeper::default());
        for _ in 0..TICKS / 2 {
            let (calls, orders) = game.step(dice);
            keeper.note(&calls, &orders, &game);
        }
        let promised = keeper.books.promised.clone();
        let mercy = generated.level.signal("mercy").unwrap();
        let calls = [
            Call::Signal(mercy, true.into()),
            Call::Focus([0; 3]),
            Call::DespawnAll,
        ];
        game.player.living.clear();
        for patience in (0..3000).rev() {
            let orders = tick(&mut game.director, &calls);
            keeper.note(&[], &orders, &game);
            let given = |run| keeper.books.given.get(run).copied().unwrap_or(0);
            let mut wrong = promised
                .iter()
                .filter(|&(run, &members)| given(run) != members);
            let Some((run, members)) = wrong.next() else {
                break;
            };
            assert!(
                patience > 0,
                "run {run} gave {} of {members}: {:?}",
                given(run),
                game.director.why(&Player::SPOTS)
            );
        }
        for (run, members) in &keeper.books.promised {
            assert!(
                keeper
                    .books
                    .given
                    .get(run)
                    .is_none_or(|given| given <= members),
                "run {run}"
            );
        }
        promises += promised.len();
    });
    assert!(promises > 200, "only {promises} promises");
}
