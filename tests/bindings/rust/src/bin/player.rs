//! Plays the cases of `tests/bindings/README.md`. Usage: `bindings-player CASES OUT`

use std::error::Error;
use std::fmt::Write;
use std::{env, fs};

use wavesmith::{Director, Event, Fate, Level, NO_SPOT, Ratio, Region, SpawnOrder, Spots, Ticket};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, cases, out] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: bindings-player CASES OUT".into());
    };
    for name in fs::read_to_string(format!("{cases}/index.txt"))?.lines() {
        let level = Level::from_bytes(&fs::read(format!("{cases}/{name}.wavec"))?)?;
        let script = fs::read_to_string(format!("{cases}/{name}.script"))?;
        fs::write(format!("{out}/{name}.txt"), play(&level, &script)?)?;
    }
    Ok(())
}

fn play(level: &Level, script: &str) -> Result<String> {
    let mut director = Director::from_level(level, 0);
    let (mut points, mut regions, mut orders) = (Vec::new(), Vec::new(), Vec::new());
    let (mut tickets, mut out) = (Vec::<Ticket>::new(), String::new());
    for line in script.lines() {
        let words = Vec::from_iter(line.split(' '));
        let n = Vec::from_iter(words.iter().filter_map(|word| word.parse::<i64>().ok()));
        let vector = |at: usize| [n[at] as i32, n[at + 1] as i32, n[at + 2] as i32];
        match words[0] {
            "seed" => director = Director::from_level(level, (n[0] << 32 | n[1]) as u64),
            "clear_spots" => (points, regions) = Default::default(),
            "point" => points.push(vector(0)),
            "region" => regions.push(Region::new(vector(0), vector(3))),
            "focus" => director.set_focus(vector(0)),
            "signal" => _ = director.set_signal(level.signal(words[1])?, Ratio::new(n[0], n[1])),
            "died" => _ = director.died(n[0] as u32, n[1] as u32),
            "set_weight" => _ = director.set_weight(n[0] as u32, n[1] as u32),
            "kill" => _ = director.report(tickets[n[0] as usize], Fate::Killed),
            "despawn" => _ = director.report_all(tickets[n[0] as usize], Fate::Despawned),
            "save" => {
                let hex = String::from_iter(director.save().iter().map(|it| format!("{it:02x}")));
                writeln!(out, "save {} {hex}", director.now())?;
            }
            "restore" => {
                let save = director.save();
                director = Director::from_level(level, 0);
                director.restore(&save)?;
            }
            "tick" => {
                for _ in 0..n[0] {
                    let (tick, points, regions) = (director.now(), &points[..], &regions[..]);
                    director.tick(&Spots { points, regions }, &mut orders);
                    for &event in director.events() {
                        let name = or_dash(level.name_in(event).filter(|it| !it.is_empty()));
                        writeln!(out, "event {tick} {} {name}", type_of(event))?;
                    }
                    for order in &orders {
                        writeln!(out, "order {tick} {}", fields_of(order, &director))?;
                        tickets.push(order.ticket);
                    }
                }
            }
            other => return Err(format!("there is no command `{other}`").into()),
        }
    }
    Ok(out)
}

fn type_of(event: Event) -> &'static str {
    match event {
        Event::SegmentStarted { .. } => "segment_started",
        Event::SegmentEnded { .. } => "segment_ended",
        Event::Stage { .. } => "stage",
        Event::Checkpoint { .. } => "checkpoint",
        Event::Restarted { .. } => "restarted",
        Event::Scroll { .. } => "scroll",
        Event::Emit { .. } => "emit",
        Event::Dismiss { .. } => "dismiss",
        Event::Waiting { .. } => "waiting",
        Event::Incoming { .. } => "incoming",
        Event::Finished => "finished",
        _ => "unknown",
    }
}

fn fields_of(order: &SpawnOrder, director: &Director) -> String {
    let hp = director.properties(order).get("hp");
    let [x, y, z] = order.position;
    format!(
        "{} {} {} {} {x} {y} {z} {} {} {} {} {} {}",
        director.level().kind_name(order.kind),
        order.entry,
        order.count,
        order.speed,
        or_dash(Some(order.spot).filter(|&spot| spot != NO_SPOT)),
        order.group,
        order.member,
        order.members,
        order.ticket.number(),
        or_dash(hp.and_then(|hp| hp.as_number()).map(Ratio::floor)),
    )
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |it| it.to_string())
}
