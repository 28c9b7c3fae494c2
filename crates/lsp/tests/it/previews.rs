use std::path::Path;

use wavesmith::{Director, Spots};

use crate::editor::{Editor, assert_says};

const HORDE: &str = "table horde {
  entry grunt { weight: 6, tags: [light] }
  entry runner { weight: 2, tags: [light], cost: 2 }
  entry brute { weight: 2, cost: 5, from: 90s }
}
";

fn hover(text: &str) -> String {
    Editor::new(&format!("{HORDE}{text}")).hover()
}

fn in_phase(fields: &str) -> String {
    hover(&format!("phase p 1min..2min {{ table: horde, {fields} }}"))
}

#[test]
fn a_rate_gives_its_quarters_and_gaps() {
    let rows = [
        "Time 1min 1min15s 1min30s 1min45s 2min\n",
        "Rate 30/min 52.5/min 75/min 97.5/min 120/min\n",
        "A spawn every 2s 1.14s 0.8s 0.62s 0.5s\n",
    ];
    let text = in_phase("rate: 30/min -$0> 120/min");
    assert_says(&text, &rows);
    assert_says(
        &text,
        &["rises from 30/min to 120/min", "30/min ▁▁", "██ 120/min"],
    );
    assert_says(
        &in_phase("rate: 2/s -> 0$0/s"),
        &["falls from 2/s to 0/s", "2/s ██", "2s never"],
    );
    assert_says(
        &in_phase("rate: $02/s"),
        &["a spawn every 0.5s", "**120 spawns**"],
    );
}

#[test]
fn a_rate_s_total_is_what_the_director_spawns() {
    for fields in [
        "rate: 7/min -$0> 333/min",
        "rate: $05/s -> 0/s in 7 steps, group: 1 -> 4",
        "rate: $0100/min, group: 2, lull 1.5s after 5 spawns",
    ] {
        let text = format!(
            "{HORDE}phase p 3s..100s {{ table: horde, {fields} }}\nlull 10s..17s\ncycle {{ length: 1s, every: 9s }}"
        );
        let compiled = wavesmith_build::internal::compile_bytes(
            Path::new("a.wave"),
            text.replace("$0", "").as_bytes(),
        );
        let mut director = Director::from_level(&compiled.compilation.level.unwrap(), 1);
        let (mut spawns, mut members, mut orders) = (0, 0, Vec::new());
        for _ in 0..6000 {
            director.tick(&Spots::default(), &mut orders);
            spawns += orders.len();
            members += orders
                .iter()
                .map(|order| order.count as usize)
                .sum::<usize>();
        }
        let members = if members == spawns {
            String::new()
        } else {
            format!(", {members} members")
        };
        assert_says(
            &Editor::new(&text).hover(),
            &[&format!("**{spawns} spawns{members}**")],
        );
    }
}

#[test]
fn steps_say_when_each_begins() {
    assert_says(
        &in_phase("rate: 1/s, speed: 1 -> 2 in 3 st$0eps"),
        &["in 3 steps", "From 1min 1min20s 1min40s\nSpeed 1 1.5 2\n"],
    );
}

#[test]
fn many_steps_are_listed_downwards_and_too_many_by_quarters() {
    assert_says(
        &in_phase("rate: 1/s, speed: 1 -> 10 in 10 st$0eps"),
        &["\n1min6s 2\n", "\n1min54s 10\n"],
    );
    assert_says(
        &in_phase("rate: 1/s, speed: 1 -> 100 in 100 st$0eps"),
        &["Speed 1 26 51 76 100\n"],
    );
}

#[test]
fn a_group_gives_the_whole_numbers_that_come_out() {
    let text = in_phase("rate: 1/s, group: 1 -$0> 4");
    assert_says(
        &text,
        &[
            "from 1 to 3",
            "From 1min 1min20s 1min40s\nGroup size 1 2 3\n",
            "never reaches 4",
            "`in 4 steps`",
        ],
    );
    assert!(!in_phase("rate: 1/s, group: 1 -$0> 4 in 4 steps").contains("never"));
    assert_says(&in_phase("rate: 1/s, group: $02.9"), &["**Groups of 2**"]);
    let capped = hover("cap: 10\nphase p 0s..2min { table: horde, rate: 1/s, group: $04 }");
    assert_says(&capped, &["The cap of 10 cuts groups of `brute` to 2."]);
}

#[test]
fn a_ramp_is_previewed_in_a_half_typed_phase() {
    let text =
        Editor::new("cap = \nphase p 0s..1min {\n  table: \n  rate: 1/s -$0> 3/s\n  jit").hover();
    assert_says(&text, &["Rate 1/s 1.5/s 2/s", "119 spawns"]);
}

