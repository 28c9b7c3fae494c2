//! Saves that open in an edited level.

use wavesmith::{Director, DirectorError, Fate, Loss, Spots};

use super::game::{Game, idle, level};

const LEVEL: &str = "signal alarm: 0
kind grunt { hp: 30 }, kind bat {}, kind scout {}, kind king {}, kind imp {}
spots gates: (1, 2)
table horde { entry grunt, entry bat }
camp den { table: horde, slots: 1, respawn: 9s }
segment intro { spawn 1 scout }
segment siege {
  checkpoint walls
  spawn 6 grunt as line { every: 1s, spots: gates }
  spawn 1 king
  phase trickle for 1min { table: horde, rate: 1/min }
  when alarm > 0 { emit bell }
  when dead(line) { emit relief }
}
segment last { spawn 1 bat }
boss king { stage calm { spawn 2 imp { every: 5s } }, stage angry when health(king) < 50% {} }";

/// In the siege, with three of its grunts out and the bell rung.
fn under_way() -> Game {
    let mut game = idle(LEVEL);
    game.run(1).kill(1, "scout").signal("alarm", 2).run(130);
    game
}

fn patched(game: &Game, edits: &[(&str, &str)]) -> (Director, Vec<Loss>) {
    let text = edits.iter().fold(LEVEL.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let mut director = Director::from_level(&level(&text), 99);
    let losses = director
        .restore_patchable(&game.director().save_patchable())
        .unwrap();
    (director, losses)
}

#[test]
fn in_the_same_level_it_is_a_strict_save() {
    let game = under_way();
    let (mut director, losses) = patched(&game, &[]);
    assert_eq!(
        (director.checksum(), losses),
        (game.director().checksum(), vec![])
    );
    assert_eq!(director.restore(&game.director().save_patchable()), Ok(()));
    assert_eq!(
        director.restore_patchable(&game.director().save()),
        Ok(vec![])
    );
}

#[test]
fn a_strict_restore_still_refuses_an_edit() {
    let (game, mut director) = (
        under_way(),
        Director::from_level(&level(&LEVEL.replace("6 grunt", "7 grunt")), 0),
    );
    assert_eq!(
        director.restore(&game.director().save_patchable()),
        Err(DirectorError::Mismatch)
    );
    assert_eq!(
        director.restore_patchable(&game.director().save()),
        Err(DirectorError::Mismatch)
    );
}

#[test]
fn renaming_anything_or_everything_and_changing_a_count_loses_nothing() {
    let renames = [
        ("grunt", "soldier"),
        ("king", "queen"),
        ("imp", "sprite"),
        ("bat", "owl"),
        ("horde", "mob"),
        ("den", "cave"),
        ("gates", "doors"),
        ("alarm", "siren"),
        ("siege", "assault"),
        ("walls", "ramparts"),
        ("line", "ranks"),
        ("trickle", "drip"),
        ("calm", "quiet"),
        ("bell", "gong"),
    ];
    let game = under_way();
    for renames in renames.chunks(1).chain([&renames[..]]) {
        let (mut director, losses) = patched(&game, &[&[("spawn 6", "spawn 9")], renames].concat());
        assert_eq!(losses, [], "{renames:?}");
        let new_name = |old| renames.iter().find(|it| it.0 == old).map_or(old, |it| it.1);
        for (_, order) in &game.living {
            let kind = director.kind_of(order.ticket).unwrap();
            assert_eq!(
                director.level().kind_name(kind),
                new_name(game.level.kind_name(order.kind))
            );
        }
        let (before, after) = (game.director().progress(), director.progress());
        assert_eq!(
            (after.segment, after.time, after.remaining),
            (before.segment, before.time, before.remaining + 3)
        );
        assert_eq!(
            director.signal(director.level().signal(new_name("alarm")).unwrap()),
            Some(2.into())
        );
        director.tick(&Spots::EMPTY, &mut Vec::new());
        assert_eq!(
            director.events(),
            [],
            "nothing fires again after {renames:?}"
        );
        assert!(director.restart_at_checkpoint());
    }
}

#[test]
fn things_that_are_added_above_move_nothing() {
    let edits = [
        (
            "signal alarm",
            "signal first: 5\nkind early {}\ntable other { entry early }\nsignal alarm",
        ),
        (
            "segment intro",
            "segment new { spawn 1 from other as head, when dead(head) and first > 0 { emit relief } }\nsegment intro",
        ),
    ];
    let game = under_way();
    let (mut director, losses) = patched(&game, &edits);
    assert_eq!(losses, []);
    assert_eq!(
        director.progress().remaining,
        game.director().progress().remaining
    );
    assert!(
        game.living
            .iter()
            .all(|(_, it)| director.report(it.ticket, Fate::Killed))
    );
    assert_eq!(director.head_count(), 0);
}

#[test]
fn a_spawn_keeps_its_progress_when_another_of_its_kind_is_put_before_it() {
    let mut game = idle("segment s { spawn 6 z { every: 1s } }");
    let mut director = Director::from_level(
        &level("segment s { spawn 50 z { delay: 1h }, spawn 6 z { every: 1s } }"),
        0,
    );
    director
        .restore_patchable(&game.run(70).director().save_patchable())
        .unwrap();
    assert_eq!(director.progress().remaining, 6);
}

#[test]
fn what_is_gone_is_listed() {
    let edits = [
        ("signal alarm: 0", ""),
        ("when alarm > 0 { emit bell }", ""),
        ("spawn 2 imp { every: 5s }", ""),
    ];
    let (_, losses) = patched(&under_way(), &edits);
    let words: Vec<_> = losses.iter().map(Loss::to_string).collect();
    let expected = [
        "the unfinished `spawn imp` is gone",
        "the kind `imp` no longer spawns, so its 1 living are not counted any more",
        "the signal `alarm` is gone",
    ];
    assert_eq!(words, expected);
}

#[test]
fn a_like_wave_at_the_end_is_not_taken_for_one_that_was_removed() {
    let mut game = idle("segment a { spawn 3 z }, segment b { spawn 4 z }");
    let edited = level("segment b { spawn 4 z }, segment c { spawn 5 z }");
    let mut director = Director::from_level(&edited, 0);
    let losses = director.restore_patchable(&game.run(1).director().save_patchable());
    assert_eq!(losses, Ok(vec![Loss::Segment { name: "a".into() }]));
    director.tick(&Spots::EMPTY, &mut Vec::new());
    assert_eq!(director.progress().segment, edited.segment("b").ok());
}

#[test]
fn a_plain_schedules_tickets_follow_their_entries() {
    let mut game = idle("table t { entry a }, phase p for 1min { table: t, rate: 60/s }");
    let edited = level("table t { entry new, entry a }, phase p for 1min { table: t, rate: 30/s }");
    let mut director = Director::from_level(&edited, 0);
    assert_eq!(
        director.restore_patchable(&game.run(5).director().save_patchable()),
        Ok(vec![])
    );
    assert!(
        game.living
            .iter()
            .all(|(_, it)| director.kind_of(it.ticket) == edited.kind("a").ok())
    );
    assert!(
        game.living
            .iter()
            .all(|(_, it)| director.report(it.ticket, Fate::Killed))
    );
}

#[test]
fn it_leaves_out_the_levels_spots() {
    let points: Vec<_> = (0..2000).map(|x| format!("({x}, 0)")).collect();
    let game = idle(&format!("spawn 1 z {{ spots: [{}] }}", points.join(", ")));
    let sizes = [
        game.level.to_bytes().len(),
        game.director().save_patchable().len(),
    ];
    assert!(sizes[0] > 8 * sizes[1], "{sizes:?}");
}

#[test]
fn a_damaged_or_newer_one_is_refused_and_changes_nothing() {
    let game = under_way();
    let (save, (mut director, _)) = (
        game.director().save_patchable(),
        patched(&game, &[("spawn 6", "spawn 9")]),
    );
    let before = director.checksum();
    for place in 0..save.len() {
        let mut damaged = save.clone();
        damaged[place] ^= 0x10;
        assert!(
            director.restore_patchable(&damaged).is_err()
                && director.restore_patchable(&save[..place]).is_err()
        );
    }
    let newer = [&save[..4], &[2], &save[5..]].concat();
    assert_eq!(
        director.restore_patchable(&newer),
        Err(DirectorError::NewerSave)
    );
    assert_eq!(director.checksum(), before);
}
