//! A glTF's buffers, each fetched when triangles first need it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::document::Document;
use super::schema::Integer;
use crate::mesh::{MeshError, ReadFile, limits};

pub(super) struct Buffers<'a, 'json> {
    document: &'a Document<'json>,
    loaded: HashMap<usize, Cow<'a, [u8]>>,
    fetched_bytes: u64,
    /// The binary part of a GLB.
    blob: Option<&'a [u8]>,
    read_file: &'a mut ReadFile<'a>,
}

impl<'a, 'json> Buffers<'a, 'json> {
    pub(super) fn new(
        document: &'a Document<'json>,
        blob: Option<&'a [u8]>,
        read_file: &'a mut ReadFile<'a>,
    ) -> Self {
        Self {
            document,
            loaded: HashMap::new(),
            fetched_bytes: 0,
            blob,
            read_file,
        }
    }

    /// A buffer view's bytes, and its stride, which is 0 if it has none.
    pub(super) fn view(&mut self, index: Integer) -> Result<(&[u8], u64), MeshError> {
        let view = self.document.views.get(index.index())?;
        let buffer = self.buffer(view.buffer.index())?;
        let start = view.byte_offset.unwrap_or_default().0;
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            let has = buffer.len();
            return Err(MeshError::Truncated(format!(
                "a buffer has {has} bytes, and {end} are needed"
            )));
        }
        let stride = view.byte_stride.unwrap_or_default().0;
        Ok((&buffer[start as usize..end as usize], stride))
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8], MeshError> {
        let vacant = match self.loaded.entry(index) {
            Entry::Occupied(loaded) => return Ok(loaded.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let bytes = match &self.document.buffers.get(index)?.uri {
            Some(uri) => {
                let bytes = fetch(uri, self.read_file)?;
                self.fetched_bytes += bytes.len() as u64;
                limits::BUFFER_BYTES.check(self.fetched_bytes)?;
                bytes.into()
            }
            None => (self.blob.take().map(Cow::from))
                .ok_or_else(|| MeshError::Truncated("its binary part is missing".into()))?,
        };
        Ok(vacant.insert(bytes))
    }
}

fn fetch(uri: &str, read_file: &mut ReadFile<'_>) -> Result<Vec<u8>, MeshError> {
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    if uri.starts_with("data:") {
        return decoded
            .split_once(";base64,")
            .and_then(|(_, text)| STANDARD_NO_PAD.decode(text.trim_end_matches('=')).ok())
            .ok_or_else(|| MeshError::Damaged("an embedded buffer is not base64".into()));
    }
    if uri.contains("://") {
        return Err(MeshError::Unsupported("a buffer named by a URL".into()));
    }
    read_file(&decoded).map_err(|reason| MeshError::MissingBuffer {
        path: decoded.into_owned(),
        reason,
    })
}
