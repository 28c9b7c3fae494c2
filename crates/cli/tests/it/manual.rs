//! What the manual's comparison tables and short recipes say is what `wave` does.

use serde_json::Value;

use crate::sandbox::{Sandbox, repository};

/// The text under a heading of a page, up to the next heading.
fn section(page: &str, heading: &str) -> String {
    let page = std::fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let page = page.replace("\r\n", "\n");
    let (_, rest) = page.split_once(&format!("\n## {heading}\n")).unwrap();
    rest.split("\n## ").next().unwrap().to_owned()
}

fn first_block<'t>(text: &'t str, label: &str) -> &'t str {
    let (_, rest) = text.split_once(&format!("```{label}\n")).unwrap();
    rest.split("```").next().unwrap()
}

/// Twenty seconds of a level that has one tick in a second, so that ticks are easy to count.
struct Run(Vec<Value>);

impl Run {
    fn of(level: &str, player: &str) -> Self {
        let sandbox = Sandbox::with_level(&format!("tick_rate: 1\n{level}"));
        let command = format!("run a.wave --format jsonl --for 20s --player \"{player}\"");
        Self(sandbox.wave(&command).json_lines())
    }

    /// The tick of each member of a kind.
    fn spawns(&self, kind: &str) -> Vec<u64> {
        let orders = self.0.iter().filter(|it| it["kind"] == kind);
        let ticks = |it: &Value| {
            let count = it["count"].as_u64().unwrap() as usize;
            vec![it["tick"].as_u64().unwrap(); count]
        };
        orders.flat_map(ticks).collect()
    }

    fn first(&self, event: &str) -> Option<u64> {
        self.0.iter().find(|it| it["event"] == event)?["tick"].as_u64()
    }
}

const PHASE: &str = "phase x 0s.. { table: bats, rate: 30/min }";
const ENDLESS: &str = "spawn endless from bats as x { every: 2s }";
const RULE: &str = "at 0s every 2s { spawn 1 from bats }";

fn in_segment(body: &str, player: &str) -> Run {
    let level = format!("table bats {{ entry bat }}\nsegment s {{\n{body}\n}}");
    Run::of(&level, player)
}

/// When bats come in a segment of ten seconds that holds `source` and `more`.
fn bats(source: &str, more: &str) -> Vec<u64> {
    in_segment(&format!("for: 10s\n{more}\n{source}"), "lifetime 1s").spawns("bat")
}

#[test]
fn the_three_ways_start_as_the_table_says_and_stop_with_their_segment() {
    assert_eq!(bats(PHASE, ""), [1, 3, 5, 7, 9]);
    assert_eq!(bats(ENDLESS, ""), [0, 2, 4, 6, 8]);
    // A segment's rules still fire on its last tick.
    assert_eq!(bats(RULE, ""), [0, 2, 4, 6, 8, 10]);
    assert_eq!(bats(&ENDLESS.replace("{", "{ delay: 5s,"), ""), [5, 7, 9]);
    assert_eq!(bats(&RULE.replace("0s", "5s"), ""), [5, 7, 9]);
}

#[test]
fn each_of_the_three_ways_can_be_stopped_early() {
    assert_eq!(bats(&PHASE.replace("0s..", "0s..4s"), ""), [1, 3]);
    assert_eq!(bats(&PHASE.replace("{", "{ total: 2,"), ""), [1, 3]);
    assert_eq!(bats(PHASE, "at 4s { dismiss x }"), [1, 3]);
    assert_eq!(bats(ENDLESS, "at 3s { dismiss x }"), [0, 2]);
    assert_eq!(bats(&RULE.replace("{", "times 2 {"), ""), [0, 2]);
    assert_eq!(bats(&RULE.replace("{", "until time >= 3s {"), ""), [0, 2]);
}

#[test]
fn only_a_rule_makes_up_for_a_full_cap() {
    let full_until_7s = "cap: 9\nspawn 9 rock\nat 7s { dismiss rock }";
    let bats =
        |source| in_segment(&format!("for: 12s\n{full_until_7s}\n{source}"), "idle").spawns("bat");
    assert_eq!(bats(PHASE), [8, 9, 11]);
    assert_eq!(bats(ENDLESS), [8, 10]);
    assert_eq!(bats(RULE), [8, 8, 8, 8, 8, 10, 12]);
}

