//! A running director takes an edited level.

mod dynamic;
mod matching;
mod templates;

use wavesmith::{Director, Event, Fate, Level, Loss, SpawnOrder, Spots};
use wavesmith_compiler::{Compiler, MemoryFiles};

fn level(text: &str) -> Level {
    let output = Compiler::new().compile("level.wave", text, &mut MemoryFiles::new());
    let compilation = output.compilation;
    compilation
        .level
        .unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics))
}

struct Game {
    director: Director,
    text: String,
    orders: Vec<SpawnOrder>,
}

impl Game {
    fn new(text: &str) -> Self {
        Self {
            director: Director::from_level(&level(text), 7),
            text: text.into(),
            orders: Vec::new(),
        }
    }

    /// Each order as `tick count kind`, and each segment, stage and emitted event as `tick name`.
    fn run_to(&mut self, end: u64) -> Vec<String> {
        let (mut log, mut orders) = (Vec::new(), Vec::new());
        for tick in self.director.now()..end {
            self.director.tick(&Spots::EMPTY, &mut orders);
            let level = self.director.level();
            for &event in self.director.events() {
                if matches!(
                    event,
                    Event::SegmentStarted { .. } | Event::Stage { .. } | Event::Emit { .. }
                ) {
                    log.push(format!("{tick} {}", level.name_in(event).unwrap()));
                }
            }
            log.extend(
                orders
                    .iter()
                    .map(|it| format!("{tick} {} {}", it.count, level.kind_name(it.kind))),
            );
            self.orders.extend(&orders);
        }
        log
    }

    fn edit(&mut self, from: &str, to: &str) -> Vec<Loss> {
        assert!(self.text.contains(from), "{from:?} is not in the level");
        self.text = self.text.replace(from, to);
        let losses = self.director.reload(&level(&self.text));
        let save = self.director.save();
        self.director
            .clone()
            .restore(&save)
            .expect("a reloaded director can be saved");
        losses
    }

    fn kill_all(&mut self) {
        for order in self.orders.drain(..) {
            for _ in 0..order.count {
                assert!(
                    self.director.report(order.ticket, Fate::Killed),
                    "the ticket went stale"
                );
            }
        }
    }
}

const PLAIN: &str =
    "cap: 3\ntable horde {\n entry grunt\n}\nphase main 0s.. { table: horde, rate: 1/s }";

#[test]
fn the_same_level_changes_nothing() {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples")).unwrap();
    let mut paths: Vec<_> = examples.map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "wave"));
    assert!(paths.len() >= 3);
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let (mut edited, mut kept) = (Game::new(&text), Game::new(&text));
        let same = level(&text);
        for end in (0..12_000).step_by(397) {
            assert_eq!(edited.run_to(end), kept.run_to(end), "{}", path.display());
            assert_eq!(edited.director.reload(&same), []);
            assert_eq!(
                edited.director.save(),
                kept.director.save(),
                "{}",
                path.display()
            );
            if end % 3 == 0 {
                edited.kill_all();
                kept.kill_all();
            }
        }
    }
}

#[test]
fn a_plain_level_keeps_its_clock_its_living_and_its_save_version() {
    let mut game = Game::new(PLAIN);
    assert_eq!(game.run_to(600).len(), 3);
    assert_eq!(game.edit("cap: 3", "cap: 4"), []);
    assert_eq!(game.director.save()[0], 2);
    assert_eq!(game.run_to(1200), ["600 1 grunt"]);
    assert_eq!(game.director.head_count(), 4);
}

#[test]
fn tickets_stay_valid_when_ids_move() {
    let mut game = Game::new(PLAIN);
    game.run_to(600);
    assert_eq!(
        game.edit(" entry grunt", " entry bat { from: 1h }\n entry grunt"),
        []
    );
    assert_eq!(
        game.director
            .alive(game.director.level().entry("horde", "grunt").unwrap()),
        3
    );
    game.kill_all();
    assert_eq!(game.director.head_count(), 0);
}

#[test]
fn a_plain_level_can_gain_a_script() {
    let mut game = Game::new(PLAIN);
    game.run_to(600);
    assert_eq!(
        game.edit("cap: 3", "cap: 3\nwhen alive == 0 { emit quiet }"),
        []
    );
    assert_eq!(game.run_to(700), [""; 0]);
    game.kill_all();
    assert_eq!(game.run_to(701), ["700 quiet", "700 1 grunt"]);
}

