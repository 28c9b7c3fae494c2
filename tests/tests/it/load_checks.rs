//! Both directors refuse the same schedules, for a reason that they share.

use std::collections::BTreeSet;

use wavesmith::Director;
use wavesmith_tests::plain::faults;

use crate::pair::Pair;
use crate::{for_each_case, variant};

#[test]
fn schedules_at_the_edge_are_refused_or_played_alike() {
    let mut reported = BTreeSet::new();
    let mut accepted = 0;
    for_each_case(1200, |dice| {
        let mut schedule = dice.schedule();
        dice.endanger(&mut schedule);
        let expected: Vec<String> = faults(&schedule).iter().map(variant).collect();
        let checked = schedule.check();
        assert_eq!(
            Director::new(schedule.clone(), 0).err(),
            checked.clone().err()
        );
        match checked {
            Err(error) => {
                assert!(
                    expected.contains(&variant(&error)),
                    "{error:?} is not among {expected:?}"
                );
                reported.insert(variant(&error));
            }
            Ok(()) => {
                assert!(expected.is_empty(), "accepted in spite of {expected:?}");
                let mut pair = Pair::new(schedule, 0);
                (0..20).for_each(|_| pair.tick());
                pair.save();
                accepted += 1;
            }
        }
    });
    assert_eq!(
        reported.len(),
        17,
        "not every load check came up: {reported:?}"
    );
    assert!(accepted > 500, "only {accepted} schedules stayed valid");
}
