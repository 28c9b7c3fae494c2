//! What the game asks the director about what is to come.

use godot::prelude::*;
use wavesmith::{Forecast, Segment, Wave};

use super::WavesmithDirector;
use crate::arguments::{in_range, or_minus_one, or_print, to_int};

#[godot_api(secondary)]
impl WavesmithDirector {
    /// The wave that is running or, between waves, the last one. It has a `segment`, a `round`, its `number`
    /// from 1 and the level's `total`, which is -1 if that is not known. It is empty before the first.
    #[func]
    fn wave(&self) -> VarDictionary {
        self.describe_wave(self.director.wave())
    }

    /// As [method wave], for the one that comes next. It is empty if there is no other.
    #[func]
    fn next_wave(&self) -> VarDictionary {
        self.describe_wave(self.director.next_wave())
    }

    /// For each kind that a round of a segment spawns, a dictionary with the `fewest` and the `most` that come.
    /// `most` is -1 if no limit is known.
    #[func]
    fn forecast(&self, segment: String, #[opt(default = 1)] round: i64) -> VarDictionary {
        let mut kinds = VarDictionary::new();
        if let Some((segment, round)) = self.find_round(&segment, round) {
            for (kind, count) in self.director.forecast(segment, round) {
                kinds.set(&self.kinds[kind.index()], &bounds(count));
            }
        }
        kinds
    }

    /// As [method forecast], the `fewest` and `most` of all kinds together.
    #[func]
    fn forecast_total(&self, segment: String, #[opt(default = 1)] round: i64) -> VarDictionary {
        let place = self.find_round(&segment, round);
        let total = place.map(|(segment, round)| self.director.forecast_total(segment, round));
        total.map(bounds).unwrap_or_default()
    }

    /// The most members of a kind that can be alive at once, to size a pool; -1 if no limit is known.
    #[func]
    fn most_alive(&self, kind: String) -> i64 {
        or_minus_one(or_print(self.level().kind(&kind)).and_then(|it| self.director.most_alive(it)))
    }

    /// The ticks until the next order if the game reports nothing; -1 if that waits for the game.
    #[func]
    fn ticks_to_next_spawn(&mut self) -> i64 {
        let spots = self.spots.as_spots();
        or_minus_one(self.lookahead.ticks_to_next_spawn(&self.director, &spots))
    }
}

impl WavesmithDirector {
    fn find_round(&self, segment: &str, round: i64) -> Option<(Segment, u32)> {
        or_print(self.level().segment(segment)).zip(in_range("round", round))
    }

    fn describe_wave(&self, wave: Option<Wave>) -> VarDictionary {
        wave.map_or_else(VarDictionary::new, |wave| {
            vdict! {
                "segment" => &StringName::from(self.level().segment_name(wave.segment)),
                "round" => wave.round,
                "number" => wave.number,
                "total" => or_minus_one(wave.total),
            }
        })
    }
}

fn bounds(count: Forecast) -> VarDictionary {
    vdict! { "fewest" => to_int(count.fewest), "most" => or_minus_one(count.most) }
}
