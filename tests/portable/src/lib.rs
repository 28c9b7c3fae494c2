//! Plays a compiled level and writes down all that the director says, so that targets can be compared.
//! It depends on the runtime alone, which keeps it quick to build for each.

mod stand_in;
#[cfg(target_arch = "wasm32")]
mod wasm;

use std::str::FromStr;

use wavesmith::{Director, Level, Region, SpawnOrder, Spots};

use stand_in::StandIn;

/// The trace of a script, whose lines are an asset in hexadecimal, the seed, the number of ticks, and
/// then calls in order, as `TICK NAME NUMBER…`. With no calls, a stand-in game plays.
///
/// # Panics
///
/// If the script is not of that form.
pub fn run(script: &str) -> String {
    let mut lines = script.lines().peekable();
    let mut head = || lines.next().expect("an asset, a seed and a length");
    let level = Level::from_bytes(&from_hex(head())).expect("a sound asset");
    let (mut director, ticks) = (Director::from_level(&level, number(head())), number(head()));
    let mut stand_in = lines.peek().is_none().then(StandIn::default);
    let mut calls = lines.map(|line| Vec::from_iter(line.split(' '))).peekable();

    let mut trace = vec![format!("asset {}", to_hex(&level.to_bytes()))];
    let (mut points, mut regions, mut orders) = (Vec::new(), Vec::new(), Vec::new());
    for tick in 0..ticks {
        while let Some(call) = calls.next_if(|call| number::<u64>(call[0]) == tick) {
            let vector = |at: usize| [at, at + 1, at + 2].map(|index| number(call[index]));
            match call[1] {
                "died" => drop(director.died(number(call[2]), number(call[3]))),
                "set_weight" => drop(director.set_weight(number(call[2]), number(call[3]))),
                "spots" => (points, regions) = Default::default(),
                "point" => points.push(vector(2)),
                "region" => regions.push(Region::new(vector(2), vector(5))),
                "save" => trace.push(format!("save {tick} {}", to_hex(&director.save()))),
                other => panic!("there is no call `{other}`"),
            }
        }
        match &mut stand_in {
            Some(game) => game.tick(&mut director, &mut orders, &mut trace),
            None => director.tick(
                &Spots {
                    points: &points,
                    regions: &regions,
                },
                &mut orders,
            ),
        }
        for order in &orders {
            trace.push(format!("order {tick} {}", expected_fields(order)));
            trace.push(format!(
                "details {order:?} {:?}",
                director.properties(order)
            ));
        }
        trace.extend(
            director
                .events()
                .iter()
                .map(|event| format!("event {tick} {event:?}")),
        );
    }
    trace.push(format!("checksum {}", director.checksum()));
    trace.join("\n")
}

/// What a conformance case says of an order.
fn expected_fields(order: &SpawnOrder) -> String {
    let SpawnOrder {
        entry,
        count,
        speed,
        position: [x, y, z],
        spot,
        group,
        member,
        members,
        ..
    } = order;
    format!("{entry} {count} {speed} {x} {y} {z} {spot} {group} {member} {members}")
}

fn number<T: FromStr>(word: &str) -> T {
    word.parse()
        .unwrap_or_else(|_| panic!("`{word}` is not a number that fits"))
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn from_hex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).expect("hexadecimal");
    (0..text.len()).step_by(2).map(byte).collect()
}
