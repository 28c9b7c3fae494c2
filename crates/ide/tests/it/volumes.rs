use wavesmith_ide::Baker;

use crate::{Fixture, assert_contains};

const POND: &str =
    "volume $0pond { box: (0, 0, 0)..(10, 10, 10), spacing: 1, geometry: \"../meshes/ground.obj\" }
spawn 1 fish { spots: pond }";
const GROUND: (&str, &str) = (
    "meshes/ground.obj",
    "v -99 -99 2.75\nv 99 -99 2.75\nv 0 99 2.75\nf 1 2 3\n",
);

fn bake(level: &mut Fixture, is_wanted: bool) {
    level
        .analysis
        .bake(&mut Baker::default(), &mut level.host, &|| is_wanted);
}

#[test]
fn a_bake_uses_the_host_s_mesh_and_is_done_when_it_returns() {
    let mut level = Fixture::with_files(POND, &[GROUND]);
    assert_eq!(level.hints(), ["baking…"]);
    bake(&mut level, true);
    assert!(!level.analysis.needs_bake());
    assert_eq!(level.hints(), ["700 points kept, 300 dropped"]);
    assert_contains(&level.hover(), "**Kept 700 of 1,000 points.**");
}

#[test]
fn the_errors_of_a_bake_join_the_diagnostics() {
    let mut level = Fixture::new(POND);
    assert_eq!(level.codes(), [""; 0]);
    bake(&mut level, true);
    assert_eq!(level.codes(), ["missing-mesh"]);
}

#[test]
fn a_bake_that_was_stopped_can_be_run_again() {
    let mut level = Fixture::with_files(POND, &[GROUND]);
    bake(&mut level, false);
    assert!(level.analysis.needs_bake());
    bake(&mut level, true);
    assert_eq!(level.hints(), ["700 points kept, 300 dropped"]);
}

#[test]
fn a_skipped_bake_is_not_shown_as_baking() {
    let level = Fixture::new(POND);
    level.analysis.skip_bake();
    assert!(!level.analysis.needs_bake());
    assert_eq!(level.hints(), [""; 0]);
}

#[test]
fn a_level_is_played_for_softlocks_only_when_asked_and_after_its_bake() {
    let text = format!("{POND}\nsegment a {{ spawn 20 ant {{ every: 1s, while: time < 5s }} }}");
    let mut level = Fixture::with_files(&text, &[GROUND]);
    level.analysis.play();
    bake(&mut level, true);
    assert!(level.analysis.has_checks_to_come());
    assert!(
        level
            .analysis
            .diagnostics()
            .iter()
            .all(|it| it.code != "softlock")
    );
    level.analysis.play();
    assert!(!level.analysis.has_checks_to_come());
    assert_eq!(
        level.analysis.diagnostics().last().unwrap().code,
        "softlock"
    );
}
