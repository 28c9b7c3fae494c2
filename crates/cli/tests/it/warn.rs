//! Orders that are announced with `warn`, as each command shows them.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The tank is decided first, and comes last.
const OVERTAKEN: &str = "\
segment room {
  spawn 1 bot as tank { warn: 3s, spots: (5, 5), with { heavy: true } }
  at 1s { spawn 2 bot { warn: 1s } }
  when dead(tank) { emit door }
}
";

fn events<'a>(lines: &'a [Value], name: &str) -> Vec<&'a Value> {
    lines.iter().filter(|line| line["event"] == name).collect()
}

#[test]
fn the_timeline_counts_a_member_as_alive_from_its_warning() {
    assert_snapshot!(
        Sandbox::with_level(OVERTAKEN)
            .wave("run a.wave --lifetime 4s")
            .ok()
    );
}

#[test]
fn an_incoming_line_holds_the_order_that_follows() {
    let lines = Sandbox::with_level(OVERTAKEN)
        .wave("run a.wave --for 5s --format jsonl")
        .json_lines();
    let incoming = events(&lines, "incoming");
    assert_eq!(
        incoming.len(),
        lines.iter().filter(|line| line["kind"] == "bot").count()
    );
    assert_eq!(incoming[0]["delay"], 180);
    for line in incoming {
        let mut order = line["order"].clone();
        order["tick"] = json!(line["tick"].as_u64().unwrap() + line["delay"].as_u64().unwrap());
        assert!(lines.contains(&order), "{order}");
    }
}

#[test]
fn a_player_starts_on_each_member_when_its_own_order_comes() {
    let lines = Sandbox::with_level(OVERTAKEN)
        .wave("run a.wave --lifetime 4s --format jsonl")
        .json_lines();
    assert_eq!(events(&lines, "emit")[0]["tick"], 7 * 60);
}

#[test]
fn a_call_finds_an_order_that_was_overtaken_and_cancels_one_that_is_still_to_come() {
    let sandbox = Sandbox::with_level(OVERTAKEN);
    let ticket = sandbox
        .wave("run a.wave --ticks 1 --format jsonl")
        .json_lines()[1]["order"]["ticket"]
        .clone();
    let door_and_orders = |calls: &[Value]| {
        let sandbox = Sandbox::with_level(OVERTAKEN).file(
            "calls.jsonl",
            String::from_iter(calls.iter().map(|call| format!("{call}\n"))),
        );
        let lines = sandbox
            .wave("run a.wave --for 9s --calls calls.jsonl --format jsonl")
            .json_lines();
        let members = lines
            .iter()
            .filter_map(|line| line["count"].as_u64())
            .sum::<u64>();
        (events(&lines, "emit")[0]["tick"].clone(), members)
    };
    let kill = |tick: u64| json!({ "tick": tick, "killed": { "ticket": ticket } });
    assert_eq!(door_and_orders(&[kill(200)]), (json!(200), 3));
    assert_eq!(door_and_orders(&[kill(100)]), (json!(100), 2));
}

#[test]
fn a_total_counts_what_came_for_the_part_that_announced_it() {
    let level = "\
table t { entry bat }
segment first {
  phase burst for 2s { table: t, rate: 2/s, warn: 5s }
  spawn 3 rat { warn: 5s }
  at 1s { dismiss rat }
  for: 2s
}
segment second { for: 10s }
expect \"level\" { player: idle, check total == 4, check peak_alive(rat) == 3, check peak_alive == 5 }
expect \"first\" { segment: first, check total == 4, check first_spawn > 5s }
expect \"second\" { segment: second, player: idle, check total == 0, check peak_alive(rat) == 0 }
";
    let sandbox = Sandbox::with_level(level);
    sandbox.wave("test a.wave").ok();
    let csv = sandbox.wave("sim a.wave --seeds 1 --format csv").ok();
    assert!(
        csv.contains("\nphase,burst,,1,0,total,,4,4,4,4,4,"),
        "{csv}"
    );
}

#[test]
fn why_says_what_is_announced() {
    assert_snapshot!(
        Sandbox::with_level(OVERTAKEN)
            .wave("why a.wave --at 1.5s")
            .ok()
    );
}

#[test]
fn the_page_shows_when_members_are_announced() {
    let page = |level: &str| {
        let sandbox = Sandbox::with_level(level);
        sandbox.wave("sim a.wave --seeds 1 --html a.html").ok();
        String::from_utf8(sandbox.read("a.html")).unwrap()
    };
    let bars = |page: String| page.matches("members are announced").count();
    assert_eq!(bars(page(OVERTAKEN)), 1);
    assert_eq!(bars(page("segment room { spawn 1 bot }")), 0);
}
