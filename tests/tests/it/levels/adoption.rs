//! Members that the game makes itself.

use wavesmith::{
    AdoptError, Bound, CapOwner, Director, DirectorError, Fate, Kind, Loss, MAX_BOSSES, Role,
    Spots, Ticket,
};

use super::game::{Game, idle, level};

fn adopt(game: &mut Game, count: u32, kind: &str, role: Role) -> Ticket {
    let kind = game.level.kind(kind).unwrap();
    game.call(|it| it.adopt(kind, count, role)).unwrap()
}

#[test]
fn the_required_hold_up_their_segment_and_support_does_not() {
    let mut game = idle(
        "kind imp {}, kind a {}, kind b {}, segment one { spawn 1 a }, segment two { spawn 1 b }",
    );
    let required = adopt(game.run(1), 2, "imp", Role::Required);
    adopt(&mut game, 5, "imp", Role::Support);
    assert_eq!(
        (
            game.director().progress().remaining,
            game.director().head_count()
        ),
        (3, 8)
    );
    game.kill_all().call(|it| it.report(required, Fate::Killed));
    game.forget().run(9).saw("");
    game.call(|it| it.report(required, Fate::Killed));
    game.run(1).saw("10: end one, start two, 1 b");
}

#[test]
fn those_adopted_before_the_first_tick_belong_to_the_first_segment() {
    let mut game = idle(
        "kind guard {}, kind a {}, segment one { cap: 2, spawn 2 a }, segment two { for: 1s }",
    );
    let guard = adopt(&mut game, 1, "guard", Role::Required);
    game.run(5).saw("0: start one, 1 a");
    game.kill_all().run(1).kill_all().run(4).saw("5: 1 a");
    game.call(|it| it.report(guard, Fate::Killed));
    game.run(1).saw("10: end one, start two");
}

#[test]
fn they_take_their_kinds_cost_out_of_the_cap_even_past_it() {
    let mut game = idle("cap: 5, kind a {}, kind golem { cost: 3 }, spawn 5 a");
    let golems = adopt(&mut game, 2, "golem", Role::Support);
    game.run(3).saw("");
    let filler = game.director().fillers(CapOwner::Level)[0];
    assert_eq!(
        (game.level.kind_name(filler.kind), filler.load),
        ("golem", 6)
    );
    game.call(|it| it.report(golems, Fate::Killed));
    game.run(1).saw("3: 2 a");
}

#[test]
fn they_count_in_a_plain_schedule_but_not_under_its_tables() {
    let mut game =
        idle("cap: 3, table t { cap: 2, entry a }, phase p for 1min { table: t, rate: 60/s }");
    let ticket = adopt(game.run(1), 1, "a", Role::Support);
    assert_eq!(game.run(9).total("a"), 2);
    assert_eq!(
        (game.director().load(), game.director().progress().remaining),
        (3, 2)
    );
    let entry = game.level.entry("t", "a").unwrap();
    assert_eq!(
        game.call(|it| it.died(entry, 9)),
        2,
        "`died` is about the entry's own"
    );
    assert!(game.call(|it| it.report(ticket, Fate::Killed)));
}

#[test]
fn conditions_and_dismiss_see_them() {
    let mut game = idle(
        "spawn 1 imp
         when alive(imp) == 4 { emit four }
         when health(imp) < 50% { emit hurt }
         when killed(imp) == 1 { dismiss imp }",
    );
    let imps = adopt(game.run(1).forget(), 2, "imp", Role::Required);
    game.call(|it| it.report(imps, Fate::Split(2)));
    game.run(1).call(|it| it.report_health(imps, 1, 10));
    game.run(1).call(|it| it.report(imps, Fate::Killed));
    game.run(1).saw("1: four | 2: hurt | 3: dismiss imp");
    assert!(game.director().dismissed().contains(&imps));
}

#[test]
fn an_adopted_boss_runs_its_stages() {
    let mut game = idle(
        "segment lair {}, segment out { spawn 1 king }
         boss king { stage calm { spawn 1 imp }, on death { emit won } }",
    );
    let king = adopt(&mut game, 1, "king", Role::Required);
    game.run(3).saw("0: start lair, stage calm, 1 imp");
    game.call(|it| it.report(king, Fate::Killed));
    game.run(3).saw("3: won");
    assert_eq!(game.kill_all().run(1).when("start out"), [6]);
}

