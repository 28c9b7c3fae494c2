//! The whole game of `docs/embedding.md`.

use std::sync::Mutex;

static PRINTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

macro_rules! println {
    ($($words:tt)*) => { PRINTED.lock().unwrap().push(format!($($words)*)) };
}

include!(concat!(env!("OUT_DIR"), "/embedding.rs"));

#[test]
fn the_game_plays_to_its_end() {
    main().unwrap();
    let printed = PRINTED.lock().unwrap();
    let lines_with = |words| printed.iter().filter(|line| line.contains(words)).count();
    assert_eq!(
        ["begins", "1 grunt at", "1 ogre at", "shakes"].map(lines_with),
        [2, 3, 1, 1]
    );
}
