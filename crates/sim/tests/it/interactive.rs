use wavesmith::{Level, Ratio};
use wavesmith_compiler::{Sources, compile};
use wavesmith_sim::{Player, Playthrough, Scenario};

fn scenario(text: &str, player: Player) -> Scenario {
    let level: Level = compile(&Sources::new("a.wave", text)).level.unwrap();
    Scenario::new(&level)
        .with_player(player)
        .unwrap()
        .interactive()
}

fn play(run: &mut Playthrough<'_>, ticks: u64) {
    while run.next_change(ticks).is_some() {}
}

fn alive(run: &Playthrough<'_>) -> u32 {
    run.members().map(|it| it.count).sum()
}

#[test]
fn a_kill_makes_room_in_a_plain_schedule_with_an_idle_player() {
    let scenario = Scenario::new(&crate::eager(3)).interactive();
    let mut run = scenario.start(0);
    play(&mut run, 10);
    let second = run.members().nth(1).unwrap().ticket.number();
    assert!(run.kill(second));
    assert!(!run.kill(second));
    play(&mut run, 20);
    assert_eq!(
        Vec::from_iter(run.members().map(|it| it.spawn_tick)),
        [0, 2, 10]
    );
}

#[test]
fn a_reload_keeps_the_share_of_health_that_the_player_has_left() {
    let damage = Player::Damage(Ratio::new(60, 1));
    let old = scenario("kind ogre { hp: 100 }, spawn 1 ogre", damage);
    let new = scenario(
        "kind imp { hp: 1 }, kind ogre { hp: 200 }, spawn 1 ogre",
        damage,
    );
    let mut run = old.start(0);
    play(&mut run, 50);
    let (mut run, losses) = run.reloaded(&new).unwrap();
    assert_eq!(losses, []);
    let ogre = run.members().next().unwrap();
    assert_eq!(
        (new.level().kind_name(ogre.kind), ogre.health),
        ("ogre", Some(0.5))
    );
    play(&mut run, 150);
    assert_eq!(alive(&run), 1);
    play(&mut run, 151);
    assert_eq!((alive(&run), run.director().head_count()), (0, 0));
}

#[test]
fn an_announced_order_comes_after_a_reload() {
    let old = scenario("spawn 1 bat { warn: 1s }", Player::Idle);
    let new = scenario(
        "spawn 1 bat { warn: 1s }, at 9s { spawn 1 ant }",
        Player::Idle,
    );
    let mut run = old.start(0);
    let ticket = run
        .next_change(1)
        .unwrap()
        .incoming()
        .next()
        .unwrap()
        .0
        .ticket;
    let (mut run, _) = run.reloaded(&new).unwrap();
    assert!(run.is_announced(ticket));
    play(&mut run, 61);
    assert!(!run.is_announced(ticket));
    assert_eq!((alive(&run), run.director().head_count()), (1, 1));
}
