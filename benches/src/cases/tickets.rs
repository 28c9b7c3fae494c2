//! The path that the manual tells games to take, against the plain director: a level with a rule, and deaths
//! reported by ticket.

use wavesmith::Schedule;

use super::director::{
    BUSY_GAME, CALM_GAME, MIXED_GAME, busy_schedule, calm_schedule, mixed_schedule,
};
use crate::replay::{Game, Replay};
use crate::{Case, Row, source};

const TIMED_RULE: &str = "at 1min every 1min { emit minute }";

/// Every spawn and every death could make it true, so the director has to look after each.
const WATCHING_RULE: &str = "when alive > 1000 { emit crowded }";

fn against_plain(what: &'static str, schedule: &Schedule, game: Game) -> Case {
    let [timed, watching] = [TIMED_RULE, WATCHING_RULE].map(|rule| {
        Replay::record(
            &source::level(&(source::written_out(schedule) + rule)),
            game,
        )
    });
    let workloads = [
        timed.plain("plain"),
        timed.with_tickets("a timed rule"),
        watching.with_tickets("a rule on `alive`"),
    ];
    Case::of_ticks(workloads, move |[plain, timed, watching]| {
        vec![
            Row::ticks(
                format!("{what}, with tickets and a rule: plain / runtime"),
                plain,
                timed,
            )
            .at_least(6.0),
            Row::ticks("The same with a rule that reads `alive`", plain, watching),
        ]
    })
}

pub(super) fn busy() -> Case {
    against_plain("Busy", &busy_schedule(), BUSY_GAME)
}

pub(super) fn calm() -> Case {
    against_plain("Calm", &calm_schedule(), CALM_GAME)
}

pub(super) fn mixed() -> Case {
    against_plain("Busy, mixed", &mixed_schedule(), MIXED_GAME)
}
