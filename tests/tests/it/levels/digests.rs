//! Replays must outlive releases. If one of these digests changes, so has what players' replays mean.
//! The bytes of a script's save are not promised, so `tests/frozen` only holds that old saves open.

use std::fmt::Write;

use wavesmith::{Director, Fate, Ratio, Spots};

use super::examples::{ENDLESS, PACING, ROBOT_SIEGE, SIDE_SCROLLER, WOLF_CAMP};
use super::game::level;

static CRC: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

/// It draws from every stream, and has something of each sort that a save holds.
const EVERY_STREAM: &str = "
    cap: 40, up: y, position_scale: 10
    signal heat: 0
    spots field: [(9, 0, 9), (-20, 0, -20)..(20, 0, 20)]
    kind a { hp: 10 to 20 }, kind b { cost: 2 }, kind chief { cost: 9 }
    table t {
      entry a { count: 1 to 3, spread: (1, 0, 1) }
      entry b { line { count: 2 to 3, direction: (1, 0), gap: 1 } }
    }
    phase p 0s.. { table: t, rate: 1/s, jitter: 30%, lull 1s to 3s after 9 spawns }
    camp den { table: t, slots: 2, respawn: 2s to 9s, spots: field }
    whenever chance(0.2%) { set heat: heat + 1, emit gust { force: 1 to 9 } }
    segment s repeat forever {
      scroll: 0/s -> 7/s over 3s
      checkpoint start
      spawn 5 to 9 from t { every: 0.2s to 1s, batch: 1 to 2, speed: 1 to 2, near: 5..15 }
      spawn 6 a { over: 4s, ring { radius: 3 }, batch: 3, with { hp: round to 9 + heat } }
      when distance >= 10 to 30 { spawn 1 chief { spots: field, near: 4..12 } }
    }
    boss chief {
      stage calm { spawn endless a { every: 1s, spread: (2, 0, 2) } }
      stage angry when health(chief) <= 50% { spawn 2 [a, b] as guards { every: 1s } }
      on death { dismiss guards }
    }";

const LIFETIME: u64 = 400;

/// The fingerprint, and a digest of all that the game was told.
fn digests(text: &str) -> [u64; 2] {
    let level = level(text);
    let (mut director, mut orders) = (Director::from_level(&level, 2024), Vec::new());
    let mut told = String::new();
    let mut calls = std::collections::BTreeMap::<u64, Vec<_>>::new();
    for tick in 0..20_000 {
        for (ticket, fate) in calls.remove(&tick).unwrap_or_default() {
            match fate {
                Some(fate) => director.report(ticket, fate),
                None => director.report_health(ticket, 1, 3),
            };
        }
        if let Ok(signal) = level.signal("intensity").or(level.signal("players_ready")) {
            director.set_signal(signal, Ratio::from(tick / 1500 % 2));
        }
        director.tick(&Spots::points(&[[0, 0, 0], [70, 80, 90]]), &mut orders);
        for it in &orders {
            let hp = director
                .properties(it)
                .get("hp")
                .and_then(|hp| hp.as_number());
            let what = [it.entry, it.count, it.spot, it.group, it.member, it.members];
            let hp = hp.map_or(0, Ratio::floor);
            writeln!(told, "{tick} {what:?} {} {:?} {hp}", it.speed, it.position).unwrap();
            let fate = if it.group % 11 == 5 {
                Fate::NotPlaced
            } else {
                Fate::Killed
            };
            calls
                .entry(tick + LIFETIME / 2)
                .or_default()
                .push((it.ticket, None));
            let deaths = (0..it.count).map(|_| (it.ticket, Some(fate)));
            calls.entry(tick + LIFETIME).or_default().extend(deaths);
        }
        for &event in director.events() {
            writeln!(told, "{tick} {}", level.name_in(event).unwrap_or_default()).unwrap();
        }
    }
    [level.fingerprint(), CRC.checksum(told.as_bytes())]
}

#[test]
fn fingerprints_orders_and_events_are_pinned() {
    let levels = [
        ("endless", ENDLESS),
        ("pacing", PACING),
        ("robot-siege", ROBOT_SIEGE),
        ("side-scroller", SIDE_SCROLLER),
        ("wolf-camp", WOLF_CAMP),
        ("every stream", EVERY_STREAM),
    ];
    let found = levels.map(|(name, text)| {
        let [fingerprint, told] = digests(text);
        format!("{fingerprint:016x} {told:016x} {name}\n")
    });
    let found = found.concat();
    assert!(
        found == include_str!("digests.txt"),
        "found instead:\n{found}"
    );
}
