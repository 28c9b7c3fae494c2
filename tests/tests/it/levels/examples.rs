//! The examples whose figures come from real games give what those games give.

use wavesmith::{Director, Fate, Ratio, Spots};

use super::game::{Game, idle, instant, level};

pub const CREDITS: &str = include_str!("../../../../examples/credits.wave");
pub const EVOLUTION: &str = include_str!("../../../../examples/evolution.wave");
pub const ENDLESS: &str = include_str!("../../../../examples/endless.wave");
pub const PACING: &str = include_str!("../../../../examples/pacing.wave");
pub const ROBOT_SIEGE: &str = include_str!("../../../../examples/robot-siege.wave");
pub const SIDE_SCROLLER: &str = include_str!("../../../../examples/side-scroller.wave");
pub const WOLF_CAMP: &str = include_str!("../../../../examples/wolf-camp.wave");

const SECOND: u64 = 60;

#[test]
fn endless_has_the_totals_of_its_first_twenty_waves() {
    let (mut game, length) = (instant(ENDLESS), 120 * SECOND);
    game.run(20 * length);
    let totals = (0..20).map(|round| game.total_in(round * length..(round + 1) * length));
    assert_eq!(
        Vec::from_iter(totals),
        [
            1, 1, 2, 2, 5, 5, 7, 9, 9, 10, 13, 7, 12, 14, 8, 6, 17, 2, 9, 11
        ]
    );
}

#[test]
fn pacing_builds_up_peaks_and_relaxes() {
    let (level, focus) = (level(PACING), [5000, -300, 7]);
    let mut peaks = Vec::new();
    for seed in 0..4 {
        let mut game = Game::new(&level, seed).lifetime(2 * SECOND);
        game.focus(focus).signal("intensity", Ratio::new(98, 100));
        game.run_to(1000).signal("intensity", Ratio::new(99, 100));
        assert!(game.total("infected") >= 40);
        game.run_until(|game| !game.when("start relax").is_empty());
        assert_eq!(game.when("start peak"), [1000]);
        let relax = game.now() - 1;
        peaks.push(relax - 1000);

        // Stress that falls at once still leaves 3s of rest, and stress that stays high more.
        let calm = [0, 5 * SECOND][seed as usize % 2];
        game.run(calm).signal("intensity", Ratio::new(49, 100));
        game.run(10 * SECOND);
        let again = relax + (calm + 1).max(3 * SECOND);
        assert_eq!(game.when("start build_up"), [0, again]);
        assert_eq!(game.total_in(relax..again), 0);
        assert!(game.total_in(again..) >= 20);

        let alive = |tick: u64| game.total_in((tick + 1).saturating_sub(2 * SECOND)..=tick);
        assert_eq!(game.orders.iter().map(|it| alive(it.0)).max(), Some(30));
        for [x, y, z] in game.positions() {
            let distance = f64::from(x - focus[0]).hypot((y - focus[1]).into());
            assert!((600.0..1200.0).contains(&distance) && z == focus[2]);
        }
    }
    assert!(
        peaks
            .iter()
            .all(|it| (2 * SECOND..=5 * SECOND).contains(it))
    );
    assert!(peaks.iter().any(|&peak| peak != peaks[0]));
}

#[test]
fn robot_siege_keeps_its_timetable_under_instant_kills() {
    let mut game = instant(ROBOT_SIEGE);
    game.run(49 * SECOND + 1);
    let scouts = (0..8).map(|batch| (7 * batch * SECOND, 6));
    assert_eq!(game.batches("scout"), Vec::from_iter(scouts));
    let pyros = [(10, 3), (16, 3), (22, 3), (28, 3), (34, 3), (40, 1)];
    assert_eq!(game.batches("pyro"), pyros.map(|(at, n)| (at * SECOND, n)));
    assert_eq!(game.total_in(..), 64);

    game.finish();
    let wave2 = 49 * SECOND + 1;
    let wave8 = wave2 + 80 * SECOND + 1;
    assert_eq!(game.when("start wave2"), [wave2]);
    assert_eq!(game.when("start wave8"), [wave8]);
    assert_eq!(game.times("tank"), [wave8 + 45 * SECOND + 1]);
}

#[test]
fn robot_siege_stalls_at_twelve_without_kills() {
    let mut game = idle(ROBOT_SIEGE);
    game.run(300 * SECOND)
        .saw("0: start wave1, 6 scout | 600: 3 pyro | 960: 3 pyro");
    assert_eq!(game.director().head_count(), 12);
}

#[test]
fn side_scroller_has_all_its_enemies_and_walls() {
    let mut game = instant(SIDE_SCROLLER);
    game.run(60 * SECOND);
    assert_eq!(game.when("wall"), [0, 3, 4, 5].map(|at| at * SECOND));
    assert_eq!(game.total_in(..game.when("end approach")[0]), 25);
    assert!(game.when("start lair").is_empty());
}