#[test]
fn only_a_phase_makes_a_group_smaller() {
    let bats = |source: String| {
        let body = format!("for: 10s\ncap: 5\n{source}");
        in_segment(&body, "idle").spawns("bat").len()
    };
    assert_eq!(bats(PHASE.replace("{", "{ group: 3,")), 5);
    assert_eq!(bats(ENDLESS.replace("{", "{ batch: 3,")), 3);
    assert_eq!(bats(RULE.replace("1 from bats", "3 bat { batch: 3 }")), 3);
}

#[test]
fn only_a_phase_pauses_in_lulls_and_cycles() {
    for quiet in ["lull 2s..6s", "cycle { from: 2s, length: 4s, every: 9s }"] {
        assert_eq!(bats(PHASE, quiet), [1, 7, 9]);
        assert_eq!(bats(ENDLESS, quiet), bats(ENDLESS, ""));
        assert_eq!(bats(RULE, quiet), bats(RULE, ""));
    }
}

#[test]
fn the_gap_of_each_of_the_three_ways_can_vary() {
    for source in [
        "phase x 0s..20s { table: bats, rate: 10/min -> 60/min }",
        "phase x 0s.. { table: bats, rate: 20/min, jitter: 90% }",
        "phase x 0s.. { table: bats, rate: live(if(time < 9s, 15/min, 1/s)) }",
        "spawn endless bat { every: 1s to 4s }",
        "spawn endless bat { every: live(if(time < 9s, 4s, 1s)) }",
        "at 0s every 1s to 4s { spawn 1 bat }",
        "at 0s every if(time < 9s, 4s, 1s) { spawn 1 bat }",
        "at 0s every live(if(time < 9s, 4s, 1s)) { spawn 1 bat }",
    ] {
        let ticks = in_segment(&format!("for: 20s\n{source}"), "instant").spawns("bat");
        let gaps = Vec::from_iter(ticks.windows(2).map(|it| it[1] - it[0]));
        assert!(gaps.iter().any(|it| *it != gaps[0]), "{source}: {gaps:?}");
    }
}

#[test]
fn cleared_waits_for_a_phase_and_a_rule_but_not_for_support() {
    // The ogre dies at 3s.
    let end = |source: &str| {
        in_segment(&format!("spawn 1 ogre\n{source}"), "lifetime 3s").first("segment_ended")
    };
    assert_eq!(end(&PHASE.replace("0s..", "0s..6s")), Some(8));
    assert_eq!(end(ENDLESS), Some(3));
    assert_eq!(end("at 0s every 2s times 3 { spawn 1 bat }"), Some(7));
    assert_eq!(end(RULE), None);
    let support = "{ spawn 1 bat { support: true } }";
    assert_eq!(end(&format!("at 0s every 2s {support}")), Some(3));
    assert_eq!(end(&format!("at 0s every 2s times 4 {support}")), Some(6));
}

/// The values of some expressions at one time of a level, in which each member lives for five seconds.
fn values(level: &str, time: &str, expressions: &[&str]) -> Vec<String> {
    let properties = expressions.iter().enumerate();
    let properties = properties.map(|(index, it)| format!("p{index}: once({it})\n"));
    let properties = String::from_iter(properties);
    let probed = format!("{level}\nat {time} {{ emit probe {{\n{properties}}} }}");
    let lines = Sandbox::with_level(&probed)
        .wave("run a.wave --format jsonl --lifetime 5s --for 20s")
        .json_lines();
    let probe = lines.iter().find(|it| it["name"] == "probe").unwrap();
    let value = |index| probe["properties"][format!("p{index}")].to_string();
    (0..expressions.len()).map(value).collect()
}

#[test]
fn the_example_of_what_is_left_has_the_values_in_its_table() {
    let text = section("language/segments.md", "What is left");
    let table = text.lines().skip_while(|it| !it.starts_with("| At |"));
    let cells = |row| str::split(row, '|').map(|it| it.trim_matches([' ', '`']));
    let rows = table.take_while(|it| it.starts_with('|'));
    let rows = Vec::from_iter(rows.map(|it| Vec::from_iter(cells(it).filter(|it| !it.is_empty()))));
    assert_eq!(rows.len(), 6);
    for row in &rows[2..] {
        let measured = values(first_block(&text, "wave"), row[0], &rows[0][2..]);
        assert_eq!(measured, row[2..], "at {}", row[0]);
    }
}

