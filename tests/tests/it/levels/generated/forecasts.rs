//! Each bound of a forecast holds in played games.

use std::collections::BTreeMap;

use wavesmith::authoring::{PhaseId, Scope};
use wavesmith::{
    Activity, Director, Event, Fate, Kind, Level, Lookahead, Segment, Source, SpawnOrder,
};
use wavesmith_tests::generate::{Generator, Style};
use wavesmith_tests::levels::{self, Player};

use crate::levels::game::level;

/// A game that only kills, and what it has seen. Any other call would go beyond what a forecast promises.
struct Watcher {
    director: Director,
    living: Vec<SpawnOrder>,
    /// Each round that began, and what the segment's own sources have ordered since the level began.
    rounds: Vec<(Segment, u32)>,
    ordered: BTreeMap<(Segment, Kind), u64>,
    peaks: BTreeMap<Kind, u64>,
}

impl Watcher {
    fn play(start: &Director, dice: &mut Generator) -> Self {
        let mut this = Self {
            director: start.clone(),
            living: Vec::new(),
            rounds: Vec::new(),
            ordered: BTreeMap::new(),
            peaks: BTreeMap::new(),
        };
        let laziness = dice.one_of(&[1, 3, 30]);
        for _ in 0..400 {
            let dismissed = this.director.dismissed().to_vec();
            this.living.retain(|it| {
                let dies = dice.one_in(laziness) || dismissed.contains(&it.ticket);
                !(dies && this.director.report(it.ticket, Fate::Killed))
            });
            this.tick();
        }
        this
    }

    /// Whether one of a segment's spawns is unfinished, or an order is announced.
    fn has_more_to_come(&self, segment: Segment) -> bool {
        let mut statuses = self.director.why(&Player::SPOTS).into_iter();
        self.director.head_count() > self.living.len() as u64
            || statuses.any(|it| matches!(it.activity, Activity::Spawn { spawn, .. } if has_spawn(self.director.level(), segment, spawn)))
    }

    fn tick(&mut self) {
        let mut orders = Vec::new();
        self.director.tick(&Player::SPOTS, &mut orders);
        for event in self.director.events() {
            if let &Event::SegmentStarted { segment, round, .. } = event {
                self.rounds.push((segment, round));
            }
        }
        for order in orders {
            self.living.extend((0..order.count).map(|_| order));
            if let Some(segment) = segment_of(self.director.level(), order.source) {
                *self.ordered.entry((segment, order.kind)).or_default() += u64::from(order.count);
            }
            let alive = self
                .living
                .iter()
                .filter(|it| it.kind == order.kind)
                .count() as u64;
            let peak = self.peaks.entry(order.kind).or_default();
            *peak = alive.max(*peak);
        }
    }
}

fn has_spawn(level: &Level, segment: Segment, spawn: u32) -> bool {
    let actions = level.blueprint().actions_of(Scope::Segment(segment));
    actions
        .filter_map(|it| it.as_spawn())
        .any(|it| it.index() == spawn as usize)
}

fn segment_of(level: &Level, source: Source) -> Option<Segment> {
    match source {
        Source::Phase { phase, .. } => {
            level.blueprint().phases[PhaseId::from_index(phase as usize)].segment
        }
        Source::Spawn { spawn, .. } => level.segments().find(|&it| has_spawn(level, it, spawn)),
        _ => None,
    }
}

/// Rounds as a tower defence has them. Unlike most generated levels, these are sure to spawn something.
fn tidy_level(dice: &mut Generator) -> String {
    let mut text = "signal flag: false, signal dial: 1, signal mercy: false, kind a { price: 2 }, kind b { price: 3, cost: 2 }
        table one { entry a }, table two { entry a { count: 1 to 2 }, entry b { while: round > 1 } }
        table squads { pick: shuffled, entry s { squad { a: 1 to 3, b: 1 } }, entry t { table: two } }\n"
        .to_owned();
    for segment in 0..3 {
        let ending = dice.one_of(&[
            "",
            "",
            "for: 20t",
            "for: 5t * round",
            "until: cleared",
            "cap: 4",
        ]);
        text += &format!(
            "segment s{segment} repeat {} {{ {ending}\n",
            dice.one_of(&["1", "3", "1 to 3"])
        );
        for _ in 0..=dice.below(3) {
            let count = dice.one_of(&[
                "2",
                "1 to 4",
                "1 + dial",
                "nth(round, [3, 1, 2])",
                "pow(1.5, round)",
                "curve(round, [(1, 5), (3, 1)])",
            ]);
            let cast = dice.one_of(&[
                "a",
                "b",
                "[a, b]",
                "from one",
                "from two",
                "from squads",
                "from squads { spend: price }",
                "a { warn: 4t }",
                "from one { spend: price }",
                "from two { spend: price }",
            ]);
            let spawn = format!("spawn ({count}) {cast}");
            text += &match dice.below(8) {
                0 => format!("at 1t to 25t {{ {spawn} }}"),
                1 => format!("at 0t every 3t to 9t times 1 to 3 {{ {spawn} }}"),
                2 => format!(
                    "if {} {{ {spawn} }} else {{ spawn 1 a }}",
                    dice.one_of(&["flag", "round == 2", "chance(50%)"])
                ),
                3 => format!(
                    "when {} {{ {spawn} }}",
                    dice.one_of(&["round > 1", "alive == 0", "time > 9t"])
                ),
                4 if ending.starts_with("for") => {
                    "spawn endless from squads { every: 4t }".to_owned()
                }
                _ => spawn,
            };
            text += "\n";
        }
        text += dice
            .one_of(&[
                "}\n",
                "phase p 0s.. { table: one, rate: 20/s, total: 2 * round } }\n",
                "phase p 2t..30t { table: two, rate: 5/s -> 30/s, jitter: 50%, group: 1 to 2 } }\n",
                "phase p 0t..30t { table: two, rate: 40/s, spend: price } }\n",
            ])
            .replace(" p ", &format!(" p{segment} "))
            .as_str();
    }
    text
}

