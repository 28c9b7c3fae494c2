//! The examples with rounds, squads and templates give what the games that they follow give.

use std::collections::BTreeSet;

use wavesmith::{Event, Level, Ratio, SpawnOrder};
use wavesmith_compiler::{Compiler, MemoryFiles};
use wavesmith_sim::{Part, Player, Scenario};

use super::game::{idle, level};

const DUNGEON: &str = include_str!("../../../../examples/dungeon.wave");
const SQUADS: &str = include_str!("../../../../examples/squads.wave");
const TOWER_DEFENCE: &str = include_str!("../../../../examples/tower-defence.wave");
const ZOMBIE_ROUNDS: &str = include_str!("../../../../examples/zombie-rounds.wave");

const SECOND: u64 = 60;

/// An order, and where the level was when it came.
#[derive(Clone, Debug, PartialEq)]
struct Arrival {
    tick: u64,
    round: u32,
    kind: String,
    hp: Option<Ratio>,
    order: SpawnOrder,
}

#[derive(Debug, Default, PartialEq)]
struct Run {
    arrivals: Vec<Arrival>,
    events: Vec<(u64, Event)>,
    peak_alive: u64,
}

/// Plays a level to its end.
fn play(scenario: &Scenario, seed: u64) -> Run {
    let (mut playthrough, mut run) = (scenario.start(seed), Run::default());
    while let Some(step) = playthrough.next_change(u64::MAX) {
        let director = step.director;
        run.arrivals.extend(step.orders.iter().map(|order| Arrival {
            tick: step.tick,
            round: director.progress().round,
            kind: scenario.level().kind_name(order.kind).to_owned(),
            hp: (director.properties(order).get("hp")).and_then(|it| it.as_number()),
            order: *order,
        }));
        (run.events).extend(step.events.iter().map(|&it| (step.tick, it)));
        run.peak_alive = run.peak_alive.max(step.alive);
        if step.finished {
            return run;
        }
    }
    panic!("the level never finishes");
}

fn lifetime(level: &Level, ticks: u64) -> Scenario {
    let player = Player::Lifetime(ticks);
    Scenario::new(level).with_player(player).unwrap()
}

impl Run {
    fn of(&self, kind: &str) -> impl Iterator<Item = &Arrival> {
        self.arrivals.iter().filter(move |it| it.kind == kind)
    }

    fn members_in(&self, round: u32) -> u32 {
        let arrivals = self.arrivals.iter().filter(|it| it.round == round);
        arrivals.map(|it| it.order.count).sum()
    }

    fn rounds_with(&self, kind: &str) -> BTreeSet<u32> {
        self.of(kind).map(|it| it.round).collect()
    }

    fn dismissals(&self) -> Vec<u64> {
        let events = self.events.iter();
        let dismissals = events.filter(|(_, it)| matches!(it, Event::Dismiss { .. }));
        dismissals.map(|&(tick, _)| tick).collect()
    }
}

#[test]
fn zombie_rounds_start_with_6_8_13_and_18_and_never_have_more_than_24_alive() {
    let run = play(&lifetime(&level(ZOMBIE_ROUNDS), 25 * SECOND), 0);
    assert_eq!([1, 2, 3, 4].map(|it| run.members_in(it)), [6, 8, 13, 18]);
    assert_eq!(run.peak_alive, 24);
}

#[test]
fn a_zombie_has_150_hp_in_round_1_950_in_round_9_and_1045_in_round_10() {
    let (scenario, mut seen) = (lifetime(&level(ZOMBIE_ROUNDS), 1), BTreeSet::new());
    // In any one seed, dogs may take round 9 or 10.
    for run in (0..4).map(|seed| play(&scenario, seed)) {
        let zombies = run.of("zombie").filter(|it| [1, 9, 10].contains(&it.round));
        seen.extend(zombies.map(|it| (it.round, it.hp.unwrap())));
    }
    let expected = [(1, 150), (9, 950), (10, 1045)].map(|(round, hp)| (round, hp.into()));
    assert_eq!(seen, expected.into());
}

#[test]
fn dogs_come_without_zombies_in_round_5_6_or_7_and_then_every_4_or_5_rounds() {
    let scenario = lifetime(&level(ZOMBIE_ROUNDS), 1);
    let (mut firsts, mut gaps) = (BTreeSet::new(), BTreeSet::new());
    for run in (0..12).map(|seed| play(&scenario, seed)) {
        let (dogs, zombies) = (run.rounds_with("dog"), run.rounds_with("zombie"));
        assert!(dogs.is_disjoint(&zombies) && dogs.len() + zombies.len() == 20);
        let dogs = Vec::from_iter(dogs);
        firsts.insert(dogs[0]);
        gaps.extend(dogs.windows(2).map(|pair| pair[1] - pair[0]));
        assert!(dogs[dogs.len() - 1] + 5 > 20, "{dogs:?}");
    }
    assert_eq!((firsts, gaps), ([5, 6, 7].into(), [4, 5].into()));
}

