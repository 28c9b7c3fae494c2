//! The example levels under ggrs, which rolls back on every frame and compares checksums.

use std::fs;
use std::path::Path;

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use wavesmith::{Director, Fate, Level, Region, Spots, Ticket};
use wavesmith_compiler::{Sources, compile};

const FRAMES: u32 = 4000;
const ROLLBACK: usize = 3;

struct Match;

impl Config for Match {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = ();
}

#[derive(Clone)]
struct Game {
    director: Director,
    living: Vec<Ticket>,
    spawned: usize,
}

impl Game {
    fn new(level: &Level) -> Self {
        Self {
            director: Director::from_level(level, 11),
            living: Vec::new(),
            spawned: 0,
        }
    }

    /// Each player's input picks a member, and what happens to it.
    fn advance(&mut self, inputs: impl Iterator<Item = u8>) {
        for input in inputs {
            self.director.set_focus([input.into(), 0, 0]);
            let Some(target) = usize::from(input).checked_rem(self.living.len()) else {
                continue;
            };
            let ticket = self.living[target];
            let fate = match input {
                0..20 => Fate::Killed,
                20..22 => Fate::Despawned,
                22 => Fate::NotPlaced,
                _ => {
                    self.director.report_health(ticket, input.into(), 255);
                    continue;
                }
            };
            assert!(self.director.report(self.living.swap_remove(target), fate));
        }
        let mut orders = Vec::new();
        (self.director).tick(
            &Spots::regions(&[Region::flat([0, 0], [99, 99]); 3]),
            &mut orders,
        );
        self.spawned += orders.len();
        for order in orders {
            self.living.extend((0..order.count).map(|_| order.ticket));
        }
    }
}

fn input(frame: u32, player: usize) -> u8 {
    ((frame * 2 + player as u32).wrapping_mul(0x9e37_79b9) >> 24) as u8
}

/// `after_load` may spoil the game each time that it is rolled back.
fn sync_test(level: &Level, after_load: impl Fn(&mut Game)) -> Result<Game, GgrsError> {
    let mut session = SessionBuilder::<Match>::new()
        .with_num_players(2)?
        .with_check_distance(ROLLBACK)
        .start_synctest_session()?;
    let mut game = Game::new(level);
    for frame in 0..FRAMES {
        for player in 0..2 {
            session.add_local_input(player, input(frame, player))?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = game.director.checksum().into();
                    cell.save(frame, Some(game.clone()), Some(checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let saved = cell.data().unwrap();
                    game.director.clone_from(&saved.director);
                    (game.living, game.spawned) = (saved.living.clone(), saved.spawned);
                    after_load(&mut game);
                }
                GgrsRequest::AdvanceFrame { inputs } => game.advance(inputs.iter().map(|it| it.0)),
            }
        }
    }
    Ok(game)
}

fn example(name: &str) -> Level {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../examples/{name}.wave"));
    let sources = Sources::new(name, fs::read_to_string(path).unwrap());
    compile(&sources).level.unwrap()
}

#[test]
fn rolling_back_on_every_frame_changes_nothing() {
    for name in [
        "arena",
        "pacing",
        "robot-siege",
        "side-scroller",
        "wolf-camp",
    ] {
        let level = example(name);
        let rolled = sync_test(&level, |_| ()).unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut straight = Game::new(&level);
        for frame in 0..FRAMES {
            straight.advance((0..2).map(|player| input(frame, player)));
        }
        assert!(
            straight.spawned >= 10,
            "{name} gave {} orders",
            straight.spawned
        );
        assert_eq!(rolled.director.save(), straight.director.save(), "{name}");
        assert_eq!(rolled.living, straight.living, "{name}");
    }
}

#[test]
fn the_checksum_shows_a_rollback_that_went_wrong() {
    let add_a_death = |game: &mut Game| {
        if let Some(ticket) = game.living.pop() {
            game.director.report(ticket, Fate::Killed);
        }
    };
    let outcome = sync_test(&example("wolf-camp"), add_a_death);
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}
