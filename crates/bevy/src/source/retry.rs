//! Loading a broken level again when one of its imports is fixed.
//!
//! Bevy learns what an asset depends on only from a load that succeeds. So while a level is broken,
//! the files that it asked for are held as assets of their own, to hear when they change or appear.

use std::collections::HashMap;

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetId, AssetLoadError, AssetLoadFailedEvent, AssetLoader,
    AssetServer, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use super::Mistakes;
use crate::WaveLevel;

pub(crate) fn register(app: &mut App) {
    app.init_asset::<Wanted>()
        .register_asset_loader(WantedLoader)
        .add_systems(PreUpdate, retry);
}

#[derive(Asset, TypePath)]
struct Wanted;

#[derive(TypePath)]
struct WantedLoader;

impl AssetLoader for WantedLoader {
    type Asset = Wanted;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<Wanted> {
        Ok(Wanted)
    }
}

fn retry(
    server: Res<AssetServer>,
    mut broken: Local<HashMap<AssetId<WaveLevel>, Vec<Handle<Wanted>>>>,
    mut failures: MessageReader<AssetLoadFailedEvent<WaveLevel>>,
    mut files: MessageReader<AssetEvent<Wanted>>,
) {
    if !server.watching_for_changes() {
        return;
    }
    for failure in failures.read() {
        if let AssetLoadError::AssetLoaderError(error) = &failure.error
            && let Some(mistakes) = error.error().downcast_ref::<Mistakes>()
        {
            let handles = mistakes.wanted.iter().map(|path| server.load(path));
            broken.insert(failure.id, handles.collect());
        }
    }
    broken.retain(|&level, _| {
        server
            .get_load_state(level)
            .is_some_and(|it| !it.is_loaded())
    });

    let changed: Vec<_> = (files.read())
        .filter_map(|event| match event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
            _ => None,
        })
        .collect();
    for (&level, wanted) in &*broken {
        if wanted.iter().any(|file| changed.contains(&file.id()))
            && let Some(path) = server.get_path(level)
        {
            server.reload(path.into_owned());
        }
    }
}
