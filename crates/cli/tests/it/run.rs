use insta::assert_snapshot;

use crate::sandbox::{LEVEL, Sandbox};

fn order_ticks(sandbox: &Sandbox, options: &str) -> Vec<u64> {
    let lines = sandbox
        .wave(&format!("run a.wave --format jsonl {options}"))
        .json_lines();
    lines
        .iter()
        .filter(|line| line.get("entry").is_some())
        .map(|line| line["tick"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_phase_says_when_it_rests() {
    let level = LEVEL.replace("1/s", "1/s, lull 1s after 2 spawns");
    for level in [
        level.clone(),
        format!(
            "segment s {{ {} }}",
            level.replace("table t { entry grunt }", "")
        ) + "\ntable t { entry grunt }",
    ] {
        let printed = Sandbox::with_level(&level)
            .wave("run a.wave --player instant")
            .ok();
        assert_eq!(
            printed.matches(" 0:01.98         p rests for 1s\n").count(),
            1,
            "{printed}"
        );
    }
}

#[test]
fn the_timeline_reads_from_top_to_bottom() {
    let level = "
        table t {
          entry grunt { tags: a }
          entry drone { tags: b, line { count: 3, direction: (1, 0), gap: 10 } }
        }
        phase calm for 2s { table: t, tags: a, rate: 1/s, group: 2 }
        phase storm for 3s { table: t, tags: b, rate: 1/s, speed: 1.5 }
        lull 3s..4s";
    let sandbox =
        Sandbox::with_level(level).file("calls", r#"{"tick":100,"spots":{"points":[[5,6,0]]}}"#);
    assert_snapshot!(
        sandbox
            .wave("run a.wave --lifetime 1.5s --calls calls")
            .ok()
    );
}

#[test]
fn json_lines_hold_each_order() {
    assert_snapshot!(
        Sandbox::with_level(LEVEL)
            .wave("run a.wave --format jsonl")
            .ok()
    );
}

#[test]
fn a_length_is_exact() {
    let sandbox = Sandbox::with_level(LEVEL);
    assert_eq!(order_ticks(&sandbox, "--ticks 0"), [0; 0]);
    assert_eq!(order_ticks(&sandbox, "--ticks 119"), [59]);
    for length in ["--ticks 120", "--for 2s", "--for 120t", "--for 0:02.00"] {
        assert_eq!(order_ticks(&sandbox, length), [59, 119]);
    }
    assert!(
        sandbox
            .wave("run a.wave --for 1min")
            .ok()
            .contains("3 spawned in 1min.")
    );
}

#[test]
fn without_a_length_it_stops_at_the_end_or_after_an_hour() {
    assert!(
        Sandbox::with_level(LEVEL)
            .wave("run a.wave")
            .ok()
            .contains("3 spawned in 3s.")
    );
    let endless =
        Sandbox::with_level("table t { entry grunt }\nphase p 0s.. { table: t, rate: 1/min }");
    assert!(
        endless
            .wave("run a.wave")
            .ok()
            .contains("60 spawned in 1h.")
    );
}

#[test]
fn empty_ticks_take_no_time() {
    let sandbox = Sandbox::with_level(&format!("{LEVEL}lull 1000h..1001h"));
    let printed = sandbox.wave("run a.wave --ticks 18446744073709551615").ok();
    assert!(
        printed.contains("60000:00.00         lull\n60060:00.00         lull over\n"),
        "{printed}"
    );
    assert!(
        sandbox
            .wave("why a.wave --at 1000000h")
            .ok()
            .contains("has ended")
    );
}

#[test]
fn a_lull_in_a_segment_is_shown_on_the_levels_clock() {
    let level = "table t { entry a }\nsegment x { for: 5s }\nsegment y { phase p for 9s { table: t, rate: 10/min }, lull 1s..2s }";
    let printed = Sandbox::with_level(level)
        .wave("run a.wave --player instant")
        .ok();
    assert!(
        printed.contains(" 0:06.00         lull\n 0:07.00         lull over\n"),
        "{printed}"
    );
}

#[test]
fn a_lifetime_makes_room() {
    let sandbox = Sandbox::with_level(&format!("cap: 1\n{LEVEL}"));
    assert_eq!(order_ticks(&sandbox, "--lifetime 100t"), [59, 159]);
    assert_eq!(order_ticks(&sandbox, "--lifetime 0s"), [59, 119, 179]);
}

#[test]
fn any_form_can_come_from_standard_input() {
    let sandbox = Sandbox::with_level(LEVEL);
    sandbox.wave("build a.wave -o a.wavec").ok();
    sandbox.wave("build a.wave -o a.json").ok();
    for form in ["a.wave", "a.wavec", "a.json"] {
        assert_eq!(
            sandbox.piped("run -", sandbox.read(form)),
            sandbox.wave("run a.wave"),
            "{form}"
        );
    }
}

#[test]
fn bad_input_names_its_cause() {
    let sandbox = Sandbox::with_level(LEVEL)
        .file("a.wavec", LEVEL)
        .file("a.json", "{}")
        .file("calls", "\n{\"tick\":1,\"dead\":1}");
    let errors = [
        ("run a.wavec", 1),
        ("run a.json", 1),
        ("run a.wave --calls calls", 1),
        ("run a.wave --for 90", 2),
        ("run a.wave --lifetime -1s", 2),
        ("run - --calls -", 2),
        ("check a.wavec", 2),
    ];
    assert_snapshot!(
        errors
            .map(|(arguments, status)| sandbox.wave(arguments).fails(status))
            .concat()
    );
}

#[test]
fn names_in_an_asset_stay_text() {
    let sandbox = Sandbox::with_level(LEVEL);
    let json = sandbox
        .wave("build a.wave -o - --format json")
        .ok()
        .replace("grunt", r"\u001b[2J\u009b");
    for arguments in [
        "run -",
        "run - --format jsonl",
        "sim -",
        "sim - --format json",
        "sim - --format csv",
    ] {
        let printed = sandbox.piped(arguments, &json).ok();
        assert!(
            printed.contains("[2J") && !printed.contains(['\u{1b}', '\u{9b}']),
            "{printed:?}"
        );
    }
}

#[test]
fn a_run_in_which_nothing_dies_says_why_it_stalls() {
    assert_eq!(
        Sandbox::with_level(&format!("cap: 1\n{LEVEL}"))
            .wave("run a.wave")
            .stderr,
        "note: nothing dies in this run, so a cap held spawns back from 0:01.98; try `--lifetime 5s`\n"
    );
}

#[test]
fn a_drawn_property_is_shown_at_its_lowest_value_too() {
    let sandbox = Sandbox::with_level("kind rat { gold: 1 to 2 }\nspawn 6 rat { every: 1s }");
    let timeline = sandbox.wave("run a.wave --for 6s").ok();
    assert!(timeline.contains("gold: 1"), "{timeline}");
    assert_eq!(timeline.matches("gold: ").count(), 6);
}

#[test]
fn places_have_three_numbers_unless_the_level_is_flat() {
    for (more, place) in [
        ("", "(1, 2)\n"),
        ("up: y", "(1, 2, 0)\n"),
        ("at 1s { spawn 1 bat { spots: (0, 0, 9) } }", "(1, 2, 0)\n"),
    ] {
        let level = format!("{more}\nspawn 1 rat {{ spots: (1, 2, 0) }}");
        let timeline = Sandbox::with_level(&level).wave("run a.wave --for 2s").ok();
        assert!(timeline.contains(place), "{timeline}");
    }
}
