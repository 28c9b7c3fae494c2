use wavesmith::{Director, Spots};
use wavesmith_compiler::{Sources, compile};
use wavesmith_sim::why::{Explanation, LevelSource, Query, SpawnHistory};

const LEVEL: &str = "\
signal alarm: false
spawn 1 scout
spawn 3 dog { while: alarm }
";

/// Asks as a game's overlay would, with a director of its own.
fn explain(tick: u64, has_source: bool) -> Explanation {
    let sources = Sources::new("a.wave", LEVEL);
    let compilation = compile(&sources);
    let mut director = Director::from_level(compilation.level.as_ref().unwrap(), 0);
    let (mut history, mut orders) = (SpawnHistory::default(), Vec::new());
    for tick in 0..=tick {
        director.tick(&Spots::EMPTY, &mut orders);
        history.record(tick, &orders);
    }
    let query = Query {
        director: &director,
        tick,
        spots: &Spots::EMPTY,
        history: &history,
        source: match has_source {
            true => LevelSource::new(&sources, &compilation),
            false => LevelSource::NONE,
        },
    };
    query.explain()
}

#[test]
fn an_answer_has_a_code_and_the_byte_range_of_its_cause() {
    let dog = &explain(60, true).running[0];
    assert_eq!(dog.reason, "condition");
    let cause = dog.labels[0].place.as_ref().unwrap();
    assert_eq!(&LEVEL[cause.location.span.range()], "alarm");
}

#[test]
fn the_history_tells_a_last_order_from_an_earlier_one() {
    let reasons = [0, 1].map(|tick| explain(tick, true).not_running[0].reason);
    assert_eq!(reasons, ["spawning", "ended"]);
}

#[test]
fn text_without_colour_or_source_has_names_and_no_escapes() {
    assert_eq!(
        explain(60, false).to_text(None, false),
        "At 1s\nAlive: 1 scout.\n\nspawn dog\n  spawns when its condition is true; 3 still to come\n  `alarm` is false\n\n\
         Not running\n  spawn number 1: has finished spawning\n"
    );
}
