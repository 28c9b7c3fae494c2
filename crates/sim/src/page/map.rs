//! Where things spawn.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use wavesmith::Kind;
use wavesmith::authoring::Axis;

use super::Page;
use super::axis::TimeAxis;
use super::markup::{remark, section, tip};
use super::trace::Trace;

const AXES: [&str; 3] = ["x", "y", "z"];
/// Neither side of the map is shorter than this share of the other.
const MIN_ASPECT_RATIO: f64 = 0.3;
/// Kinds that share a place stand in a ring of this many pixels around it.
const RING_RADIUS: f64 = 6.0;

/// The members of each kind that spawned at one place.
type Counts = Vec<(Kind, u64)>;

pub(super) fn draw(page: &Page<'_>, trace: &Trace, axis: TimeAxis) -> String {
    let (frames, frame_ticks, clock) = (axis.frames(), axis.frame, axis.clock);
    let heading = "Where things spawn";
    if trace.places.is_empty() {
        let text = "This level leaves the places to the game. To see them, write spots in the level, or give the wave command the game's spots with --calls.";
        return section("map", heading, "", &remark(text));
    }
    let bounds = [0, 1, 2].map(|axis| {
        let values = trace.places.keys().map(|(_, position)| position[axis]);
        (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
    });
    let extent = |axis: usize| f64::from(bounds[axis].1) - f64::from(bounds[axis].0);
    let [across, down] = match page.report.level.blueprint().up {
        Axis::X => [1, 2],
        Axis::Y => [0, 2],
        // A level that never says which way is up may still be played on a floor of x and z.
        Axis::Z if extent(1) == 0.0 && extent(2) > 0.0 => [0, 2],
        Axis::Z => [0, 1],
    };
    let longest = extent(across).max(extent(down)).max(1.0);
    let side = |axis| extent(axis).max(longest * MIN_ASPECT_RATIO) + longest * 0.12;
    let percent = |axis: usize, value: i32| {
        50.0 + (f64::from(value) - f64::from(bounds[axis].0) - extent(axis) / 2.0) / side(axis)
            * 100.0
    };

    let mut drawing = String::new();
    for value in BTreeSet::from(<[i32; 2]>::from(bounds[across])) {
        let (x, name) = (percent(across, value), AXES[across]);
        drawing += &format!(
            "<line class=\"grid\" x1=\"{x:.2}%\" x2=\"{x:.2}%\" y2=\"100%\"/><text class=\"scale\" x=\"{x:.2}%\" y=\"100%\" dy=\"15\" text-anchor=\"middle\">{name} {value}</text>"
        );
    }
    for value in BTreeSet::from(<[i32; 2]>::from(bounds[down])) {
        let (y, name) = (percent(down, value), AXES[down]);
        drawing += &format!(
            "<line class=\"grid\" y1=\"{y:.2}%\" y2=\"{y:.2}%\" x2=\"100%\"/><text class=\"scale\" x=\"-8\" y=\"{y:.2}%\" dy=\"4\" text-anchor=\"end\">{name} {value}</text>"
        );
    }
    for (position, mut kinds) in by_position(trace) {
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        let (x, y) = (
            percent(across, position[across]),
            percent(down, position[down]),
        );
        drawing += &format!(
            "<svg class=\"pin\" x=\"{x:.2}%\" y=\"{y:.2}%\">{}</svg>",
            marks(page, trace, position, &kinds)
        );
    }

    let kinds: BTreeSet<Kind> = trace.places.keys().map(|&(kind, _)| kind).collect();
    let mut body = format!(
        "<div class=\"controls\"><span><button id=\"play\">Play</button><button id=\"whole\" disabled>Whole run</button></span>\
         <input id=\"scrubber\" type=\"range\" value=\"0\" max=\"{}\" data-seconds=\"{}\" aria-label=\"Time of the replay\">\
         <output id=\"moment\"></output></div>\
         <div class=\"map\"><svg style=\"--shape: {:.3}\">{drawing}</svg></div><p class=\"legend\">{}</p>",
        trace
            .replay
            .stops_at
            .map_or(trace.end.div_ceil(frame_ticks).min(frames), |it| it - 1),
        frame_ticks as f64 / clock.ticks(1) as f64,
        side(across) / side(down),
        kinds
            .into_iter()
            .map(|kind| page.kind_label(kind))
            .collect::<String>()
    );
    if trace.unplaced > 0 {
        body += &remark(&format!(
            "The level leaves it to the game to place {} more.",
            trace.unplaced
        ));
    }
    if trace.has_more_places {
        body += &remark(&format!(
            "These are the first {} places.",
            trace.places.len()
        ));
    }
    if let Some(frame) = trace.replay.stops_at {
        let time = clock.length((frame - 1) * frame_ticks);
        body += &remark(&format!(
            "There is too much to replay, so it stops at {time}."
        ));
    }
    let caption = format!(
        "seed {}; the replay shows the living members where they spawned",
        trace.seed
    );
    section("map", heading, &caption, &body)
}

/// The busiest places come last, so that they are drawn on top.
fn by_position(trace: &Trace) -> Vec<([i32; 3], Counts)> {
    let mut positions = BTreeMap::<_, Vec<_>>::new();
    for (&(kind, position), &count) in &trace.places {
        positions.entry(position).or_default().push((kind, count));
    }
    let mut positions = Vec::from_iter(positions);
    positions.sort_by_key(|(_, kinds)| kinds.iter().map(|(_, count)| count).sum::<u64>());
    positions
}

fn marks(page: &Page<'_>, trace: &Trace, [x, y, z]: [i32; 3], kinds: &[(Kind, u64)]) -> String {
    let counts = kinds
        .iter()
        .map(|&(kind, count)| format!("{count} {}", page.report.level.kind_name(kind)));
    let lines: Vec<String> = counts.chain([format!("at ({x}, {y}, {z})")]).collect();
    let mut marks = tip(&lines.iter().map(String::as_str).collect::<Vec<_>>());
    for (place, &(kind, _)) in kinds.iter().enumerate() {
        let radius = if kinds.len() == 1 { 0.0 } else { RING_RADIUS };
        let (sine, cosine) = (std::f64::consts::TAU * place as f64 / kinds.len() as f64).sin_cos();
        marks += &format!(
            "<g transform=\"translate({:.1} {:.1})\" data-frames=\"{}\">{}</g>",
            radius * cosine,
            radius * sine,
            trace
                .replay
                .changes
                .get(&(kind, [x, y, z]))
                .map_or("", |it| it.trim_end()),
            page.mark(kind).shape()
        );
    }
    marks
}
