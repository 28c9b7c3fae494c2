use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::Root;

use super::{MeshError, ReadFile, limits};

/// A glTF's buffers, each fetched when triangles first need it.
pub(super) struct Buffers<'a> {
    root: &'a Root,
    loaded: Vec<Option<Vec<u8>>>,
    fetched_bytes: u64,
    /// The binary part of a GLB.
    blob: Option<Vec<u8>>,
    read_file: &'a mut ReadFile<'a>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        root: &'a Root,
        blob: Option<Vec<u8>>,
        read_file: &'a mut ReadFile<'a>,
    ) -> Self {
        let loaded = vec![None; root.buffers.len()];
        Self {
            root,
            loaded,
            fetched_bytes: 0,
            blob,
            read_file,
        }
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub(super) fn view(&mut self, index: usize) -> Result<(&[u8], Option<usize>), MeshError> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let buffer = self.buffer(view.buffer.value())?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            let has = buffer.len();
            return Err(MeshError::Truncated(format!(
                "a buffer has {has} bytes, and {end} are needed"
            )));
        }
        let stride = view.byte_stride.map(|stride| stride.0);
        Ok((&buffer[start as usize..end as usize], stride))
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8], MeshError> {
        let uri = &item(&self.root.buffers, index, "buffer")?.uri;
        let bytes = match (self.loaded[index].take(), uri) {
            (Some(bytes), _) => bytes,
            (None, Some(uri)) => {
                let bytes = fetch(uri, self.read_file)?;
                self.fetched_bytes += bytes.len() as u64;
                limits::BUFFER_BYTES.check(self.fetched_bytes)?;
                bytes
            }
            (None, None) => (self.blob.take())
                .ok_or_else(|| MeshError::Truncated("its binary part is missing".into()))?,
        };
        Ok(self.loaded[index].insert(bytes))
    }
}

fn fetch(uri: &str, read_file: &mut ReadFile<'_>) -> Result<Vec<u8>, MeshError> {
    if let Some(data) = uri.strip_prefix("data:") {
        return data
            .split_once(";base64,")
            .and_then(|(_, text)| STANDARD_NO_PAD.decode(text.trim_end_matches('=')).ok())
            .ok_or_else(|| MeshError::Damaged("an embedded buffer is not base64".into()));
    }
    if uri.contains("://") {
        return Err(MeshError::Unsupported("a buffer named by a URL".into()));
    }
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    read_file(&path).map_err(|reason| MeshError::MissingBuffer {
        path: path.into_owned(),
        reason,
    })
}

pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, MeshError> {
    items.get(index).ok_or_else(|| {
        MeshError::Damaged(format!("it refers to {what} {index}, which is not there"))
    })
}