#[test]
fn a_wrong_ramp_has_no_figures_and_a_computed_one_says_what_it_assumes() {
    assert!(!in_phase("rate: 30 -$0> 60").contains("spawns**"));
    let computed = hover("signal n: 1\nphase p 0s..9s { table: horde, ra$0te: 1/s * n }");
    assert_says(
        &computed,
        &[
            "comes to 1/s**, with `n` at 1.",
            "It is read once, as the phase starts.",
        ],
    );
    assert!(!computed.contains("spawns**"));
}

#[test]
fn a_phase_gives_its_span_quiet_share_and_mix() {
    let text = hover("phase $0p 1min..2min { table: horde, rate: 2/s }\nlull 50s..75s");
    assert_says(
        &text,
        &[
            "from **1min** to **2min**",
            "25% of it quiet (15s)",
            "**90 spawns**",
        ],
    );
    assert_says(
        &text,
        &[
            "grunt 75%, then 60% from 1min30s 59",
            "brute 20% from 1min30s 12",
        ],
    );
    assert_says(
        &hover("phase $0p 0s.. { table: horde, rate: 1/s }"),
        &["no end", "600 spawns in its first 10min"],
    );
    assert_says(
        &hover("phase $0p 0s.. { table: horde, rate: 1/s, total: 20 }"),
        &["**20 members**"],
    );
}

#[test]
fn an_entry_gives_its_chance_in_each_phase() {
    let phases = "phase early for 1min { table: horde, rate: 1/s }
phase soft for 1min { table: horde, rate: 1/s, tags: light }
phase late for 1min { table: horde, rate: 1/s }";
    let text = Editor::new(&(HORDE.replace("brute", "$0brute") + phases)).hover();
    let rows = [
        "early never: it can only be picked from 1min30s",
        "soft never: it has none of the phase's tags",
        "late 20%",
    ];
    assert_says(&text, &rows);
}

#[test]
fn a_line_is_sketched() {
    let text =
        hover("table t { entry a { li$0ne { count: 2 to 3, direction: (1, 0), gap: 10 } } }");
    assert_says(
        &text,
        &[
            "A line of 2 to 3 members",
            "from (0, 0) to (20, 0)",
            "◉ ● ○\n",
        ],
    );
    let text = hover("spawn 3 a { line { direction: (0, 1), g$0ap: 10, anchor: centre } }");
    assert_says(&text, &["from (0, -10) to (0, 10)", "●\n\n\n\n◉\n\n\n\n●"]);
}

#[test]
fn lulls_and_cycles_say_where_they_fall() {
    let phases = "phase a for 1min { table: horde, rate: 1/s }\nphase b for 1min { table: horde, rate: 1/s }\n";
    assert_says(
        &hover(&format!("{phases}lu$0ll 45s..66s")),
        &["21s long", "a 15s 25%", "b 6s 10%", "▇▁"],
    );
    let cycle = hover(&format!(
        "{phases}cy$0cle {{ length: 2s, every: 10s, from: 65s }}"
    ));
    assert_says(&cycle, &["1min5s..1min7s, 1min15s..1min17s", "b 12s 20%"]);
    assert_says(
        &hover(&format!("{phases}lu$0ll 5min..6min")),
        &["It silences no phase."],
    );
    assert_says(
        &in_phase("rate: 1/s, lu$0ll 2s to 4s after 12 spawns"),
        &["**2s to 4s**", "12 members"],
    );
}

#[test]
fn a_segment_gives_its_own_members_by_kind() {
    let text = "spawn 5 outsider
segment first { spawn 9 other }
segment $0s {
  spawn 12 grunt as wave { every: 1s }
  when dead(wave) { spawn 2 [heavy, medic] }
  spawn endless bat { every: 1s }
}";
    let text = Editor::new(text).hover();
    assert_says(
        &text,
        &[
            "**16 members**",
            "grunt 12",
            "heavy 2",
            "medic 2",
            "endless supply of `bat`",
        ],
    );
    assert!(!text.contains("outsider") && !text.contains("other"));
}

#[test]
fn a_repeating_segment_gives_its_first_rounds() {
    let text = Editor::new("segment $0s repeat forever { spawn 2 * round a, when round mod 3 == 0 { spawn 1 b }, for: 9s }").hover();
    assert_says(
        &text,
        &[
            "first 10 rounds",
            "\n1 2 2 a\n",
            "\n3 7 6 a and 1 b\n",
            "\n10 20 20 a\n",
        ],
    );
}

#[test]
fn a_segment_that_cannot_end_by_itself_says_so() {
    let waits = Editor::new("signal go: false\nsegment $0s { spawn 3 a, until: go }").hover();
    assert_says(&waits, &["**3 members**, and then it waits for the game."]);
    let goes_on =
        Editor::new("signal go: false\nsegment $0s { at 0s every 1s { spawn 2 a }, until: go }")
            .hover();
    assert_says(&goes_on, &["**120 members** in its first 1min"]);
}
