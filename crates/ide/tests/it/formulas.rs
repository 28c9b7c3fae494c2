//! Hovers on formulas, budgets and the fields that follow play.

use wavesmith_ide::MarkupStyle;

use crate::{Fixture, assert_contains};

/// The hover, with each run of spaces as one, so that a table's rows can be matched.
#[track_caller]
fn hover(text: &str) -> String {
    let level = Fixture::new(text);
    assert!(
        level.analysis.diagnostics().iter().all(|it| !it.is_error()),
        "{:?}",
        level.codes()
    );
    let hover = level.hover();
    Vec::from_iter(hover.split(' ').filter(|it| !it.is_empty())).join(" ")
}

#[test]
fn a_formula_over_time_lists_its_corners_within_its_phase() {
    let text = hover(
        "table t { entry bat }
        phase p 1min..6min { table: t, rate: live($0curve(time, [(0s, 1/s), (2min, 3/s), (5min, 2/s)])) }",
    );
    assert_contains(
        &text,
        "**`rate` goes from 2/s to 2/s** as `time` goes from 1min to 6min, with a peak of 3/s at 2min.",
    );
    assert_contains(&text, "Time 1min 2min 5min 6min\nrate 2/s 3/s 2/s 2/s");
    assert_contains(&text, "It is live, so it is read on every tick.");
}

#[test]
fn a_formula_that_jumps_lists_the_exact_time_of_each_step() {
    let text = hover("segment s { for: 100s, $0cap: live(2 + time / 33s), spawn 9 bat }");
    assert_contains(&text, "From 0s 33s 1min6s 1min39s\ncap 2 3 4 5");
}

#[test]
fn a_formula_over_rounds_covers_its_segment_and_is_rounded_as_its_field_is() {
    let level =
        "const growth: pow(1.5, round)\nsegment s repeat 4 { spawn growth bat { speed: growth } }";
    let count = hover(&level.replace("spawn ", "spawn $0"));
    assert_contains(&count, "**`growth` rises from 1 to 5** over rounds 1 to 4.");
    assert_contains(&count, "Round 1 2 3 4\ngrowth 1 2 3 5");
    assert_contains(
        &hover(&level.replace("speed", "$0speed")),
        "speed 1.5 2.25 3.38 5.06",
    );
    assert_contains(
        &hover(&level.replace("const ", "const $0")),
        "growth 1.5 2.25 3.38 5.06",
    );
}

#[test]
fn a_lookup_is_charted_by_itself_and_the_rest_as_a_whole() {
    let level = "segment s repeat 9 { spawn 10 * nth(round, [4, 3, 7]) bat }";
    assert_contains(
        &hover(&level.replace("nth", "$0nth")),
        "From round 1 2 3\nValue 4 3 7",
    );
    assert_contains(
        &hover(&level.replace("10", "$010")),
        "From round 1 2 3\nValue 40 30 70",
    );
}

#[test]
fn a_curve_over_a_signal_is_drawn_in_the_signal_s_unit() {
    let level = Fixture::new(
        "signal evolution: 0%
        table t { entry bat { $0weight: live(curve(evolution, [(0.2, 0), (0.6, 0.3), (0.7, 0.1)])) }, entry rat }
        spawn 9 from t",
    );
    assert_contains(&level.hover(), "with a peak of 0.3 at 60%");
    let images = MarkupStyle {
        images: true,
        plain_text: false,
    };
    assert_contains(
        &level.styled_hover(images),
        "![a chart of the formula](data:image/svg+xml;base64,",
    );
    assert_eq!(level.hints(), ["0% at first", "100% at first"]);
}

#[test]
fn other_inputs_are_held_at_their_starting_values_and_named() {
    let text = hover(
        "signal players: 2\nkind rat { hp: 1 }\nkind bat { hp: 50 }
        segment s repeat 3 { spawn 1 bat { with { $0hp: base(hp) * round * players } }, spawn 1 rat }",
    );
    assert_contains(
        &text,
        "with `base(hp)` at 50 (as for `bat`) and `players` at 2.",
    );
    assert_contains(&text, "hp 100 200 300");
    assert_contains(
        &hover("signal players: 2\nspawn 9 bat { $0delay: 2s * players }"),
        "**`delay` comes to 4s**, with `players` at 2.",
    );
}

#[test]
fn a_draw_shows_both_ends_and_a_condition_its_rounds() {
    assert_contains(
        &hover("segment s repeat 2 { spawn round $0to 3 * round bat }"),
        "Value 1 to 3 2 to 6",
    );
    let text = hover(
        "segment s repeat 12 { spawn 1 bat, if round mod 5 == 0 $0or round < 3 { emit bell } }",
    );
    assert_contains(
        &text,
        "**It is true in 1 to 2, 5 and 10**, of rounds 1 to 12.",
    );
}

