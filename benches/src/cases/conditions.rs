//! A waiting condition costs nothing until something that it reads changes.

use std::hint::black_box;

use crate::counting::size;
use crate::session::Session;
use crate::{Case, Row, Workload, source};

const TICKS: u64 = size(7200, 1200);

/// A calm phase, and rooms of 200 by 200 on a grid that is 32 wide. `watcher` is the text that waits on one.
fn rooms(count: usize, watcher: impl Fn(usize) -> String) -> Session {
    let room = |n: usize| {
        let (x, y) = (n % 32 * 400, n / 32 * 400);
        format!(
            "spots room_{n}: [({x}, {y})..({}, {})]\n{}\n",
            x + 200,
            y + 200,
            watcher(n)
        )
    };
    let text = "cap: 40
        signal noise: 0
        table horde { entry grunt, entry runner }
        phase calm 0s..1h { table: horde, rate: 120/min -> 240/min }
        when noise < 0 { emit silence }\n";
    let mut session = Session::new(&source::level(
        &(text.to_owned() + &source::repeat(count, room)),
    ));
    session.director.set_focus([-100, -100, 0]);
    session.after(60, Session::tick)
}

fn rules(count: usize) -> Session {
    rooms(count, |n| {
        format!("when inside(room_{n}) {{ spawn 2 grunt }}")
    })
}

fn camps(count: usize) -> Session {
    rooms(count, |n| {
        format!("camp den_{n} {{ table: horde, slots: 2, respawn: 1min, while: inside(room_{n}) }}")
    })
}

/// A tick of a game that kills something twice a second.
fn play(session: &mut Session) {
    session.tick();
    session.kill(usize::from(session.director.now().is_multiple_of(30)) * 4);
}

/// The player runs to and fro along the first ten rooms, which both sizes have, in a zigzag that leaves their row.
fn walk(session: &mut Session) {
    let along = |speed: u64, length: u64| {
        (session.director.now() * speed % (2 * length)).abs_diff(length) as i32
    };
    let focus = [along(5, 3900), along(2, 390), 0];
    session.director.set_focus(focus);
    play(session);
}

/// Of both sorts and both sizes.
fn workloads(step: impl Fn(&mut Session) + Copy + 'static) -> [Workload; 4] {
    [
        rules(1000).workload("1,000 rules", TICKS, step),
        rules(10).workload("10 rules", TICKS, step),
        camps(1000).workload("1,000 camps", TICKS, step),
        camps(10).workload("10 camps", TICKS, step),
    ]
}

fn case(what: &'static str, goal: f64, workloads: [Workload; 4]) -> Case {
    Case::of_ticks(workloads, move |[rules, few_rules, camps, few_camps]| {
        vec![
            Row::ticks(
                format!("{what}: 1,000 `when inside` rules / 10"),
                rules,
                few_rules,
            )
            .at_most(goal),
            Row::ticks(
                "The same with camps that have `while: inside`",
                camps,
                few_camps,
            )
            .at_most(goal),
        ]
    })
}

pub(super) fn focus() -> Case {
    case("A moving focus", 3.0, workloads(walk))
}

pub(super) fn signal() -> Case {
    let noise = rules(1)
        .director
        .level()
        .signal("noise")
        .expect("it is declared");
    let step = move |session: &mut Session| {
        session.director.set_signal(noise, session.director.now());
        play(session);
    };
    case("A signal that none of them reads", 1.5, workloads(step))
}

/// Half the rules wait for a time, and so have promised their members, and half for a place.
pub(super) fn progress() -> Case {
    let workload = |count: usize| {
        let rule = |n: usize| match n % 2 {
            0 => format!("at {}s {{ spawn 2 grunt }}", 600 + n),
            _ => format!("when inside(room_{n}) {{ spawn 2 grunt }}"),
        };
        let director = rooms(count, rule).director;
        Workload::new(format!("{count} rules"), TICKS, move || {
            crate::clock::thread_time(|| {
                (0..TICKS).for_each(|_| _ = black_box(black_box(&director).progress()))
            })
        })
    };
    Case::new([workload(1000), workload(10)], |[many, few]| {
        vec![Row::ratio("`progress()`: 1,000 waiting rules / 10", many, few).at_most(1.5)]
    })
}
