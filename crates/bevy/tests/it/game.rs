use std::time::Duration;
use std::{fs, thread};

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use tempfile::TempDir;
use wavesmith::Director;
use wavesmith_bevy::*;

#[derive(Resource, Default)]
pub struct Heard {
    pub orders: Vec<Order>,
    pub events: Vec<LevelEvent>,
    pub changes: Vec<Change>,
}

fn listen(
    mut commands: Commands,
    mut heard: ResMut<Heard>,
    mut orders: MessageReader<Order>,
    mut events: MessageReader<LevelEvent>,
    mut changes: MessageReader<LevelChanged>,
) {
    for order in orders.read() {
        commands.spawn_batch(order.members());
        heard.orders.push(order.clone());
    }
    heard.events.extend(events.read().cloned());
    heard
        .changes
        .extend(changes.read().map(|it| it.change.clone()));
}

pub struct Game {
    pub app: App,
    pub entity: Entity,
    assets: TempDir,
}

impl Game {
    /// Starts to load the first of `files`. Time passes only in `steps`.
    pub fn loading(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let assets = TempDir::new().unwrap();
        for (name, contents) in files {
            let path = assets.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        let asset_plugin = AssetPlugin {
            file_path: assets.path().display().to_string(),
            watch_for_changes_override: Some(true),
            ..AssetPlugin::default()
        };
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            asset_plugin,
            WavesmithPlugin,
        ))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .init_resource::<Heard>()
        .add_systems(Update, listen);
        let level = app
            .world()
            .resource::<AssetServer>()
            .load(files[0].0.to_owned());
        let spawner = Spawner::new(level, 7)
            .with_points([[1, 2, 3], [4, 5, 6]])
            .with_recording(1 << 16);
        let entity = app.world_mut().spawn(spawner).id();
        Self {
            app,
            entity,
            assets,
        }
    }

    pub fn playing(text: &str) -> Self {
        let mut game = Self::loading(&[("a.wave", text)]);
        game.wait_until(|it| it.director().is_some() || it.errors().is_some());
        assert_eq!(game.spawner().errors(), None);
        game
    }

    pub fn edit(&self, name: &str, text: &str) {
        fs::write(self.assets.path().join(name), text).unwrap();
    }

    /// As editors do that write a draft and rename it.
    pub fn replace(&self, name: &str, text: &str) {
        self.edit("draft.tmp", text);
        fs::rename(
            self.assets.path().join("draft.tmp"),
            self.assets.path().join(name),
        )
        .unwrap();
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Spawner) -> bool) {
        for _ in 0..3000 {
            self.app.update();
            if is_done(&self.spawner()) {
                return;
            }
            thread::sleep(Duration::from_millis(20));
        }
        panic!("still waiting after a minute: {:?}", self.spawner());
    }

    /// One frame that holds so many fixed steps.
    pub fn steps(&mut self, count: u32) {
        let step = self.app.world().resource::<Time<Fixed>>().timestep();
        let mut time = self
            .app
            .world_mut()
            .resource_mut::<Time<bevy_time::Virtual>>();
        time.set_max_delta(Duration::MAX);
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(step * count))
            .update();
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    pub fn spawner(&mut self) -> Mut<'_, Spawner> {
        self.app.world_mut().get_mut(self.entity).unwrap()
    }

    pub fn director(&self) -> &Director {
        let spawner = self.app.world().get::<Spawner>(self.entity);
        spawner.unwrap().director().unwrap()
    }

    pub fn heard(&self) -> &Heard {
        self.app.world().resource()
    }

    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        world
            .query_filtered::<Entity, With<C>>()
            .iter(world)
            .collect()
    }

    pub fn despawn_all<C: Component>(&mut self) {
        for entity in self.all::<C>() {
            self.app.world_mut().despawn(entity);
        }
    }
}
