//! Rounds of several segments.

use super::game::idle;

#[test]
fn each_round_runs_the_inner_segments_in_order() {
    idle(
        "segment night repeat 2 {
           segment rest { for: 2t }
           segment fight { for: 3t, spawn round a }
         }
         segment dawn { for: 1t }",
    )
    .finish()
    .saw(
        "0: start rest | 2: end rest, start fight, 1 a | 5: end fight, start rest 2 \
         | 7: end rest, start fight 2, 2 a | 10: end fight, start dawn | 11: end dawn, finished",
    );
}

#[test]
fn progress_has_the_inner_segment_and_the_outer_rounds_read_once() {
    let mut game = idle(
        "signal n: 3
         segment night repeat n { segment rest { for: 2t }, segment fight { for: 2t } }",
    );
    let progress = game.run(1).signal("n", 1).run_to(7).director().progress();
    assert_eq!(progress.segment, game.level.segment("fight").ok());
    assert_eq!(
        (progress.round, progress.rounds, progress.time),
        (2, Some(3), 1)
    );
}

#[test]
fn a_jump_to_a_sibling_keeps_the_round_wherever_it_is_written() {
    for (top, inner) in [
        ("", "next: c"),
        ("", "at 2t { goto c }"),
        ("at 2t every 4t times 2 { goto c }", ""),
    ] {
        let mut game = idle(&format!(
            "{top}
             segment night repeat 2 {{
               segment a {{ for: 2t, {inner} }}
               segment b {{ for: 2t }}
               segment c {{ for: 2t }}
             }}"
        ));
        game.finish().saw(
            "0: start a | 2: end a, start c | 4: end c, start a 2 | 6: end a, start c 2 | 8: end c, finished",
        );
    }
}

#[test]
fn from_outside_or_by_the_outer_name_it_is_round_one() {
    idle(
        "segment intro repeat 2 { for: 1t, next: b }
         segment night repeat 9 {
           segment a { for: 1t }
           segment b { for: 2t, if round == 2 { goto night } }
         }",
    )
    .run(7)
    .saw(
        "0: start intro | 1: end intro, start intro 2 | 2: end intro, start b | 4: end b, start a 2 \
         | 5: end a, start b 2 | 6: end b, start a",
    );
}

#[test]
fn a_next_that_leads_out_is_followed_at_once() {
    idle("segment night repeat 9 { segment a { for: 1t, next: dawn } }\nsegment dawn { for: 1t }")
        .finish()
        .saw("0: start a | 1: end a, start dawn | 2: end dawn, finished");
}

#[test]
fn start_at_takes_an_inner_or_an_outer_segment() {
    for (name, expected) in [
        (
            "night",
            "0: start a 3 | 1: end a, start b 3 | 2: end b, finished",
        ),
        ("b", "0: start b 3 | 1: end b, finished"),
    ] {
        let mut game =
            idle("segment night repeat 3 { segment a { for: 1t }, segment b { for: 1t } }");
        let segment = game.level.segment(name).unwrap();
        assert!(game.call(|it| it.start_at(segment, 3)));
        game.finish().saw(expected);
    }
}

#[test]
fn a_restart_returns_to_the_inner_segment_and_its_round() {
    let mut game = idle(
        "segment night repeat 3 {
           segment a { for: 2t }
           segment b { for: 2t, if round == 2 { checkpoint c } }
         }",
    );
    assert!(game.finish().call(|it| it.restart_at_checkpoint()));
    game.forget().finish();
    assert_eq!(
        (game.when("start a 3"), game.when("finished")),
        (vec![8], vec![12])
    );
}
