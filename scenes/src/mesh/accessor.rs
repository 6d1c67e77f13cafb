//! Reads glTF accessors. The `gltf` crate's own readers trust a file's counts and types, and panic
//! on a damaged one, so each is checked against its buffer first.

use super::MeshError;
use crate::limits;
use glam::{DVec3, Vec3};
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

pub(super) fn points(accessor: &Accessor<'_>, buffers: &[Vec<u8>]) -> Result<Vec<DVec3>, MeshError> {
    if (accessor.data_type(), accessor.dimensions()) != (DataType::F32, Dimensions::Vec3) {
        return Err(MeshError::damaged("its positions are not three floats each"));
    }
    read(accessor, buffers, |point| Vec3::from_array(point).as_dvec3())
}

pub(super) fn indices(accessor: &Accessor<'_>, buffers: &[Vec<u8>]) -> Result<Vec<usize>, MeshError> {
    match (accessor.data_type(), accessor.dimensions()) {
        (DataType::U8, Dimensions::Scalar) => read::<u8, _>(accessor, buffers, usize::from),
        (DataType::U16, Dimensions::Scalar) => read::<u16, _>(accessor, buffers, usize::from),
        (DataType::U32, Dimensions::Scalar) => read(accessor, buffers, |index: u32| index as usize),
        _ => Err(MeshError::damaged("its indices are not whole numbers")),
    }
}

fn read<T: Item, U>(
    accessor: &Accessor<'_>,
    buffers: &[Vec<u8>],
    convert: impl Fn(T) -> U,
) -> Result<Vec<U>, MeshError> {
    if accessor.count() > 3 * limits::PIECES {
        return Err(MeshError::too_large(format!("{} triangles", limits::PIECES)));
    }
    if accessor.count() == 0 {
        return Ok(Vec::new());
    }
    let fits = |view: View<'_>, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = count
            .checked_sub(1)
            .and_then(|last| last.checked_mul(stride)?.checked_add(size)?.checked_add(offset));
        let in_buffer = view.offset().saturating_add(view.length()) <= buffers[view.buffer().index()].len();
        stride >= size && in_buffer && end.is_some_and(|end| end <= view.length())
    };
    let is_whole =
        accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
            && accessor.sparse().is_none_or(|sparse| {
                let (indices, values) = (sparse.indices(), sparse.values());
                fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                    && fits(values.view(), values.offset(), sparse.count(), accessor.size())
            });
    let data = |buffer: gltf::Buffer<'_>| buffers.get(buffer.index()).map(Vec::as_slice);
    let items = is_whole.then(|| Iter::<T>::new(accessor.clone(), data)).flatten();
    let items = items.ok_or_else(|| MeshError::damaged("its data is cut short"))?;
    // A sparse reader's own length is not to be trusted either.
    let mut values = Vec::new();
    items.take(accessor.count()).for_each(|item| values.push(convert(item)));
    Ok(values)
}
