//! Measures the search for softlocks against long runs, which know nothing of how it works.
//!
//! `WAVESMITH_EFFORT=100 cargo test -p wavesmith-tests --test it softlocks -- --nocapture` prints the rates of
//! docs/errors.md, and each level that was missed.

mod levels;

use wavesmith::{Level, Ratio, Segment};
use wavesmith_compiler::internal::{parse_duration, parse_player};
use wavesmith_compiler::{Diagnostic, Sources, compile};
use wavesmith_sim::{Calls, Player, Playthrough, Scenario, check_softlocks};
use wavesmith_tests::generate::{Generator, Style};

const LEVELS: u64 = 30;

/// In ticks. Nothing in a generated level takes more than a few minutes.
const MINUTE: u64 = 600;
const PATIENCE: u64 = 10 * MINUTE;

/// The codes that tell a designer of something that never ends.
const WARNINGS: [&str; 4] = ["softlock", "never-ends", "never-true", "endless-wait"];

/// A game that, from one tick on, keeps changing its signals and its focus.
fn restless_game(from: u64, until: u64, seed: u64) -> Calls {
    let (mut dice, mut tick) = (Generator::new(Style::Everyday, seed), from);
    let mut lines = String::new();
    while tick < until {
        let (go, n, x) = (
            dice.one_in(2),
            dice.one_of(&[1, 2, 3, 9]),
            dice.one_of(&[0, 95]),
        );
        lines += &format!(
            r#"{{"tick":{tick},"signal":{{"name":"go","value":{go}}}}} {{"tick":{tick},"signal":{{"name":"n","value":{n}}}}}
               {{"tick":{tick},"focus":[{x},5,0]}}"#
        );
        tick += 30 + dice.below(200);
    }
    Calls::parse(&lines).unwrap()
}

/// The segment and round on a tick, or `None` if the level has finished by then.
fn position(run: &mut Playthrough<'_>, tick: u64) -> Option<(Option<Segment>, u32)> {
    while run.next_change(tick + 1).is_some_and(|step| !step.finished) {}
    let progress = run.director().progress();
    (!progress.finished).then_some((progress.segment, progress.round))
}

/// Whether any of six runs stays in one round for a long time, although the game does what it can.
fn stalls(level: &Level, games: &[Calls]) -> bool {
    let players = [
        Player::Instant,
        Player::Kills(2.into()),
        Player::Lifetime(200),
    ];
    let runs = players
        .into_iter()
        .flat_map(|player| games.iter().map(move |game| (player, game)));
    (10..).zip(runs).any(|(seed, (player, game))| {
        let scenario = Scenario::new(level).with_player(player).unwrap();
        let scenario = scenario.with_calls(game.clone()).unwrap();
        let mut run = scenario.start(seed);
        let first = position(&mut run, 2 * PATIENCE);
        first.is_some() && first == position(&mut run, 3 * PATIENCE)
    })
}

/// Whether the run that a warning's command describes is stuck where it says, and stays so whatever the game does.
fn command_shows_a_stall(level: &Level, warning: &Diagnostic) -> bool {
    let options: Vec<_> = (warning.help.as_ref().unwrap().split(" --"))
        .filter_map(|option| option.split_once(' '))
        .collect();
    let all = |name| {
        options
            .iter()
            .filter(move |it| it.0 == name)
            .map(|it| it.1.trim_matches('"'))
    };
    let one = |name| all(name).next().unwrap();
    let (at, seed) = (
        parse_duration(one("at"), 10).unwrap(),
        one("seed").parse().unwrap(),
    );
    let player = parse_player(one("player"), 10).unwrap();
    let scenario = all("signal").fold(
        Scenario::new(level).with_player(player).unwrap(),
        |scenario, setting| {
            let (name, value) = setting.split_once('=').unwrap();
            let value = value
                .parse()
                .map_or(Ratio::from(value == "true"), |it: i64| it.into());
            scenario.with_signal(name, value).unwrap()
        },
    );

    let end = at + PATIENCE;
    let games = [Calls::default(), restless_game(at + 1, end, seed)];
    games.into_iter().all(|game| {
        let scenario = scenario.clone().with_calls(game).unwrap();
        let mut run = scenario.start(seed);
        position(&mut run, at).is_some_and(|place @ (segment, _)| {
            let claim = segment.map_or("the level never finishes".to_owned(), |it| {
                format!("segment `{}` never ends", level.segment_name(it))
            });
            warning.message.contains(&claim) && position(&mut run, end) == Some(place)
        })
    })
}

#[test]
fn few_stalls_get_no_warning_and_every_warning_shows_one() {
    let games = [0, 5 * MINUTE].map(|from| restless_game(from, 3 * PATIENCE, from));
    let (mut accepted, mut stalled, mut missed, mut warnings) = (0, 0, 0, 0);
    for seed in 0..LEVELS * crate::effort() {
        let text = levels::text(&mut Generator::new(Style::Everyday, seed));
        let sources = Sources::new("a.wave", &text);
        let mut compilation = compile(&sources);
        check_softlocks(&sources, &mut compilation);
        let Some(level) = &compilation.level else {
            continue;
        };
        accepted += 1;
        for warning in compilation
            .diagnostics
            .iter()
            .filter(|it| it.code == "softlock")
        {
            warnings += 1;
            assert!(
                command_shows_a_stall(level, warning),
                "{text}\n{warning:#?}"
            );
        }
        if stalls(level, &games) {
            stalled += 1;
            if !compilation
                .diagnostics
                .iter()
                .any(|it| WARNINGS.contains(&it.code))
            {
                missed += 1;
                println!("No warning for level {seed}:\n{text}");
            }
        }
    }
    println!(
        "{accepted} levels compile, {stalled} stall, {missed} of those get no warning; {warnings} softlock warnings, none false"
    );
    assert!(
        stalled * 10 >= accepted,
        "too few levels stall to measure anything"
    );
    assert!(
        missed * 5 <= stalled,
        "{missed} of {stalled} stalls get no warning"
    );
}
