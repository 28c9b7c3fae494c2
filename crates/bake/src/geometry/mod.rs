mod face;
mod survey;

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Vector;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode, TraversalAction};
use parry3d_f64::shape::Triangle;
use rayon::prelude::*;

use crate::Mesh;
pub(crate) use survey::Survey;

/// The most triangles in a patch. Parry builds a tree on one thread, so a mesh is cut into patches
/// whose trees are built side by side.
const PATCH: usize = 2048;

/// A [`Mesh`] in the game's units, indexed for baking. One serves any number of volumes.
pub struct Geometry {
    patches: Vec<Patch>,
    tree: Bvh,
}

struct Patch {
    triangles: Vec<Triangle>,
    tree: Bvh,
}

/// A triangle while the mesh is being cut up.
struct Piece {
    corner: [f32; 3],
    index: u32,
}

impl Geometry {
    /// Indexes `mesh`, with each coordinate multiplied by `scale`: a level's `position_scale`.
    ///
    /// # Panics
    ///
    /// If `scale` is not a finite number.
    pub fn new(mesh: &Mesh, scale: f64) -> Self {
        assert!(scale.is_finite(), "the scale must be a finite number");
        let mut pieces: Vec<Piece> = (0..mesh.triangle_count() as u32)
            .into_par_iter()
            .map(|index| Piece {
                corner: mesh.triangle(index)[0].map(|at| at as f32),
                index,
            })
            .collect();
        let patches = cut(&mut pieces, &|pieces| Patch::new(mesh, scale, pieces));
        let bounds = patches.iter().map(|patch| patch.tree.root_aabb());
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        Self { patches, tree }
    }

    /// Whether `found` holds for a triangle whose bounds touch `region`. The order in which they
    /// are tried depends on the trees, so nothing else may depend on it.
    fn any(&self, region: &Aabb, mut found: impl FnMut(&Triangle) -> bool) -> bool {
        any_leaf(&self.tree, region, |patch| {
            let Patch { triangles, tree } = &self.patches[patch];
            any_leaf(tree, region, |triangle| found(&triangles[triangle]))
        })
    }
}

impl Patch {
    /// `None` if no triangle has any area.
    fn new(mesh: &Mesh, scale: f64, pieces: &[Piece]) -> Option<Self> {
        let mut triangles = Vec::with_capacity(pieces.len());
        for piece in pieces {
            let [a, b, c] = mesh
                .triangle(piece.index)
                .map(|corner| Vector::from_array(corner) * scale);
            if (b - a).cross(c - a) != Vector::ZERO {
                triangles.push(Triangle::new(a, b, c));
            }
        }
        let bounds = triangles.iter().map(Triangle::local_aabb);
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        (!triangles.is_empty()).then_some(Self { triangles, tree })
    }
}

/// Halves `pieces` across their widest axis until each part is small enough for a patch.
fn cut(pieces: &mut [Piece], patch: &(impl Fn(&[Piece]) -> Option<Patch> + Sync)) -> Vec<Patch> {
    if pieces.len() <= PATCH {
        return patch(pieces).into_iter().collect();
    }
    let sample = pieces.iter().step_by(31);
    let bounds = Aabb::from_points(sample.map(|piece| piece.corner.map(f64::from).into()));
    let axis = bounds.extents().max_position();
    let middle = pieces.len() / 2;
    pieces.select_nth_unstable_by(middle, |a, b| a.corner[axis].total_cmp(&b.corner[axis]));
    let (low, high) = pieces.split_at_mut(middle);
    let (mut low, high) = rayon::join(|| cut(low, patch), || cut(high, patch));
    low.extend(high);
    low
}

fn any_leaf(tree: &Bvh, region: &Aabb, mut found: impl FnMut(usize) -> bool) -> bool {
    let mut any = false;
    tree.traverse(|node: &BvhNode| {
        if !node.aabb().intersects(region) {
            return TraversalAction::Prune;
        }
        any = node.leaf_data().is_some_and(|leaf| found(leaf as usize));
        if any {
            TraversalAction::EarlyExit
        } else {
            TraversalAction::Continue
        }
    });
    any
}
