//! The example gets the orders that `wave run` shows.

use std::path::Path;
use std::process::Command;

use wavesmith_sim::{Player, Scenario};

#[test]
fn the_game_and_the_simulator_agree() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../arena.wave");
    let level = wavesmith_build::compile_file(source).unwrap();
    let asset = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&asset, level.to_bytes()).unwrap();
    let printed = Command::new(env!("CARGO_BIN_EXE_embed"))
        .arg(asset.path())
        .output()
        .unwrap();

    let scenario = Scenario::new(&level)
        .with_player(Player::Lifetime(6 * 60))
        .unwrap();
    let (mut game, mut expected) = (scenario.start(0), String::new());
    while let Some(step) = game.next_change(180 * 60) {
        for order in step.orders {
            expected += &format!(
                "tick {}: {} {}\n",
                step.tick,
                order.count,
                level.kind_name(order.kind)
            );
        }
    }
    assert!(expected.lines().count() > 100);
    assert_eq!(String::from_utf8(printed.stdout).unwrap(), expected);
}
