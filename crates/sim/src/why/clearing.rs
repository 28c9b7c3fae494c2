//! Says what a segment that is not cleared is waiting for, besides members to be killed.

use wavesmith::authoring::Wait;
use wavesmith::{Activity, Reason};

use super::Query;
use super::labels::Labels;

/// The most things that one answer points at.
const MAX_NAMED: usize = 8;

pub(super) fn describe(query: &Query<'_>) -> String {
    let (remaining, holders) = (query.director.progress().remaining, holders(query));
    let is_rule = |wait: &&Wait| matches!(wait.status.activity, Activity::Rule { .. });
    let what = match (holders.iter().filter(is_rule).count(), holders.len()) {
        (_, 0) => {
            return format!("ends when it is cleared, with {remaining} alive or still to come");
        }
        (1, 1) => "a rule has",
        (0, 1) => "a phase has",
        (0, _) => "phases have",
        (rules, all) if rules == all => "rules have",
        _ => "rules and phases have",
    };
    match remaining {
        0 => format!(
            "ends when it is cleared: none of its members is alive, but {what} yet to finish"
        ),
        _ => format!(
            "ends when it is cleared, with {remaining} alive or still to come, and {what} yet to finish"
        ),
    }
}

pub(super) fn add_labels(labels: &mut Labels<'_>) {
    let Query {
        director,
        source,
        history,
        ..
    } = *labels.query;
    for wait in holders(labels.query).iter().take(MAX_NAMED) {
        let activity = wait.status.activity;
        let head = source
            .activity(director.level(), activity)
            .map(|it| it.head);
        let name = head.map_or_else(
            || director.activity_name(activity),
            |at| format!("`{}`", source.quote(at)),
        );
        labels.add(head, format!("`cleared` waits for {name} to finish"));
    }
    let began = director.now().saturating_sub(director.progress().time);
    for item in history.refused_since(began).take(MAX_NAMED) {
        let head = source.item(item).map(|it| it.head);
        let name = head.map_or("a spawn".to_owned(), |at| format!("`{}`", source.quote(at)));
        if let Some(refusals) = labels.query.refusals(item) {
            labels.add(head, format!("for {name}, {refusals}"));
        }
    }
}

/// The rules and phases that hold up `cleared`. What spawns have left is counted in `remaining`.
fn holders(query: &Query<'_>) -> Vec<Wait> {
    let mut waits = query.director.inspect(query.spots).waits().to_vec();
    waits.retain(|wait| {
        wait.holds_cleared
            && wait.status.reason != Reason::Ended
            && !matches!(wait.status.activity, Activity::Spawn { .. })
    });
    waits
}