#[test]
fn support_counts_only_where_it_is_named() {
    let level = "segment s { for: 15s, spawn 2 bat as x { every: 2s, support: true } }";
    let words = ["spawned(x)", "dead(x)", "remaining", "cleared", "alive"];
    let at = |time| values(level, time, &words);
    assert_eq!(at("1s"), ["false", "false", "0", "true", "1"]);
    assert_eq!(at("3s"), ["true", "false", "0", "true", "2"]);
    assert_eq!(at("8s"), ["true", "true", "0", "true", "0"]);
}

#[test]
fn members_still_to_come_count_though_none_is_alive() {
    let words = ["spawned(x)", "dead(x)", "remaining", "cleared", "alive"];
    let at_7s = |source| {
        let level = format!("table bats {{ entry bat }}\nsegment s {{ {source} }}");
        values(&level, "7s", &words)
    };
    let spawn = "spawn 2 from bats as x { every: 10s }";
    assert_eq!(at_7s(spawn), ["false", "false", "1", "false", "0"]);
    let phase = "phase x for 1min { table: bats, rate: 6/min }";
    assert_eq!(at_7s(phase), ["false", "false", "0", "false", "0"]);
    let with_total = "phase x for 1min { table: bats, rate: 6/min, total: 3 }";
    assert_eq!(at_7s(with_total), ["false", "false", "3", "false", "0"]);
}

#[test]
fn the_end_of_a_segment_cancels_only_support_and_removes_nobody() {
    let level =
        "segment s { for: 3s, spawn 3 bat { every: 2s, support: true }, spawn 3 rat { every: 2s } }
        segment t { for: 9s }";
    let counts = values(level, "4.5s", &["alive(bat)", "alive(rat)"]);
    assert_eq!(counts, ["2", "3"]);
}

/// For each recipe, an edit that takes away what it is about.
const MISTAKES: [(&str, &str, &str); 9] = [
    (
        "Groups one after another",
        "dead(scouts)",
        "spawned(scouts)",
    ),
    ("A floor of enemies alive", "while: alive < 5", "cap: 5"),
    ("The next wave when two remain", "remaining <= 2", "cleared"),
    ("A straggler timeout", "dismiss zombie", "emit nothing"),
    ("One of several at random", "1 to 3", "1"),
    ("Overlapping waves", "for: 20s", ""),
    ("A request from the game", "every 1t until summon <= 0", ""),
    ("Difficulty", "[6, 10, 14]", "[6, 6, 6]"),
    ("Co-op", "live(6 + 4 * players)", "once(6 + 4 * players)"),
];

#[test]
fn each_recipe_runs_and_its_expectations_notice_a_mistake() {
    for (title, right, wrong) in MISTAKES {
        let text = section("recipes.md", title);
        let level = first_block(&text, "wave");
        let command = first_block(&text, "sh").trim_start_matches("wave ");
        let file = command.split(' ').nth(1).unwrap();
        let sandbox = Sandbox::new().file(file, level);
        assert!(sandbox.wave(command).ok().contains(" spawned in "));

        let sandbox = sandbox.file(file, level.replace(right, wrong));
        let ran = sandbox.wave(&format!("test {file}"));
        assert!(ran.stderr.contains("check-failed"), "{title}: {ran:?}");
    }
}

#[test]
fn the_difficulty_is_chosen_by_a_constant_or_a_signal() {
    let text = section("recipes.md", "Difficulty");
    let level = first_block(&text, "wave");
    let (without_checks, _) = level.split_once("expect").unwrap();
    let with_signal = without_checks.replace("const difficulty", "signal difficulty");
    let sandbox = Sandbox::with_level(level).file("b.wave", with_signal);
    sandbox.wave("check b.wave --deny-warnings").ok();
    for number in 1..=3 {
        let setting = format!("difficulty={number}");
        sandbox.wave(&format!("test a.wave --set {setting}")).ok();
        assert_eq!(
            sandbox.wave(&format!("run a.wave --set {setting}")).ok(),
            sandbox.wave(&format!("run b.wave --signal {setting}")).ok()
        );
    }
}
