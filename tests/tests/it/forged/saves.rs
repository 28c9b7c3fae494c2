//! A save in mid-game, with one value that the level could not have given.

use serde_json::{Value, json};
use wavesmith::{Director, DirectorError, Spots};

use super::{everything, tree};

/// After two ticks: a boss in its stage, three spawns of which two are unfinished, and two wounds.
fn mid_game() -> Director {
    let (mut director, mut orders) = (Director::from_level(&everything(), 1), Vec::new());
    director.tick(&Spots::EMPTY, &mut orders);
    for order in &orders[..2] {
        assert!(director.report_health(order.ticket, 1, 2));
    }
    director.tick(&Spots::EMPTY, &mut orders);
    director
}

#[track_caller]
fn refused_after(words: &str, edit: impl Fn(&mut Value)) {
    let mut director = mid_game();
    let save = director.save();
    let mut body = tree::open(&save);
    edit(&mut body);
    let result = director.restore(&tree::seal(&body, &save));
    assert!(
        matches!(result, Err(DirectorError::Corrupt { cause }) if cause.contains(words)),
        "{result:?} does not say {words:?}"
    );
    assert_eq!(director.save(), save);
}

fn at<'a>(body: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.')
        .fold(body, |it, step| match step.parse::<usize>() {
            Ok(index) => &mut it[index],
            Err(_) => &mut it[step],
        })
}

#[track_caller]
fn refused(words: &str, path: &str, value: impl Into<Value> + Clone) {
    refused_after(words, |body| {
        *at(&mut body["live"], path) = value.clone().into()
    });
}

#[track_caller]
fn refused_list(words: &str, path: &str, edit: impl Fn(&mut Vec<Value>)) {
    refused_after(words, |body| {
        edit(at(&mut body["live"], path).as_array_mut().unwrap())
    });
}

fn lengthen(list: &mut Vec<Value>) {
    list.push(list[0].clone());
}

#[test]
fn a_save_is_laid_out_as_the_manual_says() {
    let save = mid_game().save();
    let body = tree::open(&save);
    assert_eq!([&body["live"]["now"], &body["checkpoint"]["now"]], [2, 1]);
    assert_eq!(tree::seal(&body, &save), save);
}

#[test]
fn each_list_is_as_long_as_in_the_level() {
    let lists = "entries signals reached labels course.each phases camps camps.0.slots";
    for list in lists.split(' ') {
        refused_list("another length", list, lengthen);
        refused_list("another length", list, |it| drop(it.pop()));
    }
}

#[test]
fn no_stream_is_stuck_at_zero() {
    for stream in [
        "pace_streams.timing",
        "group_streams.forms",
        "script_streams.salts",
    ] {
        refused("all zeros", stream, vec![0; 40]);
    }
}

#[test]
fn a_phase_keeps_what_the_level_fixes() {
    refused("a phase", "phases.0.state.left", 0);
    refused("a phase", "phases.0.computed.table", 1);
    refused("a phase", "phases.0.computed.start", 1);
    // A signed 1 is -1.
    refused("a phase", "phases.0.computed.rate.from", 1);
}

#[test]
fn segments_stages_and_rules_are_the_levels() {
    let cause = "a segment, stage or rule";
    refused(cause, "course.jump", json!({ "segment": 1, "round": 1 }));
    refused(cause, "course.current", 1);
    refused(cause, "course.visits", 0);
    refused(cause, "course.rules.frame.owner.segment", Value::Null);
    refused(cause, "course.rules.frame.began", 3);
    refused(cause, "rules.frame.owner.segment", 0);
    refused(cause, "rules.states", json!([{}]));
    refused_list(cause, "course.rules.states", lengthen);
    refused_list(cause, "bosses.0.rules.states", lengthen);
    refused(cause, "bosses.0.rules.frame.boss", Value::Null);
    refused(cause, "bosses.0.rules.frame.boss.boss", 1);
    refused(cause, "bosses.0.rules.frame.boss.stage", 1);
    refused(cause, "bosses.0.rules.frame.owner.segment", 1);
}

#[test]
fn the_checkpoint_is_checked_as_the_present_is() {
    let cause = "a segment, stage or rule";
    refused_after(cause, |body| {
        *at(body, "checkpoint.replay.emits.0.emit") = 3.into()
    });
    refused_after(cause, |body| {
        *at(body, "checkpoint.replay.emits.0.values") = json!([])
    });
}

#[test]
fn spawns_are_the_levels_and_in_order() {
    refused("a spawn", "runs.1.run.spawn", 3);
    refused("a spawn", "runs.1.run.batch", 0);
    refused("a spawn", "runs.1.run.frame.began", 3);
    refused("a spawn", "runs.1.run.serial", 2);
    refused("a spawn", "next_serial", 2);
    refused_list("a spawn", "runs.1.values", lengthen);
    refused("a spawn", "reserved_for", [0]);
    refused("a spawn", "reserved_for", [3]);
}

#[test]
fn orders_come_from_something_and_add_up() {
    // A spawn's slot and serial, a phase and its visit, a camp and its slot.
    for origin in [[0, 3, 3], [0, 0, 1], [1, 1, 0], [2, 1, 0], [2, 0, 1]] {
        refused("tickets", "records.0.origin", origin);
    }
    refused("tickets", "records.0.entry", 3);
    refused(
        "tickets",
        "debts",
        json!([{ "origin": [1, 0, 0], "count": 0 }]),
    );
    refused("tickets", "entries.1.alive", 9);
    refused("tickets", "entries.1.inherited", u32::MAX);
    refused("tickets", "heritage.ids", json!([[1, 3]]));
    for list in ["records", "wounds"] {
        refused_list("tickets", list, |it| it.swap(0, 1));
        refused_list("tickets", list, |it| {
            it[1]["ticket"] = it[0]["ticket"].clone()
        });
    }
}

#[test]
fn a_plain_save_does_not_open_in_a_script_under_its_fingerprint() {
    let mut director = mid_game();
    let mut save = director.save();
    for version in [2, 3] {
        save[0] = version;
        assert_eq!(director.restore(&save), Err(DirectorError::Mismatch));
    }
}

#[test]
fn a_kind_that_has_started_has_an_entry() {
    refused("a kind is not", "kinds_started.0", 99);
}
