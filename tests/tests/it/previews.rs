//! What the compiler's warnings and the editor's hints are told about a phase.

use wavesmith::authoring::preview::{Preview, group_steps, steps};
use wavesmith::{Lull, ONE, Phase, Ramp, SpawnLull};

/// One spawn each `60 / a_minute` seconds, for so many ticks.
fn phase(a_minute: i32, ticks: u64) -> Phase {
    Phase {
        rate: Ramp::flat(a_minute * ONE),
        ..Phase::new(0, ticks, 0)
    }
}

#[test]
fn a_phase_never_spawns_only_if_the_luckiest_jitter_is_too_late() {
    let preview = Preview::new(60, &[], &[]);
    for (rate_jitter, first) in [(0, 60), (ONE / 2, 30)] {
        let never = |ticks| {
            preview.never_spawns(&Phase {
                rate_jitter,
                ..phase(60, ticks)
            })
        };
        assert_eq!([first - 1, first].map(never), [true, false]);
    }
}

#[test]
fn totals_take_a_lull_at_its_mean_and_nothing_is_ever_clear() {
    let resting = Phase {
        after_spawns: Some(SpawnLull {
            spawns: 1,
            lull: Lull::between(0, 18),
        }),
        on_clear: Some(Lull::fixed(500)),
        ..phase(3600, 1000)
    };
    let totals = Preview::new(60, &[], &[]).totals(&resting, 1000).unwrap();
    assert_eq!((totals.first, totals.spawns), (Some(0), 100));
}

#[test]
fn a_stepped_ramp_stays_on_its_last_step_at_its_end() {
    let ramp = Ramp::stepped(10, 40, 4);
    assert_eq!(
        [0, 25, 99, 100].map(|elapsed| ramp.at(elapsed, 100)),
        [10, 20, 40, 40]
    );
}

#[test]
fn a_ramp_that_is_half_typed_has_no_steps() {
    for (count, length) in [(1, 100), (4, 0)] {
        assert_eq!(steps(Ramp::stepped(10, 40, count), length).count(), 0);
    }
    assert_eq!(group_steps(Ramp::linear(ONE, 4 * ONE), 0).count(), 0);
}
