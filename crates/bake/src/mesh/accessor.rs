//! Numbers out of a glTF's buffers. The `gltf` crate's own readers panic on accessors that do not
//! fit their data, and a damaged file must give an error.

use gltf::json::Accessor;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf::json::validation::Checked::Valid;

use super::MeshError;
use super::buffers::Buffers;

pub(super) fn positions(
    accessor: &Accessor,
    buffers: &mut Buffers<'_>,
) -> Result<Vec<[f64; 3]>, MeshError> {
    read(accessor, Type::Vec3, buffers)
}

pub(super) fn indexes(
    accessor: &Accessor,
    buffers: &mut Buffers<'_>,
) -> Result<Vec<u32>, MeshError> {
    let numbers = read(accessor, Type::Scalar, buffers)?;
    Ok(numbers.into_iter().map(|[index]| index as u32).collect())
}

fn read<const N: usize>(
    accessor: &Accessor,
    shape: Type,
    buffers: &mut Buffers<'_>,
) -> Result<Vec<[f64; N]>, MeshError> {
    let component = match accessor.component_type {
        Valid(GenericComponentType(component)) if accessor.type_ == Valid(shape) => component,
        _ => return Err(damaged("holds the wrong type of number")),
    };
    let all = Run {
        component,
        normalized: accessor.normalized,
        count: accessor.count.0,
    };
    let mut items = match accessor.buffer_view {
        Some(view) => all.read(
            buffers.view(view.value())?,
            accessor.byte_offset.map_or(0, |at| at.0),
        )?,
        None => vec![[0.0; N]; all.count as usize],
    };

    if let Some(sparse) = &accessor.sparse {
        let (places, values) = (&sparse.indices, &sparse.values);
        let Valid(IndexComponentType(component)) = places.component_type else {
            return Err(damaged("holds the wrong type of number"));
        };
        let count = sparse.count.0;
        if count > all.count {
            return Err(damaged("replaces more items than it has"));
        }
        let places = Run {
            component,
            normalized: false,
            count,
        }
        .read(
            buffers.view(places.buffer_view.value())?,
            places.byte_offset.0,
        )?;
        let values = Run { count, ..all }.read(
            buffers.view(values.buffer_view.value())?,
            values.byte_offset.0,
        )?;
        for ([place], value) in places.into_iter().zip(values) {
            *items
                .get_mut(place as usize)
                .ok_or_else(|| damaged("replaces an item that it does not have"))? = value;
        }
    }
    Ok(items)
}

/// Items of one type, one after another.
struct Run {
    component: ComponentType,
    normalized: bool,
    count: u64,
}

impl Run {
    fn read<const N: usize>(
        &self,
        (bytes, stride): (&[u8], Option<usize>),
        offset: u64,
    ) -> Result<Vec<[f64; N]>, MeshError> {
        let size = self.component.size();
        let stride = stride.unwrap_or(0).max(N * size) as u64;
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
            ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            ComponentType::U32 => return u32::from_le_bytes(four()).into(),
            ComponentType::F32 => return f32::from_le_bytes(four()).into(),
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
