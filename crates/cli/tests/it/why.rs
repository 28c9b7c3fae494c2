use insta::assert_snapshot;

use crate::sandbox::{Sandbox, json_lines};

const SCHEDULE: &str = "\
cap: 7
overlap: true
table horde { entry brute { cost: 3 } }
table late { entry ghost { from: 50s } }
table pests { entry rat { cost: 0 } }
phase opening 0s..2s { table: horde, rate: 1/s }
phase siege 2s..1min { table: horde, rate: 1/s }
phase haunting 0s..1min { table: late, rate: 1/s }
phase swarm 0s..1min { table: pests, rate: 1/s, lull 20s after 3 spawns }
phase trickle 0s..1min { table: pests, rate: 6/min }
phase finale 1min..2min { table: horde, rate: 1/s }
lull 30s..40s
";

const LEVEL: &str = "\
signal alarm: false
signal players: 1
table pack { entry wolf }
camp den { table: pack, slots: 2, respawn: 10s }
segment gate {
  spawn 1 warden
  spawn 9 guard as guards { batch: 2, cap: 3 }
  spawn 1 sniper { spots: (900, 0), near: 10..50 }
  spawn 3 dog { while: alarm }
  at 1min { spawn 1 tank }
  when time > 1s and (dead(guards) or players > 1) { emit horn }
}
segment keep { spawn 1 king }
boss warden {
  stage calm {}
  stage angry when health(warden) < 50% { spawn 2 guard }
}
";

const FOLLOWS_PLAY: &str = "\
signal players: 1
signal night: false
const danger: players + time / 1min
kind rat { price: 5 }
kind ogre { price: 400 }
kind imp { price: 1 }
spots pads: [(0, 0)]
table rare { entry imp { while: night and danger >= 9 } }
table shop {
  entry ogre
  entry rat { weight: live(curve(players, [(1, 0.5), (3, 0)])) }
  entry lucky { table: rare }
}
table rats { entry rat }
cap: live(5 * players)
phase buyer 0s.. { table: shop, spend: price, rate: live(2/s * players) }
spawn 20 * players rat { cap: once(2 * players), every: live(1s / players) }
spawn 23 from rats { spend: price, spots: pads, pick_spot: vacant }
spawn 3 - players imp
spawn players from rats { spend: price }
";

#[test]
fn it_gives_savings_closed_entries_and_the_values_of_signals_and_fields() {
    let sandbox = Sandbox::with_level(FOLLOWS_PLAY).file(
        "calls.jsonl",
        r#"{"tick":30,"signal":{"name":"players","value":3}}"#,
    );
    assert_snapshot!(
        sandbox
            .wave("why a.wave --at 30s --signal players=4 --calls calls.jsonl")
            .ok()
    );
}

#[test]
fn an_asset_still_gives_closed_entries_and_values() {
    let sandbox = Sandbox::with_level(FOLLOWS_PLAY);
    sandbox.wave("build a.wave -o a.wavec").ok();
    let answers = sandbox
        .wave("why a.wavec --at 30s --signal players=3 --format json")
        .json_lines();
    let buyer = answers.iter().find(|it| it["reason"] == "saving").unwrap();
    let labels = buyer["labels"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(labels.map(|label| &label["message"])),
        [
            "its rate is 6/s now",
            "rat has a weight of 0 now",
            "imp cannot be picked, since its `while` is false",
            "`players` is 3, `night` is false",
        ]
    );
}

#[test]
fn each_phase_says_what_it_waits_for() {
    assert_snapshot!(
        Sandbox::with_level(SCHEDULE)
            .wave("why a.wave --at 5s --player idle")
            .ok()
    );
}

#[test]
fn spawns_camps_rules_and_stages_say_so_too() {
    assert_snapshot!(
        Sandbox::with_level(LEVEL)
            .wave("why a.wave --at 5s --player idle")
            .ok()
    );
}

#[test]
fn json_gives_a_word_and_the_spans() {
    let sandbox = Sandbox::with_level(SCHEDULE);
    let swarm = |at: &str| {
        let answers = sandbox
            .wave(&format!("why a.wave --at {at} --format json"))
            .json_lines();
        answers
            .into_iter()
            .find(|answer| answer["line"] == 9)
            .unwrap()
    };
    assert_eq!(
        ["58t", "59t", "60t", "35s", "1min"].map(|at| swarm(at)["reason"].clone()),
        ["ready", "spawning", "charging", "lull", "ended"]
    );
    assert_eq!(swarm("35s")["labels"][0]["line"], 12);
}