#[test]
fn they_never_come_again() {
    let mut game = idle("kind imp {}, at 2t { checkpoint here }, at 1min { emit end }");
    let imps = adopt(&mut game, 3, "imp", Role::Required);
    game.call(|it| it.report(imps, Fate::NotPlaced));
    assert!(game.run(5).call(|it| it.restart_at_checkpoint()));
    assert!(game.run(5).orders.is_empty());
    assert_eq!(game.director().head_count(), 0);
    assert!(!game.call(|it| it.report(imps, Fate::Killed)));
}

#[test]
fn they_have_their_kinds_properties_under_the_levels_with() {
    let text = "signal hard: 3, kind imp { hp: 10 }, with { hp: base(hp) * hard }, segment s { with { hp: 1 }, spawn 1 imp }";
    let mut game = idle(text);
    let tickets = [
        adopt(&mut game, 1, "imp", Role::Required),
        adopt(game.run(1), 1, "imp", Role::Required),
    ];
    for ticket in tickets {
        let hp = game
            .run(1)
            .call(|it| it.properties_of(ticket)?.get("hp")?.as_number());
        assert_eq!(hp, Some(30.into()));
    }
}

#[test]
fn a_save_opens_after_kinds_are_added_and_says_so_if_an_adopted_one_is_gone() {
    let mut game = idle("kind imp { cost: 2 }, kind a {}, spawn 1 a");
    let tickets = [
        adopt(&mut game, 2, "imp", Role::Required),
        adopt(&mut game, 1, "a", Role::Required),
    ];
    let (save, patchable) = (game.director().save(), game.director().save_patchable());

    let grown = level("kind first {}, kind renamed {}, kind imp { cost: 2 }, spawn 1 renamed");
    let mut director = Director::from_level(&grown, 0);
    director.restore(&save).unwrap();
    assert_eq!(
        tickets.map(|it| grown.kind_name(director.kind_of(it).unwrap())),
        ["imp", "renamed"]
    );
    assert_eq!(director.load(), 5);

    let mut director = Director::from_level(&level("spawn 1 a"), 0);
    assert_eq!(director.restore(&save), Err(DirectorError::Mismatch));
    let (kind, count) = ("imp".into(), 2);
    assert_eq!(
        director.restore_patchable(&patchable),
        Ok(vec![Loss::Members { kind, count }])
    );
}

#[test]
fn a_wrong_adoption_is_refused_with_its_cause() {
    let level =
        level("spawn 1 king { delay: 1h }, kind imp {}, kind king {}, boss king { stage calm {} }");
    let (mut director, [king, imp]) = (
        Director::from_level(&level, 0),
        ["king", "imp"].map(|it| level.kind(it).unwrap()),
    );
    let mut adopt = |kind, count| director.adopt(kind, count, Role::Support).map(drop);
    assert_eq!(adopt(Kind::from_index(2), 1), Err(AdoptError::UnknownKind));
    assert_eq!(adopt(imp, 0), Err(AdoptError::Count));
    assert_eq!(
        [adopt(imp, u32::MAX), adopt(imp, 1)],
        [Ok(()), Err(AdoptError::Count)]
    );
    (0..MAX_BOSSES).for_each(|_| adopt(king, 1).unwrap());
    assert_eq!(adopt(king, 1), Err(AdoptError::Bound(Bound::Bosses)));
    director.tick(&Spots::EMPTY, &mut Vec::new());
    director.restore(&director.save()).unwrap();
}

#[test]
fn one_that_was_adopted_in_an_earlier_segment_can_still_be_waited_for() {
    let mut game = idle(
        "signal placed: true, segment hall { for: 2t }
         segment throne { if not placed { spawn 1 king }, until: dead(king) }, segment out { for: 1min }",
    );
    let king = adopt(&mut game, 1, "king", Role::Support);
    game.run(9).call(|it| it.report(king, Fate::Killed));
    assert_eq!(game.run(1).when("start out"), [9]);
}
