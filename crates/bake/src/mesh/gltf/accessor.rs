//! Numbers out of a glTF's buffers.

use super::buffers::Buffers;
use super::document::Document;
use super::schema::Integer;
use crate::mesh::{MeshError, limits};

pub(super) struct Accessors<'a, 'json> {
    document: &'a Document<'json>,
    buffers: Buffers<'a, 'json>,
    /// An accessor needs no data and may be read many times, so a small file could ask for any amount.
    numbers_read: u64,
}

impl<'a, 'json> Accessors<'a, 'json> {
    pub(super) fn new(document: &'a Document<'json>, buffers: Buffers<'a, 'json>) -> Self {
        Self {
            document,
            buffers,
            numbers_read: 0,
        }
    }

    /// Counts numbers against the limit of a mesh.
    pub(super) fn count_numbers(&mut self, numbers: u64) -> Result<(), MeshError> {
        self.numbers_read = self.numbers_read.saturating_add(numbers);
        limits::NUMBERS.check(self.numbers_read)
    }

    /// Reads an attribute that must have an item for each of a primitive's vertices.
    pub(super) fn per_vertex<const N: usize>(
        &mut self,
        index: Integer,
        vertices: usize,
    ) -> Result<Vec<[f64; N]>, MeshError> {
        match self.document.accessors.get(index.index())?.count.index() == vertices {
            true => self.read(index),
            false => Err(damaged("does not have one item for each vertex")),
        }
    }

    /// Reads scalars, vectors or 4-by-4 matrices, according to `N`.
    pub(super) fn read<const N: usize>(
        &mut self,
        index: Integer,
    ) -> Result<Vec<[f64; N]>, MeshError> {
        let accessor = self.document.accessors.get(index.index())?;
        if !matches!(
            (accessor.shape.as_str(), N),
            ("SCALAR", 1) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16)
        ) {
            return Err(damaged("holds the wrong type of number"));
        }
        let all = Run {
            component: Component::from_code(accessor.component_type)?,
            normalized: accessor.normalized,
            count: accessor.count.0,
        };
        self.count_numbers(all.count.saturating_mul(N as u64))?;
        let offset = accessor.byte_offset.unwrap_or_default();
        let mut items = match accessor.buffer_view {
            Some(view) => all.read(self.buffers.view(view)?, offset)?,
            None => vec![[0.0; N]; all.count as usize],
        };

        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            if count > all.count {
                return Err(damaged("replaces more items than it has"));
            }
            let places = Run {
                component: Component::from_code(places.component_type)?,
                normalized: false,
                count,
            }
            .read(self.buffers.view(places.buffer_view)?, places.byte_offset)?;
            let values = Run { count, ..all }
                .read(self.buffers.view(values.buffer_view)?, values.byte_offset)?;
            for ([place], value) in places.into_iter().zip(values) {
                *items
                    .get_mut(place as usize)
                    .ok_or_else(|| damaged("replaces an item that it does not have"))? = value;
            }
        }
        Ok(items)
    }
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: Integer) -> Result<Self, MeshError> {
        Ok(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(damaged("holds the wrong type of number")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

/// Items of one type, one after another.
struct Run {
    component: Component,
    normalized: bool,
    count: u64,
}

impl Run {
    fn read<const N: usize>(
        &self,
        (bytes, stride): (&[u8], u64),
        Integer(offset): Integer,
    ) -> Result<Vec<[f64; N]>, MeshError> {
        let size = self.component.size();
        let stride = stride.max((N * size) as u64);
        let item = |index: u64| {
            let start = usize::try_from(index.checked_mul(stride)?.checked_add(offset)?).ok()?;
            let bytes = bytes.get(start..)?.get(..N * size)?;
            Some(std::array::from_fn(|part| {
                self.number(&bytes[part * size..])
            }))
        };
        let items: Option<_> = (0..self.count).map(item).collect();
        items.ok_or_else(|| damaged("reaches past the end of its data"))
    }

    fn number(&self, bytes: &[u8]) -> f64 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (value, largest): (f64, f64) = match self.component {
            Component::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            Component::U8 => (bytes[0].into(), u8::MAX.into()),
            Component::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            Component::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            Component::U32 => return u32::from_le_bytes(four()).into(),
            Component::F32 => return f32::from_le_bytes(four()).into(),
        };
        if self.normalized {
            (value / largest).max(-1.0)
        } else {
            value
        }
    }
}

fn damaged(fault: &str) -> MeshError {
    MeshError::Damaged(format!("an accessor {fault}"))
}
