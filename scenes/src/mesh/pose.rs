//! Where a file's own instances, skins and morph weights put a mesh's points.

use super::buffers::Buffers;
use super::json::Instances;
use super::{MeshError, accessor};
use glam::{DMat4, DQuat, DVec3};
use gltf::{Document, Node, Primitive, Semantic, Skin};

const MOST_INSTANCES: usize = 1_000_000;

/// Of each instance, within its node.
pub(super) fn instances(
    of: Instances,
    document: &Document,
    buffers: &Buffers<'_>,
) -> Result<Vec<DMat4>, MeshError> {
    let find = |index| {
        document.accessors().nth(index).ok_or_else(|| MeshError::damaged("its instances are not there"))
    };
    let points =
        |index: Option<usize>| index.map_or(Ok(Vec::new()), |index| accessor::points(&find(index)?, buffers));
    let (places, scales) = (points(of.translation)?, points(of.scale)?);
    let turns = of.rotation.map_or(Ok(Vec::new()), |index| accessor::fours(&find(index)?, buffers))?;
    let instance = |index| {
        DMat4::from_scale_rotation_translation(
            scales.get(index).copied().unwrap_or(DVec3::ONE),
            turns.get(index).map_or(DQuat::IDENTITY, |&turn| DQuat::from_array(turn).normalize()),
            places.get(index).copied().unwrap_or_default(),
        )
    };
    let count = places.len().max(scales.len()).max(turns.len()).max(1);
    if count > MOST_INSTANCES {
        return Err(MeshError::too_large(format!("{MOST_INSTANCES} instances of a node")));
    }
    Ok((0..count).map(instance).collect())
}

pub(super) fn morph(
    points: &mut [DVec3],
    node: &Node<'_>,
    primitive: &Primitive<'_>,
    buffers: &Buffers<'_>,
) -> Result<(), MeshError> {
    let weights = node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default();
    for (target, &weight) in primitive.morph_targets().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        let moves = target.positions().map_or(Ok(Vec::new()), |it| accessor::points(&it, buffers))?;
        points.iter_mut().zip(moves).for_each(|(point, by)| *point += by * f64::from(weight));
    }
    Ok(())
}

/// Takes them into the world. `worlds` has the transform of each node.
pub(super) fn skin(
    points: &mut [DVec3],
    skin: &Skin<'_>,
    primitive: &Primitive<'_>,
    worlds: &[Option<DMat4>],
    buffers: &Buffers<'_>,
) -> Result<(), MeshError> {
    let binds = skin.inverse_bind_matrices().map_or(Ok(Vec::new()), |it| accessor::matrices(&it, buffers))?;
    let joint = |(index, node): (usize, Node<'_>)| {
        Some(worlds[node.index()]? * binds.get(index).copied().unwrap_or_default())
    };
    let joints: Vec<_> = skin.joints().enumerate().map(joint).collect();
    let broken = || MeshError::damaged("a skin lacks joints or weights");
    let set = |set| primitive.get(&Semantic::Joints(set)).zip(primitive.get(&Semantic::Weights(set)));
    set(0).ok_or_else(broken)?;
    let mut skinned = vec![DVec3::ZERO; points.len()];
    for (indices, weights) in (0..).map_while(set) {
        let pulls = accessor::fours(&indices, buffers)?.into_iter().zip(accessor::fours(&weights, buffers)?);
        for ((sum, &point), (indices, weights)) in skinned.iter_mut().zip(&*points).zip(pulls) {
            for (index, weight) in indices.into_iter().zip(weights).filter(|&(_, weight)| weight != 0.0) {
                *sum +=
                    joints.get(index as usize).copied().flatten().ok_or_else(broken)?.transform_point3(point)
                        * weight;
            }
        }
    }
    points.copy_from_slice(&skinned);
    Ok(())
}
