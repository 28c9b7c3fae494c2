//! Plays [Wavesmith](wavesmith) levels in Bevy.
//!
//! Add [`WavesmithPlugin`], spawn a [`Spawner`], and give a [`Member`] to each entity that an [`Order`]
//! asks for. When the entity despawns, the director hears of it.
//!
//! ```
//! use bevy_asset::AssetServer;
//! use bevy_ecs::prelude::*;
//! use wavesmith_bevy::{Order, Spawner};
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Spawner::new(assets.load("arena.wave"), 42));
//! }
//!
//! fn spawn_enemies(mut commands: Commands, mut orders: MessageReader<Order>) {
//!     for order in orders.read() {
//!         for member in order.members() {
//!             commands.spawn((member, Name::new(order.kind_name().to_owned())));
//!         }
//!     }
//! }
//! ```
//!
//! # Features
//!
//! - `source`, on by default: loads `.wave` files. Without it the game has no compiler, and loads only
//!   `.wavec` assets.
//! - `mesh`: volumes in those files may have a `geometry`.
//! - `file_watcher`: turns on Bevy's feature of that name, which hot reload needs.

#![warn(unreachable_pub)]

mod adopt;
mod asset;
mod loader;
mod member;
mod messages;
#[cfg(feature = "source")]
mod source;
mod spawner;
mod tick;

use bevy_app::{App, FixedUpdate, Plugin, PostUpdate, PreUpdate};
use bevy_asset::{AssetApp, AssetTrackingSystems};
use bevy_ecs::prelude::*;

pub use adopt::Adopt;
pub use asset::WaveLevel;
pub use member::{Dismissed, Member};
pub use messages::{Change, LevelChanged, LevelEvent, Order};
pub use spawner::Spawner;
pub use wavesmith;

/// Loads levels and runs every [`Spawner`]. Add it after Bevy's `AssetPlugin` and `TimePlugin`, which
/// are among the `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct WavesmithPlugin;

/// For ordering a game's systems, and for run conditions.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WavesmithSystems {
    /// In `PreUpdate`: starts and reloads directors, and sends [`LevelChanged`].
    Load,
    /// In `FixedUpdate`: ticks directors, and sends each [`Order`] and [`LevelEvent`].
    Tick,
}

impl Plugin for WavesmithPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<WaveLevel>()
            .register_asset_loader(loader::WaveLevelLoader)
            .init_resource::<member::Dismissals>()
            .add_message::<Order>()
            .add_message::<LevelEvent>()
            .add_message::<LevelChanged>()
            .configure_sets(
                PreUpdate,
                WavesmithSystems::Load.after(AssetTrackingSystems),
            )
            .add_systems(
                PreUpdate,
                spawner::follow_assets.in_set(WavesmithSystems::Load),
            )
            .add_systems(
                FixedUpdate,
                (adopt::adopt_all, tick::tick, member::mark_dismissed)
                    .chain()
                    .in_set(WavesmithSystems::Tick),
            )
            // Again, for members that the game had not spawned yet when they were dismissed.
            .add_systems(
                PostUpdate,
                (member::mark_dismissed, member::forget_dismissals).chain(),
            );
        #[cfg(feature = "source")]
        source::retry::register(app);
    }
}