#[test]
fn a_last_zombie_is_dismissed_after_30s_and_a_fast_player_never_waits_for_that() {
    let mut game = idle(ZOMBIE_ROUNDS);
    game.run_to(25 * SECOND).kill(5, "zombie");
    game.run_to(60 * SECOND);
    assert_eq!(game.when("dismiss zombie"), [55 * SECOND]);

    let run = play(&lifetime(&level(ZOMBIE_ROUNDS), 2 * SECOND), 0);
    assert!(run.dismissals().is_empty());
}

#[test]
fn a_simulation_reports_each_round_of_the_night_on_its_own() {
    let level = level(ZOMBIE_ROUNDS);
    let night = level.segment("night").unwrap().index() as u32;
    let report = lifetime(&level, 1).simulate(1, &|| ());
    let rounds = report.parts.iter().filter_map(|it| match it.part {
        Part::Round(segment, round) => Some((segment, round, it.figures[0].1.median)),
        _ => None,
    });
    let rounds = Vec::from_iter(rounds);
    assert_eq!(rounds.len(), 20);
    assert_eq!(
        rounds[..4],
        [(night, 1, 6), (night, 2, 8), (night, 3, 13), (night, 4, 18)]
    );
}

#[test]
fn the_waves_of_squads_grow_with_the_players() {
    let alone = lifetime(&level(SQUADS), 5 * SECOND);
    let three = alone.clone().with_signal("players", 3.into()).unwrap();
    for seed in 0..5 {
        let sizes = |scenario| {
            let run = play(scenario, seed);
            [1, 2, 3, 4].map(|round| run.members_in(round))
        };
        assert_eq!(sizes(&alone), [25, 32, 35, 42]);
        assert_eq!(sizes(&three), [68, 88, 96, 115]);
    }
}

/// The first member of each squad. A slow player keeps the cap full.
fn squad_leaders(seed: u64) -> Vec<Arrival> {
    let scenario = lifetime(&level(SQUADS), 60 * SECOND).with_signal("players", 3.into());
    let mut arrivals = play(&scenario.unwrap(), seed).arrivals;
    arrivals.dedup_by_key(|it| it.order.group);
    arrivals
}

#[test]
fn no_squad_comes_again_until_the_bag_is_empty_and_no_scrake_before_wave_3() {
    for seed in 0..5 {
        let (leaders, mut dealt, mut bags) = (squad_leaders(seed), BTreeSet::new(), 0);
        for leader in &leaders {
            let is_large = ["scrake", "fleshpound"].contains(&&*leader.kind);
            assert!(!is_large || leader.round >= 3, "{leader:?}");
            if dealt.len() >= if leader.round < 3 { 4 } else { 5 } {
                dealt.clear();
                bags += 1;
            }
            let squad = if is_large { "heavy" } else { &leader.kind };
            assert!(dealt.insert(squad), "seed {seed}: {leader:?} comes again");
        }
        assert!(bags > 20 && leaders.iter().any(|it| it.kind == "scrake"));
    }
}

#[test]
fn squads_take_the_three_doors_in_turn() {
    let leaders = squad_leaders(0);
    let doors = [[0, 0, 0], [40, 0, 0], [20, 30, 0]].into_iter().cycle();
    assert!(leaders.len() > 100);
    assert!(
        leaders
            .iter()
            .zip(doors)
            .all(|(it, door)| it.order.position == door)
    );
}

fn dungeon(text: &str, toughness: &str) -> Scenario {
    let mut compiler = Compiler::new();
    compiler.set_constant("toughness", toughness);
    let output = compiler.compile("dungeon.wave", text, &mut MemoryFiles::new());
    assert_eq!(output.compilation.diagnostics, []);
    lifetime(&output.compilation.level.unwrap(), 3 * SECOND)
}

/// The arrivals of each of the dungeon's six waves.
fn waves(run: &Run) -> Vec<&[Arrival]> {
    let waves = run
        .arrivals
        .chunk_by(|a, b| a.order.source == b.order.source);
    let waves = Vec::from_iter(waves);
    assert_eq!(waves.len(), 6);
    waves
}

