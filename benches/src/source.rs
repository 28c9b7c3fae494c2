//! Levels as text, of any size.

use std::fmt::Write;

use wavesmith::{Level, Ramp, RampShape, Ratio, Schedule};
#[cfg(feature = "tools")]
use wavesmith_compiler::{Compilation, Sources};

#[cfg(feature = "tools")]
pub(crate) fn compile(text: &str) -> Compilation {
    wavesmith_compiler::compile(&Sources::new("bench.wave", text))
}

#[cfg(feature = "tools")]
pub(crate) fn level(text: &str) -> Level {
    let compilation = compile(text);
    compilation
        .level
        .unwrap_or_else(|| panic!("{:?}", compilation.diagnostics.first()))
}

/// A build without the compiler gets its levels from the program that `instructions.sh` names.
#[cfg(not(feature = "tools"))]
pub(crate) fn level(text: &str) -> Level {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let program = std::env::var_os("WAVESMITH_COMPILER").expect("WAVESMITH_COMPILER is set");
    let mut compiler = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the compiler starts");
    let input = compiler.stdin.as_mut().expect("it is piped");
    input
        .write_all(text.as_bytes())
        .expect("the compiler reads");
    let output = compiler.wait_with_output().expect("the compiler ends");
    Level::from_bytes(&output.stdout).expect("a sound asset")
}

/// `count` pieces of text, one after another.
pub(crate) fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// The text of a schedule that has one table, overlapping phases, and no lulls.
pub(crate) fn written_out(schedule: &Schedule) -> String {
    let tags = |bits: u32| {
        let names = (0..32).filter(|bit| bits >> bit & 1 == 1);
        match Vec::from_iter(names.map(|bit| format!("tag_{bit}"))).join(", ") {
            names if names.is_empty() => names,
            names => format!(", tags: [{names}]"),
        }
    };
    let ramp = |ramp: Ramp, unit: &str| {
        let [from, to] = [ramp.from, ramp.to].map(|end| Ratio::from_fixed(end).to_f64());
        match ramp.shape {
            RampShape::Stepped(steps) => format!("{from}{unit} -> {to}{unit} in {steps} steps"),
            _ => format!("{from:.4}{unit} -> {to:.4}{unit}"),
        }
    };
    let mut text = format!("cap: {}\noverlap: true\ntable horde {{\n", schedule.cap);
    for entry in &schedule.tables[0].entries {
        let _ = writeln!(
            text,
            "  entry mob_{0} {{ id: {0}, weight: {1}, cost: {2}, from: {3}t{4} }}",
            entry.id,
            entry.weight,
            entry.cost,
            entry.from,
            tags(entry.tags)
        );
    }
    text += "}\n";
    for (number, phase) in schedule.phases.iter().enumerate() {
        let _ = writeln!(
            text,
            "phase part_{number} {}t..{}t {{ table: horde, rate: {}, group: {}, speed: {}{} }}",
            phase.start,
            phase.end,
            ramp(phase.rate, "/min"),
            ramp(phase.group, ""),
            ramp(phase.speed, ""),
            tags(phase.tag_filter)
        );
    }
    text
}

/// A plain schedule of about so many lines, as a designer would write it: a table and two phases for
/// every 25 lines.
pub(crate) fn schedule(lines: usize) -> String {
    let stage = |n: usize| {
        let mut text = format!(
            "// Stage {n}.\ntable horde_{n} {{\n  cap: {}\n",
            20 + n % 10
        );
        for (place, kind) in ["grunt", "runner", "archer", "brute", "drone"]
            .iter()
            .enumerate()
        {
            let (weight, cost, tag) = (
                1 + (n + place) % 9,
                1 + place,
                ["light", "heavy"][place % 2],
            );
            let _ = writeln!(
                text,
                "  entry {kind} {{ weight: {weight}, cost: {cost}, tags: [{tag}] }}"
            );
        }
        text + &format!(
            "}}
phase opening_{n} for 30s {{
  table: horde_{n}
  tags: [light]
  rate: 30/min -> {}/min
  group: 1 -> 4 in 4 steps
  lull 2s to 4s after 12 spawns
}}
phase siege_{n} for 1min {{
  table: horde_{n}
  rate: 2/s
  jitter: 25%
  speed: 1 -> 1.5
  lull 3s on clear
}}
lull {}s..{}s

",
            60 + n % 60,
            90 * n + 45,
            90 * n + 50
        )
    };
    "cap: 60\n".to_owned() + &repeat(lines / 25, stage)
}

/// The same with three mistakes in every 25 lines: two misspellings and a bare number.
pub(crate) fn faulty_schedule(lines: usize) -> String {
    schedule(lines)
        .replace("jitter:", "jiter:")
        .replace("lull 3s on", "lull 3 on")
        .replace("1min {\n  table: horde_", "1min {\n  table: hrode_")
}

/// The same with a syntax error in every 500 lines, which is too few for the parser to give up.
pub(crate) fn garbled_schedule(lines: usize) -> String {
    let garble = |(number, line): (usize, &str)| match number % 500 {
        3 => format!("{line} oops ?\n"),
        _ => format!("{line}\n"),
    };
    schedule(lines).lines().enumerate().map(garble).collect()
}

/// A scripted level of about so many lines: a kind and a segment for every 10.
pub(crate) fn script(lines: usize) -> String {
    let segment = |n: usize| {
        format!(
            "kind mob_{n} {{ hp: {}, behaviours: [wander, chase] }}
segment part_{n} {{
  scroll: 60/s
  spawn 2 + 2 * players mob_{n} as scouts_{n} {{ every: 0.5s }}
  at 6s {{ spawn 6 mob_{n} {{ over: 10s, with {{ hp: 30 + 5 * round }} }} }}
  when dead(scouts_{n}) {{ emit music {{ track: \"ridge\" }} }}
  when distance >= 600 {{ checkpoint ridge_{n} }}
  until: cleared or time >= 2min
}}

",
            30 + n % 50
        )
    };
    "signal players: 1\n".to_owned() + &repeat(lines / 10, segment)
}

/// A library of about so many lines: five kinds and a table of ten for every 58.
pub(crate) fn bestiary(lines: usize) -> String {
    let tables = lines.div_ceil(58);
    let kind = |n: usize| {
        format!(
            "/// Creature number {n}.
kind beast_{n} {{
  hp: base_hp * {}
  speed: base_speed + 0.{}
  wind_up: {}00ms
  model: \"beasts/{n}.glb\"
  behaviours: [wander, chase]
  loot {{ gold: 1 to {} }}
}}
",
            1 + n % 9,
            n % 10,
            2 + n % 7,
            2 + n % 20
        )
    };
    let table = |n: usize| {
        let entry = |place: usize| {
            let (kind, weight) = ((5 * n + place) % (5 * tables), 1 + place % 4);
            format!("  entry beast_{kind} {{ weight: {weight} }}\n")
        };
        format!("\ntable pack_{n} {{\n{}}}\n", repeat(10, entry))
    };
    "const base_hp: 20\nconst base_speed: 2\n".to_owned()
        + &repeat(5 * tables, kind)
        + &repeat(tables, table)
}
