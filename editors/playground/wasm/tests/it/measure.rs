use serde_json::json;

use crate::Client;

#[test]
fn a_failed_check_says_how_to_watch_it() {
    let text = "signal players: 1\nspawn 2 * players bat\n\
                expect \"few\" { player: lifetime 1s, seeds: 2, signals { players: 3 }, check total < 5, check total < 9 }";
    let result = Client::with(&[("a.wave", text)])
        .ask("measure.verify", json!({ "path": "a.wave", "index": 0 }));
    let checks = &result["checks"];
    assert_eq!(
        checks[0]["message"],
        "in seed 0, `total` is 6; this passes in 0 of 2 seeds, and must pass in all"
    );
    assert_eq!(
        checks[0]["replay"]["game"],
        json!({ "seed": 0, "player": "lifetime 1s", "signals": { "players": "3" } })
    );
    assert_eq!(checks[1]["message"], "6, with 3 to spare");
}

#[test]
fn an_expectation_replays_calls_from_the_project() {
    let level = "signal players: 1\nat 1s { spawn players bat }\nexpect \"x\" { calls: \"game.calls\", seeds: 1, check total == 4 }";
    let calls = r#"{"tick":0,"signal":{"name":"players","value":4}}"#;
    let mut client = Client::with(&[("levels/a.wave", level), ("levels/game.calls", calls)]);
    let result = client.ask(
        "measure.verify",
        json!({ "path": "levels/a.wave", "index": 0 }),
    );
    assert_eq!(result["checks"][0]["passed"], true);
}
