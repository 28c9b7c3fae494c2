use wavesmith_compiler::{Sources, compile};
use wavesmith_sim::{RoundEnd, RoundPreview, SegmentPreview, Selection};

/// Plays a round of the segment `s`. Also returns its members, as `4 bat`.
fn play(text: &str, round: u32, effort: u64) -> (RoundPreview, Vec<String>) {
    let compilation = compile(&Sources::new("a.wave", text));
    assert!(!compilation.has_errors(), "{:?}", compilation.diagnostics);
    let preview = SegmentPreview::new(compilation.internal.blueprint).unwrap();
    let level = preview.level();
    let selection = Selection::segment(level.blueprint(), level.segment("s").unwrap());
    let played = preview.play(&selection, round, effort);
    let members = played.members.iter();
    let members = members
        .map(|(&kind, count)| format!("{count} {}", level.kind_name(kind)))
        .collect();
    (played, members)
}

#[test]
fn a_round_is_played_without_the_segments_and_rounds_before_it() {
    let text = "spawn 9 rat
        segment first { spawn 5 rat }
        segment s repeat 9 { spawn 2 * round bat { cap: 1 } }";
    let (played, members) = play(text, 3, 1000);
    assert_eq!(members, ["6 bat"]);
    assert!(matches!(played.end, RoundEnd::Ended(_)) && !played.varies);
}

#[test]
fn a_spawn_that_outlasts_its_segment_is_counted_in_full() {
    let text = "segment s { spawn 10 bat { every: 1s }, until: time >= 2s }
        segment next { spawn 5 rat }";
    let (played, members) = play(text, 1, 1000);
    assert_eq!(members, ["10 bat"]);
    assert_eq!(played.end, RoundEnd::Ended(120));
}

#[test]
fn a_segment_that_needs_the_game_waits() {
    let (played, members) = play(
        "signal go: false\nsegment s { spawn 2 bat, until: go }",
        1,
        1000,
    );
    assert_eq!(members, ["2 bat"]);
    assert_eq!(played.end, RoundEnd::Waits);
}

#[test]
fn a_segment_that_outlasts_the_effort_is_cut_at_its_first_minute() {
    let text =
        "segment s { spawn 5000 bat { every: 1s }, spawn endless rat { every: 1s, cap: 1 } }";
    let (played, members) = play(text, 1, 1000);
    assert_eq!(members, ["60 bat"]);
    assert_eq!((played.end, played.endless.len()), (RoundEnd::Cut(3600), 1));
}

#[test]
fn a_draw_gives_a_mean_that_varies() {
    let (played, _) = play("segment s { spawn 10 to 20 bat }", 1, 1000);
    assert!(played.varies);
    assert!((10.0..=20.0).contains(&played.members.values().sum::<f64>()));
}

#[test]
fn bosses_that_multiply_are_cut_short_by_their_work() {
    let text = "segment s { spawn 200 king }\nboss king { on death { spawn 2 king } }";
    let (played, _) = play(text, 1, 5000);
    assert!(played.is_cut_short);
    assert!((5000..15_000).contains(&played.work), "{}", played.work);
}

#[test]
fn a_round_of_several_segments_is_played_past_one_that_waits_for_the_game() {
    let text = "signal ready: false
        segment s repeat 9 {
          segment build { spawn 1 rat, until: ready }
          segment fight { spawn round bat, if round < 5 { goto rest } }
          segment lair { spawn 1 king }
          segment rest { for: 1s }
        }
        segment after { spawn 7 rat }";
    assert_eq!(play(text, 3, 1000).1, ["1 rat", "3 bat"]);
    let (played, members) = play(text, 5, 1000);
    assert_eq!(members, ["1 rat", "5 bat", "1 king"]);
    assert!(matches!(played.end, RoundEnd::Ended(60..70)), "{played:?}");
}

#[test]
fn an_announced_order_counts_once_even_if_it_comes_after_its_round() {
    for until in ["cleared", "time >= 1s"] {
        let text = format!("segment s {{ spawn 3 bat {{ warn: 5s }}, until: {until} }}");
        assert_eq!(play(&text, 1, 1000).1, ["3 bat"], "until {until}");
    }
}
