//! From text, or from an asset, to a checked level.

use wavesmith::Level;

use crate::clock::thread_time;
use crate::counting::size;
use crate::row::{bytes, times};
use crate::{Case, Row, Workload, source};

fn compiling(name: &str, text: String) -> Workload {
    Workload::new(name, 1, move || thread_time(|| source::compile(&text)))
}

/// One schedule of 2,000 lines, as text and as an asset.
pub(super) fn load() -> Case {
    let text = source::schedule(2000);
    let asset = source::level(&text).to_bytes();
    let workloads = [
        compiling("compile", text),
        Workload::new("asset", 1, move || {
            thread_time(|| Level::from_bytes(&asset).expect("a sound asset"))
        }),
    ];
    Case::new(workloads, |[compile, asset]| {
        vec![Row::ratio("2,000 lines: compile / load the `.wavec`", compile, asset).at_least(5.0)]
    })
}

pub(super) fn schedule_growth() -> Case {
    growth("a schedule", source::schedule, false)
}

pub(super) fn script_growth() -> Case {
    growth("segments", source::script, false)
}

pub(super) fn error_growth() -> Case {
    growth("mistakes", source::faulty_schedule, true)
}

pub(super) fn typo_growth() -> Case {
    growth("syntax errors", source::garbled_schedule, true)
}

fn growth(what: &'static str, write: fn(usize) -> String, has_errors: bool) -> Case {
    let lines = size([100_000, 10_000], [4000, 1000]);
    let [large, small] = lines.map(write);
    let [most, least] = [&large, &small].map(|text| {
        let compile = || assert_eq!(source::compile(text).has_errors(), has_errors);
        allocation_counter::measure(compile).bytes_max as f64
    });
    let workloads = [
        compiling(&format!("{} lines", lines[0]), large),
        compiling(&format!("{} lines", lines[1]), small),
    ];
    Case::new(workloads, move |[large, small]| {
        let what = format!("100,000 lines of {what} / 10,000");
        let memory = format!("{} / {}", bytes(most), bytes(least));
        vec![
            Row::ratio(format!("{what}: time"), large, small).at_most(12.0),
            Row::new(format!("{what}: memory"), most / least, times)
                .detail(memory)
                .at_most(12.0),
        ]
    })
}