#[test]
fn an_asset_gives_the_same_reasons_without_places() {
    let sandbox = Sandbox::with_level(LEVEL);
    sandbox.wave("build a.wave -o a.wavec").ok();
    let [source, asset] = ["a.wave", "a.wavec"].map(|file| {
        sandbox
            .wave(&format!("why {file} --at 5s --format json"))
            .ok()
    });
    let messages = |text: &str| {
        let mut messages: Vec<_> = json_lines(text)
            .iter()
            .map(|answer| answer["message"].to_string())
            .collect();
        messages.sort();
        messages
    };
    assert_eq!(messages(&asset), messages(&source));
    assert!(
        asset.contains("\"camp den\"") && !asset.contains("\"line\""),
        "{asset}"
    );
}

fn why(level: &str, calls: &str, options: &str) -> String {
    let sandbox = Sandbox::with_level(level).file("calls", calls);
    sandbox
        .wave(&format!("why a.wave --calls calls {options}"))
        .ok()
}

#[test]
fn a_segment_says_which_rule_or_phase_holds_it_up() {
    for (body, holder) in [
        ("at 1min { emit late }", "at 1min"),
        (
            "at 0s every 1s until go { emit beat }",
            "at 0s every 1s until go",
        ),
        (
            "when dead(bot) every 1s times 99 { emit beat }",
            "when dead(bot) every 1s times 99",
        ),
        (
            "phase p 1min..2min { table: t, rate: 1/s }",
            "phase p 1min..2min",
        ),
        ("at 1min { emit late }, until: cleared or go", "at 1min"),
    ] {
        let level = format!(
            "signal go: false, table t {{ entry bot }}\nsegment a {{ spawn 1 from t, {body} }}"
        );
        let answer = why(&level, "", "--at 10s --player instant");
        assert!(
            answer.contains(&format!("`cleared` waits for `{holder}` to finish")),
            "{answer}"
        );
        assert!(!answer.contains("with 0 alive"), "{answer}");
    }
}

#[test]
fn it_counts_the_members_that_the_game_refuses() {
    let calls: String = (0..600)
        .map(|ticket| {
            format!(
                "{{\"tick\":{},\"unplaced\":{{\"ticket\":{ticket}}}}}\n",
                ticket + 1
            )
        })
        .collect();
    let answer = why("segment a { spawn 1 bot }", &calls, "--at 11s");
    let refusals = "the game has refused to place a member 600 times, last at 10s";
    assert!(
        answer.contains(&format!("for `spawn 1 bot`, {refusals}")),
        "{answer}"
    );
    assert!(
        answer.contains(&format!("has finished spawning; {refusals}")),
        "{answer}"
    );
}

#[test]
fn a_whenever_that_never_saw_its_condition_false_says_so() {
    let level = "signal summon: 0\nwhenever summon > 0 { spawn summon skel, set summon: 0 }";
    let calls =
        [5, 6].map(|tick| format!(r#"{{"tick":{tick},"signal":{{"name":"summon","value":2}}}}"#));
    let answer = why(level, &calls.join("\n"), "--at 5s");
    let expected =
        "whenever summon > 0\n  has fired, and fires again only once its condition has been false";
    assert!(answer.contains(expected), "{answer}");
}

#[test]
fn it_says_why_something_is_not_dead() {
    for (spawn, reason) in [
        (
            "at 1min { spawn 3 ant }",
            "the name was reset when segment b began, and that segment has not spawned it yet",
        ),
        (
            "spawn 3 ant { every: 1min }",
            "it has not finished spawning",
        ),
        ("emit nothing", "3 alive"),
    ] {
        let level = format!(
            "segment a {{ spawn 3 ant, for: 1s }}\nsegment b {{ for: 5min, when dead(ant) {{ emit gone }}, {spawn} }}"
        );
        let answer = why(&level, "", "--at 5s");
        assert!(
            answer.contains(&format!("`dead(ant)` is false: {reason}")),
            "{answer}"
        );
    }
}
