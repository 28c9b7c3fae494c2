//! Recordings, and files of calls that were written by hand.

use std::hint::black_box;
use std::sync::LazyLock;

use wavesmith::Level;
use wavesmith_sim::{Calls, Scenario};

/// Keeps a file that names a far tick from looking like a hang.
const TICKS: u64 = 2_000;

static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    Level::from_bytes(include_bytes!("../../frozen/live/level.wavec")).expect("a frozen asset")
});

/// Replays any text against a level that uses most of the language, and measures it as `wave sim` does.
pub fn replay(bytes: &[u8]) {
    let scenario = Calls::parse(&String::from_utf8_lossy(bytes))
        .and_then(|calls| Scenario::new(&LEVEL).with_calls(calls));
    let Ok(scenario) = scenario.map(|it| it.with_length(TICKS).with_work_limit(50_000)) else {
        return;
    };
    let mut playthrough = scenario.start(1).watching_lulls();
    while let Some(step) = playthrough.next_change(TICKS) {
        assert_eq!(step.alive, step.director.head_count(), "tick {}", step.tick);
    }
    black_box(playthrough.finish_recording());
    black_box(scenario.simulate(1, &|| {}));
}
