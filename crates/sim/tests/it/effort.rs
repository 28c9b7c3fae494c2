//! The bound on the work of a simulation.

use wavesmith_compiler::{Sources, compile};
use wavesmith_sim::{Scenario, Seeds, default_player};

fn scenario(text: &str) -> Scenario {
    let level = compile(&Sources::new("a.wave", text)).level.unwrap();
    Scenario::new(&level).with_player(default_player()).unwrap()
}

#[test]
fn a_level_whose_bosses_multiply_is_cut_short_and_says_so() {
    let text = "segment a repeat 10 { spawn 200 king }\nboss king { on death { spawn 2 king } }";
    let scenario = scenario(text).with_work_limit(20_000);
    let report = scenario.simulate_up_to(Seeds::AtMost(200), &|| {});
    let note = report.cut_short().unwrap();
    assert!(
        note.contains("4 seeds stopped early") && note.contains("only 4 of 200 seeds"),
        "{note}"
    );
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!(
        json["cut_short"],
        serde_json::json!({ "seeds_wanted": 200, "stopped_runs": 4 })
    );
}

#[test]
fn rules_that_fire_on_every_tick_count_as_work() {
    let work = |rules: usize| {
        let rules = "at 0s every 1t { set x: x + 1 }\n".repeat(rules);
        let scenario = scenario(&format!("signal x: 0\nsegment a {{ for: 1h\n{rules} }}"));
        let mut run = scenario.start(0);
        while run.next_change(100).is_some() {}
        run.work()
    };
    assert!(work(300) > 100 * work(1));
}