#[test]
fn a_running_spawn_takes_its_new_count_and_gap() {
    let mut game =
        Game::new("segment one { spawn 10 grunt { every: 10s } }\nsegment two { for: 1s }");
    assert_eq!(game.run_to(700), ["0 one", "0 1 grunt", "600 1 grunt"]);
    assert_eq!(
        game.edit("10 grunt { every: 10s }", "4 grunt { every: 1s }"),
        []
    );
    assert_eq!(game.director.progress().remaining, 4);
    assert_eq!(game.run_to(2000), ["760 1 grunt", "820 1 grunt"]);
    game.kill_all();
    assert_eq!(game.run_to(2001), ["2000 two"]);
}

#[test]
fn rules_are_matched_when_one_is_put_above_them() {
    let mut game =
        Game::new("segment one {\n at 1s { spawn 1 grunt }\n at 5s { spawn 2 grunt }\n}");
    game.run_to(120);
    assert_eq!(game.edit(" at 1s", " at 3s { spawn 3 grunt }\n at 1s"), []);
    assert_eq!(game.edit("at 5s", "at 4s"), []);
    let ticks: Vec<_> = game
        .run_to(600)
        .iter()
        .map(|line| line[..3].to_owned())
        .collect();
    assert_eq!(ticks, ["180", "180", "180", "240", "240"]);
}

#[test]
fn a_rule_in_the_past_is_reported_and_does_not_fire() {
    let mut game = Game::new("segment one {\n for: 1min\n}");
    game.run_to(120);
    let losses = game.edit(" for: 1min", " for: 1min\n at 1s { emit early }");
    assert_eq!(
        losses,
        [Loss::Missed {
            place: "segment `one`".into()
        }]
    );
    assert_eq!(game.run_to(600), [""; 0]);
}

#[test]
fn the_running_segment_is_found_by_name_and_takes_its_new_length() {
    let mut game = Game::new("segment one repeat 3 { for: 10s }\nsegment two { for: 1s }");
    game.run_to(700);
    assert_eq!(
        game.edit(
            "segment one repeat 3 { for: 10s }",
            "segment zero { for: 1s }\nsegment one repeat 2 { for: 5s }"
        ),
        []
    );
    assert_eq!(game.director.progress().round, 2);
    assert_eq!(game.run_to(901), ["900 two"]);
}

#[test]
fn a_segment_that_is_gone_gives_way_to_the_one_in_its_place() {
    let mut game =
        Game::new("segment one { spawn 9 grunt { every: 1s } }\nsegment two { spawn 1 grunt }");
    game.run_to(70);
    let losses = game.edit("segment one { spawn 9 grunt { every: 1s } }\n", "");
    assert_eq!(
        losses,
        [
            Loss::Spawn {
                name: "spawn grunt".into()
            },
            Loss::Segment { name: "one".into() }
        ]
    );
    assert_eq!(game.run_to(600), ["70 two", "70 1 grunt"]);
    game.kill_all();
}

#[test]
fn members_of_a_kind_that_is_gone_are_reported() {
    let mut game = Game::new("spawn 2 grunt\nspawn 1 bat");
    game.run_to(10);
    assert_eq!(
        game.edit("spawn 2 grunt\n", ""),
        [Loss::Members {
            kind: "grunt".into(),
            count: 2
        }]
    );
    assert_eq!(game.director.head_count(), 1);
    assert!(!game.director.report(game.orders[0].ticket, Fate::Killed));
    assert!(game.director.report(game.orders[2].ticket, Fate::Killed));
}

#[test]
fn a_boss_keeps_its_stage_and_its_health() {
    let mut game = Game::new(
        "spawn 1 ogre\nboss ogre {\n stage calm {}\n stage angry when health(ogre) <= 80% {}\n on death { emit won }\n}",
    );
    game.run_to(10);
    game.director.report_health(game.orders[0].ticket, 60, 100);
    assert_eq!(game.run_to(20), ["10 angry"]);
    assert_eq!(
        game.edit(
            " on death",
            " stage mad when health(ogre) <= 60% {}\n on death"
        ),
        []
    );
    assert_eq!(game.run_to(30), ["20 mad"]);
    game.kill_all();
    assert_eq!(game.run_to(40), ["30 won"]);
}

#[test]
fn a_signal_takes_its_new_start_unless_it_was_set() {
    let mut game = Game::new("signal a: 1\nsignal b: 1\nwhen a + b > 99 { emit many }");
    game.director
        .set_signal(game.director.level().signal("a").unwrap(), 5);
    assert_eq!(
        game.edit("signal a: 1\nsignal b: 1", "signal b: 2\nsignal a: 2"),
        []
    );
    let value = |name| {
        game.director
            .signal(game.director.level().signal(name).unwrap())
    };
    assert_eq!((value("a"), value("b")), (Some(5.into()), Some(2.into())));
}

