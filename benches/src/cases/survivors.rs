//! A survivors-like: 2,000 alive around a moving player, and 20 spawns and deaths on every tick.

use std::hint::black_box;

use crate::clock::thread_time;
use crate::counting::size;
use crate::row::time;
use crate::session::Session;
use crate::{Case, Row, Workload, source};

const TICKS: u64 = size(3600, 600);

const KINDS: &str = "cap: 2000
    overlap: true
    signal threat: 1
    kind bat { hp: 5, price: 1 }
    kind ghoul { hp: 15, price: 1 }
    kind golem { hp: 120, price: 1 }
    table swarm {
      near: 700..900
      entry bat { weight: 10 }
      entry ghoul { weight: 6 }
      entry golem { weight: 1 }
    }\n";

/// A rate has a limit, so there are three.
fn phases(fields: &str) -> String {
    source::repeat(3, |n| {
        format!("phase night_{n} 0s..1h {{ table: swarm, {fields} }}\n")
    })
}

fn step(session: &mut Session) {
    let now = session.director.now() as i32;
    session.director.set_focus([3 * now, now, 0]);
    session.kill(20);
    session.tick();
}

/// It has been at its cap for long enough that those alive are of every age.
fn crowd(sources: &str) -> Session {
    let level = source::level(&(KINDS.to_owned() + sources));
    let session = Session::new(&level)
        .after(120, Session::tick)
        .after(900, step);
    assert!(
        session.living.len() >= 1980 && session.orders.len() >= 19,
        "it is not busy"
    );
    session
}

fn plain_crowd() -> Session {
    crowd(&phases("rate: 400/s"))
}

pub(super) fn survivors() -> Case {
    let with_properties = |session: &mut Session| {
        step(session);
        for order in &session.orders {
            black_box(session.director.properties(order).get(black_box("hp")));
        }
    };
    let workloads = [
        plain_crowd().workload("spawns and deaths", TICKS, step),
        plain_crowd().workload("with properties", TICKS, with_properties),
    ];
    Case::of_ticks(workloads, |[plain, with_properties]| {
        vec![
            Row::ticks(
                "A survivors-like: reading each order's `hp` / not",
                with_properties,
                plain,
            ),
            Row::new(
                "Reading one property",
                (with_properties.mean - plain.mean) / 20.0,
                time,
            ),
        ]
    })
}

/// The same crowd, written with other parts of the language.
pub(super) fn features() -> Case {
    let live_rate = phases("rate: live(threat * curve(time, [(0s, 400/s), (1h, 440/s)]))");
    let live_hp = phases("rate: 400/s") + "with { hp: live(base(hp) * pow(1.15, time / 1min)) }";
    let templates = "template night(pace) { phase dark 0s..1h { table: swarm, rate: pace } }
        use night(400/s) as west
        use night(400/s) as east
        use night(400/s) as north";
    let workloads = [
        plain_crowd().workload("constants", TICKS, step),
        crowd(&live_rate).workload("live rates", TICKS, step),
        crowd(&live_hp).workload("live with", TICKS, step),
        crowd(&phases("rate: 400/s, spend: price")).workload("budgets", TICKS, step),
        crowd(templates).workload("templates", TICKS, step),
    ];
    Case::of_ticks(
        workloads,
        |[plain, live_rate, live_hp, budgets, templates]| {
            vec![
                Row::ticks(
                    "A survivors-like: `live` rates on a `curve` / constant ones",
                    live_rate,
                    plain,
                ),
                Row::ticks(
                    "The same: a `live` `with` for every order / none",
                    live_hp,
                    plain,
                ),
                Row::ticks(
                    "The same: phases that `spend` a budget / that do not",
                    budgets,
                    plain,
                ),
                Row::ticks(
                    "The same: phases from a template / written out",
                    templates,
                    plain,
                ),
            ]
        },
    )
}

pub(super) fn checksum() -> Case {
    const CALLS: u64 = size(200, 10);
    let director = plain_crowd().director;
    let allocations =
        allocation_counter::measure(|| _ = black_box(director.checksum())).count_total;
    let (source, mut copy) = (director.clone(), director.clone());
    let workloads = [
        Workload::new("checksum", CALLS, move || {
            thread_time(|| (0..CALLS).for_each(|_| _ = black_box(black_box(&director).checksum())))
        }),
        Workload::new("clone_from", CALLS, move || {
            thread_time(|| (0..CALLS).for_each(|_| black_box(&mut copy).clone_from(&source)))
        }),
    ];
    Case::new(workloads, move |[checksum, copy]| {
        vec![
            Row::ratio(
                "At 2,000 alive: `checksum()` / `clone_from`",
                checksum,
                copy,
            )
            .at_most(3.0),
            Row::new("Allocations in `checksum()`", allocations as f64, |count| {
                count.to_string()
            })
            .at_most(0.0),
        ]
    })
}
