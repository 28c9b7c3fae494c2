use wavesmith_bevy::{Change, Member, Spawner};

use crate::game::Game;

const CAVE: &str = "import \"../rules.wave\"\ncap: most\nsegment one { spawn 9 grunt }";

fn has_cap(cap: u32) -> impl Fn(&Spawner) -> bool {
    move |it| it.errors().is_none() && it.director().is_some_and(|it| it.schedule().cap == cap)
}

fn complains_of(words: &str) -> impl Fn(&Spawner) -> bool {
    move |it| it.errors().is_some_and(|errors| errors.contains(words))
}

#[test]
fn an_edit_applies_while_the_level_plays_and_a_wrong_one_does_not() {
    let mut game = Game::loading(&[("levels/cave.wave", CAVE), ("rules.wave", "const most: 2")]);
    game.wait_until(has_cap(2));
    game.steps(10);
    assert_eq!(game.all::<Member>().len(), 2);

    game.edit("rules.wave", "const most: 5");
    game.wait_until(has_cap(5));
    game.steps(10);
    assert_eq!((game.director().now(), game.all::<Member>().len()), (20, 5));
    assert!(matches!(
        &game.heard().changes[..2],
        [Change::Started, Change::Reloaded { losses, .. }] if losses.is_empty()
    ));

    game.edit("levels/cave.wave", &CAVE.replace("most", "mots"));
    game.wait_until(complains_of("levels/cave.wave:2:6"));
    assert!(matches!(
        game.heard().changes.last(),
        Some(Change::Refused { .. })
    ));
    game.despawn_all::<Member>();
    game.steps(10);
    assert_eq!(
        game.all::<Member>().len(),
        4,
        "the last good level gives the rest of its nine"
    );

    game.replace("levels/cave.wave", &CAVE.replace("most", "7"));
    game.wait_until(has_cap(7));
}

#[test]
fn a_level_that_starts_broken_starts_when_its_import_is_fixed() {
    let mut game = Game::loading(&[("levels/cave.wave", CAVE)]);
    game.wait_until(complains_of("there is no such file"));
    game.edit("rules.wave", "const most: oops");
    game.wait_until(complains_of("oops"));
    game.edit("rules.wave", "const most: 3");
    game.wait_until(has_cap(3));
}

#[test]
fn an_import_stays_within_the_assets() {
    Game::loading(&[("cave.wave", CAVE)]).wait_until(complains_of("outside the assets folder"));
}

#[test]
fn a_compiled_level_loads_and_a_damaged_one_says_so() {
    let mut bytes = Game::playing("cap: 4").director().level().to_bytes();
    Game::loading(&[("a.wavec", &bytes)]).wait_until(has_cap(4));
    Game::loading(&[("A.Wavec", &bytes)]).wait_until(has_cap(4));
    bytes.pop();
    Game::loading(&[("a.wavec", &bytes)]).wait_until(complains_of("error: a.wavec: "));
}

#[test]
fn a_volume_is_baked_on_its_mesh_and_follows_it() {
    let floor = |z: i32| format!("v -50 -50 {z}\nv 90 -50 {z}\nv 0 90 {z}\nf 1 2 3\n");
    let stands_at = |z: i32| {
        move |spawner: &Spawner| {
            let level = spawner.director().map(|it| it.level());
            level
                .is_some_and(|it| it.spots(it.spot_set("reef").unwrap()).unwrap().points[0][2] == z)
        }
    };
    let level = "volume reef { box: (0, 0, -9)..(8, 8, 9), layout: ground, spacing: 2, geometry: \"../bed.obj\" }
                 spawn 3 fish { spots: reef }";
    let mut game = Game::loading(&[("levels/a.wave", level), ("bed.obj", &floor(1))]);
    game.wait_until(stands_at(1));
    game.edit("bed.obj", &floor(4));
    game.wait_until(stands_at(4));
}

#[test]
fn files_load_as_people_save_them() {
    let text = "\u{feff}import \"la for\u{ea}t\\\\rules.WAVE\"\r\ncap:\u{a0}most";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let rules = ("la fore\u{302}t/rules.WAVE", &b"const most: 2\r"[..]);
    Game::loading(&[("A B.WAVE", &utf16[..]), rules]).wait_until(has_cap(2));
    Game::loading(&[("a.wave", b"// \xe9")]).wait_until(complains_of("0xE9 is not UTF-8"));
}
