//! Reads glTF accessors. The `gltf` crate's own readers trust a file's counts and types, and panic
//! on a damaged one, so each is checked against its buffer first.

use super::MeshError;
use super::buffers::Buffers;
use crate::limits;
use glam::{DMat4, DVec3, Mat4};
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

/// Enough for the most triangles, each corner with an index, a position, joints and weights.
const MOST_VALUES: usize = 12 * limits::PIECES;
const WRONG_TYPE: &str = "some of its data is of the wrong type";

pub(super) fn points(accessor: &Accessor<'_>, buffers: &Buffers<'_>) -> Result<Vec<DVec3>, MeshError> {
    Ok(numbers(accessor, buffers)?.into_iter().map(DVec3::from_array).collect())
}

pub(super) fn fours(accessor: &Accessor<'_>, buffers: &Buffers<'_>) -> Result<Vec<[f64; 4]>, MeshError> {
    numbers(accessor, buffers)
}

pub(super) fn matrices(accessor: &Accessor<'_>, buffers: &Buffers<'_>) -> Result<Vec<DMat4>, MeshError> {
    read(accessor, buffers, |columns| Mat4::from_cols_array_2d(&columns).as_dmat4())
}

/// Floats, or the whole numbers that a quantised file has in their place.
fn numbers<const N: usize>(accessor: &Accessor<'_>, buffers: &Buffers<'_>) -> Result<Vec<[f64; N]>, MeshError>
where
    [f32; N]: Item,
    [i8; N]: Item,
    [u8; N]: Item,
    [i16; N]: Item,
    [u16; N]: Item,
{
    let share = |value: f64, most: f64| if accessor.normalized() { (value / most).max(-1.0) } else { value };
    match accessor.data_type() {
        DataType::F32 => read(accessor, buffers, |all: [f32; N]| all.map(f64::from)),
        DataType::I8 => {
            read(accessor, buffers, |all: [i8; N]| all.map(|it| share(it.into(), i8::MAX.into())))
        }
        DataType::U8 => {
            read(accessor, buffers, |all: [u8; N]| all.map(|it| share(it.into(), u8::MAX.into())))
        }
        DataType::I16 => {
            read(accessor, buffers, |all: [i16; N]| all.map(|it| share(it.into(), i16::MAX.into())))
        }
        DataType::U16 => {
            read(accessor, buffers, |all: [u16; N]| all.map(|it| share(it.into(), u16::MAX.into())))
        }
        DataType::U32 => Err(MeshError::damaged(WRONG_TYPE)),
    }
}

pub(super) fn indices(accessor: &Accessor<'_>, buffers: &Buffers<'_>) -> Result<Vec<usize>, MeshError> {
    match (accessor.data_type(), accessor.dimensions()) {
        (DataType::U8, Dimensions::Scalar) => read::<u8, _>(accessor, buffers, usize::from),
        (DataType::U16, Dimensions::Scalar) => read::<u16, _>(accessor, buffers, usize::from),
        (DataType::U32, Dimensions::Scalar) => read(accessor, buffers, |index: u32| index as usize),
        _ => Err(MeshError::damaged("its indices are not whole numbers")),
    }
}

fn read<T: Item, U>(
    accessor: &Accessor<'_>,
    buffers: &Buffers<'_>,
    convert: impl Fn(T) -> U,
) -> Result<Vec<U>, MeshError> {
    buffers.decoded.update(|sum| sum.saturating_add(accessor.count()));
    if accessor.count() > 3 * limits::PIECES || buffers.decoded.get() > MOST_VALUES {
        return Err(MeshError::too_large(format!("{} triangles", limits::PIECES)));
    }
    if accessor.count() == 0 {
        return Ok(Vec::new());
    }
    if accessor.size() != size_of::<T>() {
        return Err(MeshError::damaged(WRONG_TYPE));
    }
    let sparse = accessor.sparse().into_iter().flat_map(|it| [it.indices().view(), it.values().view()]);
    sparse.chain(accessor.view()).try_for_each(|view| buffers.get(&view.buffer()).map(drop))?;
    let data = |buffer: gltf::Buffer<'_>| buffers.get(&buffer).ok();
    let fits = |view: View<'_>, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = count
            .checked_sub(1)
            .and_then(|last| last.checked_mul(stride)?.checked_add(size)?.checked_add(offset));
        let in_buffer =
            view.offset().saturating_add(view.length()) <= data(view.buffer()).map_or(0, <[u8]>::len);
        stride >= size && in_buffer && end.is_some_and(|end| end <= view.length())
    };
    let is_whole =
        accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
            && accessor.sparse().is_none_or(|sparse| {
                let (indices, values) = (sparse.indices(), sparse.values());
                fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                    && fits(values.view(), values.offset(), sparse.count(), accessor.size())
            });
    let items = is_whole.then(|| Iter::<T>::new(accessor.clone(), data)).flatten();
    let items = items.ok_or_else(|| MeshError::damaged("its data is cut short"))?;
    // A sparse reader's own length is not to be trusted either.
    let mut values = Vec::new();
    items.take(accessor.count()).for_each(|item| values.push(convert(item)));
    Ok(values)
}