#[test]
fn side_scrollers_boss_brings_22_minions() {
    let mut game = instant(SIDE_SCROLLER);
    game.run(60 * SECOND).forget();
    let mut game = game.lifetime(3600 * SECOND);
    game.signal("players_ready", true).run(SECOND);
    game.hurt("mothership", 80).run(20 * SECOND);
    game.hurt("mothership", 50).run(20 * SECOND);
    game.kill(1, "mothership").finish().saw(
        "3600: end rest, start lair, music, 1 mothership | 3601: stage calm \
         | 3660: stage angry, 4 grunt | 3900: 4 grunt | 4140: 4 grunt \
         | 4860: stage desperate, 5 follower | 5220: 5 follower \
         | 6060: victory, end lair, finished",
    );
    assert_eq!(game.living.len(), 22);
}

#[test]
fn wolf_camp_fills_on_the_first_tick() {
    let level = level(WOLF_CAMP);
    for seed in 0..50 {
        let mut game = Game::new(&level, seed);
        game.run(1);
        let slots = game.orders.iter().map(|it| it.1.camp().unwrap().1);
        assert_eq!(Vec::from_iter(slots), Vec::from_iter(0..8));
        assert!((8..=16).contains(&game.living.len()));
    }
}

#[test]
fn wolf_camp_times_a_refill_from_the_death_however_late_the_report() {
    let level = level(WOLF_CAMP);
    for seed in 0..2 {
        let [prompt, late] = [0, 20 * SECOND].map(|delay| {
            let mut game = Game::new(&level, seed);
            game.run_to(100 * SECOND + delay).forget();
            while game.living[0].1.camp().unwrap().1 == 0 {
                game.report_member(0, Fate::KilledAt(100 * SECOND));
            }
            game.run_to(160 * SECOND).orders.clone()
        });
        assert_eq!(prompt, late);
        assert_eq!(prompt.len(), 1);
        assert!((8025..=9375).contains(&prompt[0].0), "133.75s to 156.25s");
    }
}

#[test]
fn wolf_camp_refills_after_being_cleared_twice() {
    let mut game = idle(WOLF_CAMP);
    let camp = game.level.camp("wolves").unwrap();
    game.run(1);
    for _ in 0..2 {
        game.kill_all().run(33 * SECOND);
        assert_eq!(game.director().camp_alive(camp), 0);
        game.run(24 * SECOND);
        assert!(game.director().camp_is_full(camp));
    }
    assert_eq!(game.orders.len(), 24);
}

/// The tick and the price of each member that `CREDITS` gives to a player who kills at once.
fn credits_spent(seed: u64, ticks: u64) -> Vec<(u64, i64)> {
    let level = level(CREDITS);
    let (mut director, mut orders) = (Director::from_level(&level, seed), Vec::new());
    let mut spent = Vec::new();
    for tick in 0..ticks {
        director.tick(&Spots::EMPTY, &mut orders);
        for order in &orders {
            let price = director.properties(order).get("price").unwrap();
            spent.push((tick, price.as_number().unwrap().floor()));
            director.report(order.ticket, Fate::Killed);
        }
    }
    spent
}

#[test]
fn credits_spends_what_it_earns_and_has_no_greater_wisp_for_nine_minutes() {
    for seed in 0..3 {
        let spent = credits_spent(seed, 600 * SECOND);
        let sum: i64 = spent.iter().map(|it| it.1).sum();
        assert!((521..=721).contains(&sum), "{sum}");
        assert!(
            spent
                .iter()
                .all(|&(tick, price)| price < 200 || tick >= 540 * SECOND)
        );
    }
}

/// The line of `why` about the phase of `CREDITS`.
fn credits_status(game: &Game) -> String {
    let director = game.director();
    director.describe(&director.why(&Spots::EMPTY)[0])
}

#[test]
fn credits_says_what_it_is_saving_for_and_how_much_it_has() {
    let mut game = idle(CREDITS);
    let status = credits_status(game.run(4 * SECOND));
    let first = game.run_until(|game| !game.orders.is_empty()).kinds();
    // It earns a little over 1.05 a second.
    assert!(
        status.contains(&format!("saves for entry {first}, and has 4 of")),
        "{status}"
    );
}

#[test]
fn credits_earns_more_on_the_tick_that_a_player_joins() {
    let mut alone = idle(CREDITS);
    let first = alone
        .clone()
        .run_until(|game| !game.orders.is_empty())
        .now()
        - 1;
    // Two ticks' income alone would be enough, and one tick's with ten players is more than that.
    let mut joined = alone.run_to(first - 1).clone();
    assert_eq!(alone.run(1).orders.len(), 0);
    assert_eq!(joined.signal("players", 10).run(1).orders.len(), 1);
}

#[test]
fn evolution_at_two_fifths_gives_small_and_medium_every_four_point_six_seconds() {
    let mut game = instant(EVOLUTION);
    game.signal("evolution", Ratio::new(2, 5)).run(276 * 400);
    let ticks = game.orders.iter().map(|it| it.0);
    assert!(ticks.eq((0..400).map(|it| it * 276)));
    assert!((130..=190).contains(&game.total("small")));
    assert_eq!(game.total("small") + game.total("medium"), 400);
}

#[test]
fn evolution_changes_the_wait_that_is_running() {
    let mut game = instant(EVOLUTION);
    game.run(2 * SECOND).signal("evolution", 1).run(SECOND);
    assert_eq!(Vec::from_iter(game.orders.iter().map(|it| it.0)), [0, 150]);
}
