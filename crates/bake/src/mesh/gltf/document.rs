//! A glTF's lists, whose items stay as text until they are asked for.

use std::cell::OnceCell;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::schema::{
    Accessor, Buffer, BufferView, Integer, MeshItem, Node, Primitive, Scene, Skin,
};
use crate::MeshError;
use crate::mesh::limits;

pub(super) struct Document<'a> {
    version: Option<String>,
    pub(super) required_extensions: Vec<String>,
    pub(super) default_scene: Integer,
    pub(super) scenes: List<'a, Scene>,
    pub(super) nodes: List<'a, Node>,
    pub(super) meshes: List<'a, MeshItem<'a>>,
    pub(super) skins: List<'a, Skin>,
    pub(super) accessors: List<'a, Accessor>,
    pub(super) views: List<'a, BufferView>,
    pub(super) buffers: List<'a, Buffer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound = "'de: 'a")]
struct Root<'a> {
    asset: Option<&'a RawValue>,
    extensions_required: Option<&'a RawValue>,
    scene: Option<&'a RawValue>,
    scenes: Option<&'a RawValue>,
    nodes: Option<&'a RawValue>,
    meshes: Option<&'a RawValue>,
    skins: Option<&'a RawValue>,
    accessors: Option<&'a RawValue>,
    buffer_views: Option<&'a RawValue>,
    buffers: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Asset<'a> {
    #[serde(borrow)]
    version: &'a RawValue,
}

impl<'a> Document<'a> {
    pub(super) fn parse(json: &'a str) -> Result<Self, MeshError> {
        let root: Root<'_> = serde_json::from_str(json).map_err(|error| match error.is_eof() {
            true => MeshError::Truncated("its JSON never ends".into()),
            false => MeshError::Damaged(error.to_string()),
        })?;
        // Version 1 keeps its items by name, and need not state its version.
        let is_by_name = |list: &RawValue| list.get().starts_with('{');
        if root.meshes.is_some_and(is_by_name) {
            return Err(MeshError::Unsupported("glTF version 1".into()));
        }
        let asset = root.asset.and_then(|it| parse::<Asset<'_>>(it, "").ok());
        let required = List::<String>::new(root.extensions_required, "required extension");
        let default_scene = root.scene.map(|it| parse(it, "its default scene"));
        Ok(Self {
            version: asset.map(|it| it.version.get().trim_matches('"').to_owned()),
            required_extensions: (required.iter()?)
                .map(|name| name.cloned())
                .collect::<Result<_, _>>()?,
            default_scene: default_scene.transpose()?.unwrap_or_default(),
            scenes: List::new(root.scenes, "scene"),
            nodes: List::new(root.nodes, "node"),
            meshes: List::new(root.meshes, "mesh"),
            skins: List::new(root.skins, "skin"),
            accessors: List::new(root.accessors, "accessor"),
            views: List::new(root.buffer_views, "buffer view"),
            buffers: List::new(root.buffers, "buffer"),
        })
    }

    /// The major version that it states, unless that is 2.
    pub(super) fn other_version(&self) -> Option<u32> {
        let major = self.version.as_ref()?.split('.').next()?.parse().ok()?;
        (major != 2).then_some(major)
    }
}

/// A JSON array. It is split when it is first used, and each item is parsed at most once.
pub(super) struct List<'a, T> {
    text: Option<&'a RawValue>,
    /// What an error calls an item.
    noun: &'static str,
    items: OnceCell<Vec<Item<'a, T>>>,
}

type Item<'a, T> = (&'a RawValue, OnceCell<Box<T>>);

impl<'a, T: Deserialize<'a>> List<'a, T> {
    fn new(text: Option<&'a RawValue>, noun: &'static str) -> Self {
        Self {
            text,
            noun,
            items: OnceCell::new(),
        }
    }

    pub(super) fn len(&self) -> Result<usize, MeshError> {
        Ok(self.items()?.len())
    }

    pub(super) fn get(&self, index: usize) -> Result<&T, MeshError> {
        let noun = self.noun;
        let (text, parsed) = self.items()?.get(index).ok_or_else(|| {
            MeshError::Damaged(format!("it refers to {noun} {index}, which is not there"))
        })?;
        if let Some(item) = parsed.get() {
            return Ok(item);
        }
        let item = parse(text, format_args!("{noun} {index}"))?;
        Ok(parsed.get_or_init(|| item))
    }

    pub(super) fn iter(&self) -> Result<impl Iterator<Item = Result<&T, MeshError>>, MeshError> {
        Ok((0..self.len()?).map(|index| self.get(index)))
    }

    fn items(&self) -> Result<&[Item<'a, T>], MeshError> {
        let (Some(text), None) = (self.text, self.items.get()) else {
            return Ok(self.items.get().map_or(&[], Vec::as_slice));
        };
        let what = format_args!("its list of each {}", self.noun);
        // Counting takes no memory, while two bytes of JSON can become an item of hundreds.
        limits::OBJECTS.check(parse::<Vec<IgnoredAny>>(text, what)?.len() as u64)?;
        let texts = parse::<Vec<&RawValue>>(text, what)?.into_iter();
        let items = texts.map(|text| (text, OnceCell::new())).collect();
        Ok(self.items.get_or_init(|| items))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for List<'a, Primitive> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(Option::deserialize(deserializer)?, "primitive"))
    }
}

fn parse<'a, T: Deserialize<'a>>(
    text: &'a RawValue,
    what: impl std::fmt::Display,
) -> Result<T, MeshError> {
    serde_json::from_str(text.get()).map_err(|error| {
        // The position counts from the start of the item, and so would mislead.
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |it| it.0);
        MeshError::Damaged(format!("{what} cannot be read: {cause}"))
    })
}
