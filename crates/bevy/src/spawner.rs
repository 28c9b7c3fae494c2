//! The component that plays a level.

use bevy_asset::{AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use wavesmith::{Director, Region};

use crate::loader::{printable, words_for};
use crate::{Change, LevelChanged, WaveLevel};

/// Plays a level, from when it has loaded, and takes each edit of it as it goes.
#[derive(Component, Debug)]
pub struct Spawner {
    /// The game's own spots. They may change at any time.
    pub points: Vec<[i32; 3]>,
    /// Boxes to spawn in, numbered after the points.
    pub regions: Vec<Region>,
    /// While it is true, the level's clock stands still.
    pub paused: bool,
    handle: Handle<WaveLevel>,
    seed: u64,
    /// The most bytes to record, if it records.
    recording: Option<usize>,
    playing: Option<(WaveLevel, Director)>,
    errors: Option<String>,
    /// Billionths of a tick that fixed steps have brought and no tick has used.
    pub(crate) spare_time: u128,
}

impl Spawner {
    /// The seed decides every random choice.
    pub fn new(level: Handle<WaveLevel>, seed: u64) -> Self {
        Self {
            points: Vec::new(),
            regions: Vec::new(),
            paused: false,
            handle: level,
            seed,
            recording: None,
            playing: None,
            errors: None,
            spare_time: 0,
        }
    }

    /// The same, with these [`points`](Self::points).
    pub fn with_points(self, points: impl Into<Vec<[i32; 3]>>) -> Self {
        Self {
            points: points.into(),
            ..self
        }
    }

    /// The same, and its director [records](Director::record) from the start.
    pub fn with_recording(self, max_bytes: usize) -> Self {
        Self {
            recording: Some(max_bytes),
            ..self
        }
    }

    /// The director, once the level has loaded.
    pub fn director(&self) -> Option<&Director> {
        self.playing.as_ref().map(|(_, director)| director)
    }

    /// The director, for signals, foci, spot sets, health and saves. The plugin does the ticking.
    pub fn director_mut(&mut self) -> Option<&mut Director> {
        self.playing.as_mut().map(|(_, director)| director)
    }

    /// Why the level's latest version did not load, as `wave check` prints it.
    pub fn errors(&self) -> Option<&str> {
        self.errors.as_deref()
    }

    pub(crate) fn tick(&mut self, orders: &mut Vec<wavesmith::SpawnOrder>) -> Option<&Director> {
        let (_, director) = self.playing.as_mut()?;
        let spots = wavesmith::Spots {
            points: &self.points,
            regions: &self.regions,
        };
        director.tick(&spots, orders);
        Some(director)
    }

    fn plays(&self, asset: &WaveLevel) -> bool {
        self.playing.as_ref().is_some_and(|(old, _)| old.is(asset))
    }

    fn take(&mut self, asset: &WaveLevel) -> Change {
        let Some((old, director)) = &mut self.playing else {
            let mut director = Director::from_level(asset.level(), self.seed);
            self.recording
                .inspect(|&max_bytes| director.record(max_bytes));
            self.playing = Some((asset.clone(), director));
            return Change::Started;
        };
        *old = asset.clone();
        let losses = director.reload(asset.level());
        for loss in &losses {
            log::warn!("{}", printable(&loss.to_string()));
        }
        Change::Reloaded { losses }
    }
}

/// It looks at the assets' state, since a spawner may be younger than the messages about them.
pub(crate) fn follow_assets(
    mut spawners: Query<(Entity, &mut Spawner)>,
    assets: Res<Assets<WaveLevel>>,
    server: Res<AssetServer>,
    mut changes: MessageWriter<LevelChanged>,
) {
    for (entity, mut spawner) in &mut spawners {
        let mut send = |change| {
            changes.write(LevelChanged {
                spawner: entity,
                change,
            });
        };
        if let Some(asset) = assets.get(&spawner.handle).filter(|it| !spawner.plays(it)) {
            spawner.errors = None;
            send(spawner.take(asset));
        }
        if let LoadState::Failed(error) = server.load_state(&spawner.handle) {
            let errors = words_for(&error);
            if spawner.errors() != Some(&errors) {
                spawner.errors = Some(errors.clone());
                send(Change::Refused { errors });
            }
        }
    }
}
