//! Loading `.wave` files, with their imports and meshes.

pub(crate) mod retry;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use bevy_asset::io::AssetReaderError;
use bevy_asset::{AssetPath, LoadContext, ReadAssetBytesError};
use wavesmith::Level;
use wavesmith_build::internal::{Baker, compile_bytes, decode_text, other_spellings};
use wavesmith_compiler::{Compilation, Format, Sources, compile, render_all};

/// Why a source gave no level.
#[derive(Debug, thiserror::Error)]
#[error("\n{text}")]
pub(crate) struct Mistakes {
    pub(crate) text: String,
    /// The other files that it asked for, which may be where the fault is.
    wanted: Vec<AssetPath<'static>>,
}

pub(crate) async fn load(bytes: &[u8], context: &mut LoadContext<'_>) -> Result<Level, Mistakes> {
    let path = context.path().path().to_owned();
    let mut files = Files {
        context,
        wanted: Vec::new(),
    };
    let (compilation, sources) = match decode_text(bytes) {
        Ok(text) => {
            let sources = files
                .gather(Sources::new(path.display().to_string(), text))
                .await;
            (files.bake(&sources, compile(&sources)).await, sources)
        }
        // With no text there are no imports, so this only words the error.
        Err(_) => {
            let refused = compile_bytes(&path, bytes);
            (refused.compilation, refused.sources)
        }
    };
    let text = render_all(
        &compilation.diagnostics,
        &sources,
        Format::Human { colour: false },
    );
    let Some(level) = compilation.level else {
        return Err(Mistakes {
            text,
            wanted: files.wanted,
        });
    };
    if !text.is_empty() {
        log::warn!("\n{text}");
    }
    Ok(level)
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
        let others = other_spellings(&path);
        for path in [path].into_iter().chain(others) {
            let source = self.context.path().source().clone_owned();
            let path = AssetPath::from_path_buf(path).with_source(source);
            self.wanted.push(path.clone());
            match self.context.read_asset_bytes(path).await {
                Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {}
                found => return found.map_err(|error| error.to_string()),
            }
        }
        Err("there is no such file".to_owned())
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
