//! Loading `.wave` files, with their imports and meshes.

mod retry;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use bevy_app::App;
use bevy_asset::io::{AssetReaderError, Reader};
use bevy_asset::{AssetApp, AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use wavesmith_build::internal::{Baker, decode_text};
use wavesmith_compiler::{Compilation, FileId, Format, Sources, compile, render_all};

use crate::WaveLevel;
use crate::asset::read_all;

pub(crate) fn register(app: &mut App) {
    app.register_asset_loader(SourceLoader);
    retry::register(app);
}

/// Why a source gave no level.
#[derive(Debug, thiserror::Error)]
#[error("\n{text}")]
pub(crate) struct Mistakes {
    pub(crate) text: String,
    /// The other files that it asked for, which may be where the fault is.
    wanted: Vec<AssetPath<'static>>,
}

#[derive(TypePath)]
struct SourceLoader;

impl AssetLoader for SourceLoader {
    type Asset = WaveLevel;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WaveLevel, BevyError> {
        let name = context.path().path().display().to_string();
        let text = decode_text(&read_all(reader).await?).map_err(|error| Mistakes {
            text: format!("error: {name}: {error}\n"),
            wanted: Vec::new(),
        })?;
        let mut files = Files {
            context,
            wanted: Vec::new(),
        };
        let sources = files.gather(Sources::new(name, text)).await;
        let compilation = files.bake(&sources, compile(&sources)).await;
        let text = render_all(
            &compilation.diagnostics,
            &sources,
            Format::Human { colour: false },
        );
        let Some(level) = compilation.level else {
            let wanted = files.wanted;
            return Err(Mistakes { text, wanted }.into());
        };
        if !text.is_empty() {
            log::warn!("in {}:\n{text}", sources.name(FileId::ROOT));
        }
        Ok(level.into())
    }

    fn extensions(&self) -> &[&str] {
        &["wave"]
    }
}

/// Reads through Bevy, which then reloads the level when any of those files changes.
struct Files<'a, 'context> {
    context: &'a mut LoadContext<'context>,
    wanted: Vec<AssetPath<'static>>,
}

impl Files<'_, '_> {
    async fn gather(&mut self, mut sources: Sources) -> Sources {
        while let Some(import) = sources.next_import() {
            let bytes = self.read(import.path.as_ref()).await;
            let text = bytes.and_then(|bytes| decode_text(&bytes).map_err(|it| it.to_string()));
            sources.provide(import, text);
        }
        sources
    }

    /// The baker cannot wait for a file, so it is run until it has asked for none that is unread: a
    /// mesh, and then the mesh's buffers. It remembers the volumes that it has done.
    async fn bake(&mut self, sources: &Sources, unbaked: Compilation) -> Compilation {
        if unbaked.internal.volumes.is_empty() {
            return unbaked;
        }
        let (mut baker, mut known) = (Baker::default(), HashMap::new());
        loop {
            let (mut compilation, mut unread) = (unbaked.clone(), Vec::new());
            let read = |path: &Path| {
                known.get(path).cloned().unwrap_or_else(|| {
                    unread.push(path.to_owned());
                    Err(String::new())
                })
            };
            baker.bake(sources, &mut compilation, read, &|_, _| {
                ControlFlow::Continue(())
            });
            if unread.is_empty() {
                return compilation;
            }
            for path in unread {
                let bytes = self.read(&path).await;
                known.insert(path, bytes);
            }
        }
    }

    async fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let path = within_assets(path).ok_or("it is outside the assets folder")?;
        let source = self.context.path().source().clone_owned();
        let path = AssetPath::from_path_buf(path).with_source(source);
        self.wanted.push(path.clone());
        let bytes = self.context.read_asset_bytes(path).await;
        bytes.map_err(|error| match error {
            ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => {
                "there is no such file".to_owned()
            }
            other => other.to_string(),
        })
    }
}

/// The path without `..`, which is how Bevy's watcher will name it.
fn within_assets(path: &Path) -> Option<PathBuf> {
    use std::path::Component::{CurDir, Normal, ParentDir};
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Normal(name) => plain.push(name),
            CurDir => {}
            ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}