#[test]
fn every_field_says_when_it_is_read() {
    for (field, sentence) in [
        ("$0delay: 1s", "It is read once, as the spawn starts.\n"),
        (
            "every: $01s",
            "It is read once, as the spawn starts. With `live(…)`, it is read on every tick.",
        ),
        ("$0cap: room", "It is live, so it is read on every tick."),
        ("$0while: n > 0", "It is read on every tick."),
        (
            "$0support: true",
            "It is read once, when the level is built.",
        ),
        (
            "with { $0hp: live(n) }",
            "It is live, so it is read for each group.",
        ),
        (
            "$0every: 1s to 2s",
            "Each batch draws its own value between the two ends.",
        ),
    ] {
        let level = format!("signal n: 1\nconst room: live(n)\nspawn 9 bat {{ {field} }}");
        assert_contains(&hover(&level), sentence);
    }
}

const SHOP: &str =
    "kind bat { price: 3 }\nkind ogre { price: 100 }\ntable t { entry bat, entry ogre }\n";

#[test]
fn a_budget_shows_what_it_buys_even_if_its_rule_waits_for_the_game() {
    let level = format!(
        "{SHOP}signal go: false\nwhen go {{ spawn $020 from t {{ spend: price, warn: 1s }} }}"
    );
    let text = hover(&level);
    assert_contains(&text, "**A budget of 20 buys 6 members**, and leaves 2.");
    assert_contains(&text, "bat 3 6 100%\nogre 100 0 0%");
    assert_contains(&Fixture::new(&level).hints().join("\n"), "= 6 bat");
}

#[test]
fn a_budget_that_grows_is_shown_by_round() {
    let text = hover(&format!(
        "{SHOP}segment s repeat 3 {{ spawn 9 * round from t {{ $0spend: price }} }}"
    ));
    assert_contains(&text, "1 3 3 bat\n2 6 6 bat\n3 9 9 bat");
}

#[test]
fn an_income_is_not_taken_for_a_rate_of_spawns() {
    let text = hover(
        "kind bat { price: 3 }\ntable t { entry bat }\nphase p for 30s { table: t, spend: price, $0rate: 1/s }",
    );
    assert_contains(&text, "**An income of 1/s** all through `p`.");
    assert_contains(&text, "**10 members**, for a total price of 30.");
}

#[test]
fn squads_and_inner_tables_are_listed_and_played() {
    let level = "table inner { entry rat }
        table t { pick: in_turn, entry patrol { squad { bat: 4, ogre: 1 } }, entry rare { table: inner, while: time > 0s } }
        phase p for 4s { table: t, rate: 1/s }";
    let table = hover(&level.replace("table t {", "table $0t {"));
    assert_contains(
        &table,
        "4 bat and 1 ogre\nrare 1 50% from 1 a pick from inner time > 0s",
    );
    assert_contains(
        &hover(&level.replace("phase p", "phase $0p")),
        "bat 8\nrat 2\nogre 2",
    );
}

#[test]
fn too_much_to_play_is_cut_short_and_says_so() {
    let kings = "segment $0a repeat 10 { spawn 200 king }\nboss king { on death { spawn 2 king } }";
    assert_contains(&hover(kings), "The preview was cut short");
    assert_contains(
        &Fixture::new(kings).hints()[0],
        "members by round: at least ",
    );

    let many: String = (0..400)
        .map(|it| format!("segment s{it} {{ spawn 4000000 bat }}\n"))
        .collect();
    let hints = Fixture::new(&many).hints();
    assert!(hints.len() < 100, "{} hints", hints.len());
    assert_eq!(hints.last().unwrap(), "hints are cut short here");
}

#[test]
fn a_chart_over_time_says_so_if_its_field_will_not_follow_it() {
    let level = "spawn 9 bat { $0cap: once(1 + time / 1min) }";
    assert!(hover(level).starts_with("**It is not live**"));
    assert!(!hover(&level.replace("once", "live")).contains("not live"));
}

#[test]
fn a_ramp_with_two_formulas_charts_both() {
    let text = hover(
        "table t { entry bat }\nsegment s repeat 3 { phase p for 9s { table: t, $0rate: round * 1/s -> round * 2/s } }",
    );
    assert_contains(&text, "**`round * 1/s` rises from 1/s to 3/s**");
    assert_contains(&text, "**`round * 2/s` rises from 2/s to 6/s**");
}
