//! Where each member of a group stands, from the group's spot.

use wavesmith::Anchor;
use wavesmith::authoring::{Axis, Shape};

use super::circle;
use super::site::Site;
use crate::reference::random::Stream;

/// The offset of one of a group's members: its place in the shape, and then its spread.
pub fn offset(site: &Site, up: Axis, member: u32, members: u32, stream: &mut Stream) -> [i64; 3] {
    let mut offset = match &site.shape {
        None => [0; 3],
        Some(Shape::Line {
            direction,
            gap,
            anchor,
        }) => {
            let last = i64::from(members) - 1;
            let halves = 2 * i64::from(member)
                - match anchor {
                    Anchor::Start => 0,
                    Anchor::Centre => last,
                    Anchor::End => 2 * last,
                };
            direction.map(|step| i64::from(step) * i64::from(*gap) * halves / 2)
        }
        Some(Shape::Ring { radius }) => {
            circle::offset(up, (*radius).into(), member.into(), members.into())
        }
        Some(Shape::Offsets(offsets)) => offsets[member as usize % offsets.len()].map(i64::from),
    };
    for (axis, spread) in offset.iter_mut().zip(site.spread.unwrap_or_default()) {
        if spread > 0 {
            *axis += stream.between((-spread).into(), spread.into());
        }
    }
    offset
}

/// Whether members may stand in different positions.
pub fn parts_members(site: &Site) -> bool {
    site.shape.is_some() || site.spread.is_some_and(|spread| spread != [0; 3])
}
