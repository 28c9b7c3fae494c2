//! The load checks of a script, on either side of each line that they draw.

use wavesmith::DirectorError::{self, *};
use wavesmith::Segment;
use wavesmith::authoring::{Blueprint, PhaseId};
use wavesmith_compiler::{Sources, compile};

use super::game::level;

#[track_caller]
fn draws_the_line(text: &str, good: &str, bad: &str) {
    level(&text.replace('#', good));
    let refused = compile(&Sources::new("level.wave", text.replace('#', bad)));
    assert!(refused.level.is_none(), "{text} is accepted with {bad}");
}

#[test]
fn a_batch_has_at_most_4096_members() {
    draws_the_line("spawn 9000 a { batch: # }", "4096", "4097");
    draws_the_line("spawn 9000 [a, b] { batch: # }", "2048", "2049");
    draws_the_line("spawn # a { ring { radius: 9 } }", "4096", "4097");
}

#[test]
fn a_batch_or_a_camps_group_may_fill_a_cap_exactly() {
    draws_the_line("cap: #\nspawn 4 a { ring { radius: 9 } }", "4", "3");
    let camp =
        "cap: #\ntable t { entry a { cost: 4 } }\ncamp c { table: t, slots: 1, respawn: 1s }";
    draws_the_line(camp, "4", "3");
}

#[test]
fn any_cap_holds_back_an_endless_spawn_unless_its_members_are_free() {
    for text in [
        "spawn endless a { cap: n }",
        "cap: n\nspawn endless a",
        "cap: 3\nspawn endless a",
        "segment s { for: 1s, cap: n, spawn endless a }",
    ] {
        draws_the_line(
            &format!("signal n: 3, kind a {{ cost: # }}\n{text}"),
            "1",
            "0",
        );
    }
}

#[test]
fn a_fault_in_a_segment_is_numbered_after_those_above_it() {
    let clock = |name| {
        format!(
            "phase {name} 0s..1s {{ table: t, rate: 9/s }}, lull 2s..3s, cycle {{ length: 1s, every: 9s, from: 5s }}"
        )
    };
    let [top, first, second] = ["p", "q", "r"].map(clock);
    let level = level(&format!(
        "table t {{ entry a }}, {top}\nsegment one {{ {first} }}\nsegment two {{ {second} }}"
    ));
    let refusal = |edit: fn(&mut Blueprint)| -> DirectorError {
        let mut blueprint = level.blueprint().clone();
        edit(&mut blueprint);
        blueprint.build().unwrap_err()
    };
    assert_eq!(
        refusal(|it| it.phases[PhaseId::from_index(2)].plain.end = 0),
        BadPhase { phase: 2 }
    );
    assert_eq!(
        refusal(|it| it.segments[Segment::from_index(1)].lulls[0].end = 0),
        BadWindow { window: 2 }
    );
    assert_eq!(
        refusal(|it| it.segments[Segment::from_index(1)].cycles[0].length = 0),
        BadCycle { cycle: 2 }
    );
}