/// Runs `case` on a director at the start of each of many levels, with its signals set at random.
fn for_each_start(count: u64, mut case: impl FnMut(&Director, &mut Generator, &str)) {
    for seed in 0..count * crate::effort() {
        let dice = &mut Generator::new(Style::Everyday, 77 << 32 | seed);
        let (level, text) = if seed % 2 == 0 {
            let generated = levels::wide_level(dice);
            (generated.level, generated.text)
        } else {
            let text = tidy_level(dice);
            (level(&text), text)
        };
        let mut director = Director::from_level(&level, seed);
        for (name, most) in [("flag", 1), ("dial", 3), ("mercy", 1)] {
            director.set_signal(level.signal(name).unwrap(), dice.below(most + 1));
        }
        case(&director, dice, &format!("seed {seed}:\n{text}"));
    }
}

#[test]
fn kinds_counts_and_pools_stay_within_their_forecasts() {
    let [mut pools, mut ceilings, mut floors] = [0; 3];
    for_each_start(80, |start, dice, context| {
        let (level, game) = (start.level(), Watcher::play(start, dice));
        for (&kind, &peak) in &game.peaks {
            assert!(
                level.spawnable_kinds().any(|it| it == kind),
                "{kind:?}, {context}"
            );
            let most = start.most_alive(kind).inspect(|_| pools += 1);
            assert!(
                most.is_none_or(|most| peak <= most),
                "{peak} of {kind:?} alive, {context}"
            );
        }
        for (segment, kind) in level
            .segments()
            .flat_map(|it| level.kinds().map(move |kind| (it, kind)))
        {
            let ordered = game.ordered.get(&(segment, kind)).copied().unwrap_or(0);
            assert!(
                ordered == 0 || level.spawnable_kinds_in(segment).any(|it| it == kind),
                "{context}"
            );
            let (mut fewest, mut most) = (0, Some(0));
            let ended = game.rounds.len() - usize::from(game.director.progress().segment.is_some());
            for (place, &(_, round)) in game
                .rounds
                .iter()
                .enumerate()
                .filter(|(_, it)| it.0 == segment)
            {
                if let Some((_, it)) = start.forecast(segment, round).find(|it| it.0 == kind) {
                    fewest += if place < ended { it.fewest } else { 0 };
                    most = most.zip(it.most).map(|(a, b)| a + b);
                }
            }
            ceilings += usize::from(ordered > 0 && most.is_some());
            assert!(
                most.is_none_or(|most| ordered <= most),
                "{ordered} of {kind:?} in {segment:?}, {context}"
            );
            if fewest > 0 && !game.has_more_to_come(segment) {
                floors += 1;
                assert!(
                    ordered >= fewest,
                    "only {ordered} of {kind:?} in {segment:?}, {context}"
                );
            }
        }
    });
    assert!(
        pools > 100 && ceilings > 50 && floors > 50,
        "{pools}, {ceilings} and {floors} were tested"
    );
}

#[test]
fn the_next_order_comes_when_the_lookahead_says() {
    let (mut lookahead, mut known) = (Lookahead::default(), 0);
    for_each_start(40, |start, dice, context| {
        let (mut director, mut orders) = (start.clone(), Vec::new());
        director.fast_forward(dice.below(40), &Player::SPOTS);
        let said = lookahead.ticks_to_next_spawn(&director, &Player::SPOTS);
        let came = (0..200).find(|_| {
            director.tick(&Player::SPOTS, &mut orders);
            !orders.is_empty()
        });
        assert_eq!(said.filter(|&ticks| ticks < 200), came, "{context}");
        known += usize::from(came.is_some());
    });
    assert!(known > 10, "only {known} levels spawned again");
}