#[test]
fn each_wave_of_the_dungeon_spends_all_but_less_than_the_cheapest_price() {
    let scenario = dungeon(DUNGEON, "1");
    let price = |it: &Arrival| {
        let price = scenario.level().properties(it.order.kind).get("price");
        price.unwrap().as_number().unwrap().floor() * i64::from(it.order.count)
    };
    let budgets = [(16, 2), (8, 2), (24, 2), (12, 2), (50, 4), (25, 4)];
    for run in (0..20).map(|seed| play(&scenario, seed)) {
        for (wave, (budget, cheapest)) in waves(&run).into_iter().zip(budgets) {
            let left = budget - wave.iter().map(price).sum::<i64>();
            assert!((0..cheapest).contains(&left), "{left} of {budget} is left");
        }
    }
}

#[test]
fn each_enemy_of_the_dungeon_is_announced_1s_early_on_a_spot_of_its_own() {
    let scenario = dungeon(DUNGEON, "1");
    for run in (0..20).map(|seed| play(&scenario, seed)) {
        let announced = run.events.iter().filter_map(|&(tick, event)| match event {
            Event::Incoming { order, delay, .. } => Some((tick + SECOND, delay, order)),
            _ => None,
        });
        let arrived = run.arrivals.iter().map(|it| (it.tick, SECOND, it.order));
        assert_eq!(Vec::from_iter(announced), Vec::from_iter(arrived));
        for wave in waves(&run) {
            // A wave comes all at once, so its members live at the same time.
            assert!(
                wave.iter()
                    .all(|it| (it.tick, it.order.count) == (wave[0].tick, 1))
            );
            let spots = BTreeSet::from_iter(wave.iter().map(|it| it.order.position));
            assert_eq!(spots.len(), wave.len());
        }
    }
}

#[test]
fn the_dungeon_plays_as_it_does_with_its_uses_written_out() {
    let room = |name, budget, foes| {
        let fields = "{ spend: price, spots: floor, pick_spot: vacant, warn: 1s }";
        format!(
            "segment {name} {{
              spawn {budget} from {foes} {fields}
              when remaining <= 2 {{ spawn {budget} / 2 from {foes} {fields} }}
            }}\n"
        )
    };
    let written_out = [
        &DUNGEON[..DUNGEON.find("\ntemplate ").unwrap() + 1],
        &room("cellar", 16, "shallow"),
        &room("gallery", 24, "shallow"),
        &room("tomb", 50, "deep"),
    ];
    let [used, written] = [DUNGEON, &written_out.concat()].map(|text| dungeon(text, "1"));
    assert_eq!(used.level().fingerprint(), written.level().fingerprint());
    (0..5).for_each(|seed| assert_eq!(play(&used, seed), play(&written, seed)));
}

#[test]
fn a_tougher_dungeon_gives_a_lout_315_hp_and_changes_nothing_else() {
    let [normal, hard] = ["1", "1.5"].map(|toughness| dungeon(DUNGEON, toughness));
    let mut louts = BTreeSet::new();
    for seed in 0..5 {
        let (mut expected, found) = (play(&normal, seed), play(&hard, seed));
        for arrival in &mut expected.arrivals {
            arrival.hp = Some(arrival.hp.unwrap() * Ratio::new(3, 2));
        }
        assert_eq!(found, expected);
        louts.extend(found.of("lout").map(|it| it.hp));
    }
    assert_eq!(louts, [Some(315.into())].into());
}

#[test]
fn the_tower_defence_has_fifteen_waves_on_two_lanes_in_under_50_lines() {
    assert!(TOWER_DEFENCE.lines().count() < 50);
    let run = play(&lifetime(&level(TOWER_DEFENCE), SECOND), 0);
    let lanes = BTreeSet::from_iter(run.arrivals.iter().map(|it| it.order.position));
    assert_eq!(lanes, [[0, 40, 0], [0, 200, 0]].into());
    assert_eq!(
        Vec::from_iter((1..=16).map(|round| run.members_in(round))),
        [4, 6, 9, 17, 19, 18, 25, 29, 27, 35, 38, 37, 47, 65, 80, 0]
    );
}

#[test]
fn an_early_call_starts_the_next_wave_and_pays_for_the_time_given_up() {
    let mut game = idle(TOWER_DEFENCE);
    game.run_to(5 * SECOND).signal("called", true).run(1);
    game.saw("0: start build | 300: early_call 15, end build, start attack, 1 goblin");
    // The first wave is still coming, and goes on.
    game.run_to(330).signal("called", true).run_to(361).saw(
        "330: end attack, start build 2, early_call 20 | 331: end build, start attack 2, 1 goblin | 360: 1 goblin",
    );
}
