//! The game of `docs/bevy.md`, with no window. The `bevy` crate takes too long to build, so its prelude
//! is put together from the crates that it is made of.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use bevy_app::{PluginGroupBuilder, TaskPoolPlugin};
use bevy_time::TimePlugin;
use wavesmith_bevy::Member;

#[expect(clippy::module_inception)]
mod bevy {
    pub mod prelude {
        pub use bevy_app::prelude::*;
        pub use bevy_asset::prelude::*;
        pub use bevy_ecs::prelude::*;
        pub use bevy_math::prelude::*;
        pub use bevy_transform::prelude::*;
    }
}

include!(concat!(env!("OUT_DIR"), "/bevy.rs"));

static FIRST_ENEMY: Mutex<Option<(String, Vec3)>> = Mutex::new(None);

struct DefaultPlugins;

impl PluginGroup for DefaultPlugins {
    fn build(self) -> PluginGroupBuilder {
        let assets = AssetPlugin {
            file_path: concat!(env!("OUT_DIR"), "/levels").to_owned(),
            ..AssetPlugin::default()
        };
        PluginGroupBuilder::start::<Self>()
            .add(TaskPoolPlugin::default())
            .add(TimePlugin)
            .add(assets)
            .add(|app: &mut App| {
                app.set_runner(until_an_enemy_comes);
            })
    }
}

fn until_an_enemy_comes(mut app: App) -> AppExit {
    let mut enemies = app
        .world_mut()
        .query_filtered::<(&Name, &Transform), With<Member>>();
    *FIRST_ENEMY.lock().unwrap() = (0..3000).find_map(|_| {
        thread::sleep(Duration::from_millis(20));
        app.update();
        let (name, place) = enemies.iter(app.world()).next()?;
        Some((name.to_string(), place.translation))
    });
    AppExit::Success
}

#[test]
fn an_enemy_comes_at_a_gate() {
    main();
    let (name, place) = FIRST_ENEMY.lock().unwrap().take().unwrap();
    assert_eq!((name.as_str(), place.abs()), ("grunt", Vec3::X * 300.0));
}