#[test]
fn a_camp_keeps_its_timers_and_fills_new_slots() {
    let mut game =
        Game::new("table pack { entry wolf }\ncamp den { table: pack, slots: 1, respawn: 10s }");
    game.run_to(60);
    game.kill_all();
    assert_eq!(game.edit("slots: 1", "slots: 2"), []);
    assert_eq!(game.run_to(2000), ["60 1 wolf", "660 1 wolf"]);
}

#[test]
fn the_checkpoint_comes_along() {
    let mut game = Game::new("segment one { spawn 1 grunt\n at 1s { checkpoint ridge } }");
    game.run_to(600);
    assert_eq!(
        game.edit("segment one", "segment zero { for: 1s }\nsegment one"),
        []
    );
    assert!(game.director.restart_at_checkpoint());
    assert_eq!(game.run_to(100), ["61 1 grunt"]);
    assert_eq!(
        game.edit("checkpoint ridge", "emit ridge"),
        [Loss::Checkpoint {
            name: "ridge".into()
        }]
    );
    assert!(!game.director.restart_at_checkpoint());
}

#[test]
fn kept_orders_are_brought_up_to_date() {
    for text in [
        PLAIN,
        "table horde {\n entry grunt\n}\ncamp den { table: horde, slots: 3, respawn: 1h }",
    ] {
        let mut game =
            Game::new(&text.replace("table horde {", "table horde {\n entry imp { from: 1h }"));
        game.run_to(600);
        game.edit(" entry imp { from: 1h }\n", "");
        let (mut order, level) = (game.orders[0], game.director.level().clone());
        assert_ne!(level.kind_name(order.kind), "grunt");
        assert!(game.director.refresh_order(&mut order));
        assert_eq!(level.kind_name(order.kind), "grunt");
        assert_eq!(game.director.alive(order.entry), 3);

        game.edit("entry grunt", "entry bat");
        assert!(!game.director.refresh_order(&mut order));
    }
}

#[test]
fn a_leash_takes_edited_limits_and_keeps_its_clock() {
    let mut leash = wavesmith::Leash::new(30, 55).unwrap();
    leash.check(40, 100);
    let mut leash = leash.with_limits_of(wavesmith::Leash::new(30, 90).unwrap().with_patience(50));
    assert!(!leash.check(60, 149).changed);
    assert!(leash.check(60, 150).reset);
}

#[test]
fn each_of_two_bosses_is_known_by_its_ticket() {
    let mut game = Game::new(
        "spawn 2 ogre\nspawn 4 imp { batch: 4 }\nboss ogre {\n stage calm {}\n stage angry when health(ogre) <= 50% { emit roar }\n}",
    );
    game.run_to(10);
    let [first, second, imps] = [0, 1, 2].map(|index| game.orders[index].ticket);
    game.director.report_health(second, 1, 2);
    assert_eq!(game.run_to(11), ["10 angry", "10 roar"]);
    let Event::Emit { payload, .. } = game.director.events()[1] else {
        panic!("no emit")
    };
    assert_eq!(payload.boss(), Some(second));
    let stages = [first, second, imps]
        .map(|it| Some(game.director.level().stage_name(game.director.stage(it)?)));
    assert_eq!(stages, [Some("calm"), Some("angry"), None]);

    assert_eq!(game.director.report_all(imps, Fate::Split(2)), 4);
    assert_eq!(game.director.report_all(imps, Fate::Despawned), 8);
    assert_eq!(game.director.report_all(imps, Fate::Despawned), 0);
}

#[test]
fn the_cap_of_a_level_is_read_as_it_starts_and_when_it_is_edited() {
    let mut game = Game::new("signal players: 1\ncap: 2 * players\nspawn endless grunt");
    let players = game.director.level().signal("players").unwrap();
    game.director.set_signal(players, 3);
    assert_eq!(game.run_to(10).len(), 6);
    game.director.set_signal(players, 4);
    let save = game.director.save();
    game.director.restore(&save).unwrap();
    assert_eq!((game.run_to(20).len(), game.director.cap()), (0, Some(6)));
    game.edit("2 * players", "3 * players");
    assert_eq!((game.run_to(30).len(), game.director.cap()), (6, Some(12)));
}
