//! The calls that the game adds for a level with a spot set called `doors`: foci, spot sets and adoption.

use wavesmith::{Director, Role, Spots, Ticket};

use super::SPOTS;

/// Returns the ticket of a member that it adopted.
pub(super) fn change(step: u32, director: &mut Director) -> Option<Ticket> {
    let level = director.level().clone();
    let doors = level.spot_set("doors").ok()?;
    let foci = [[0, 0, 0], [60, 0, 9], [-35, 0, 70]];
    match step % 200 {
        20..60 => director.set_foci(&foci),
        60..70 => director.set_foci(&[]),
        _ => {}
    }
    match step % 300 {
        40 => _ = director.set_spot_set(doors, &SPOTS),
        110 => _ = director.set_spot_set(doors, &Spots::EMPTY),
        120 => _ = director.reset_spot_set(doors),
        _ => {}
    }
    let (kind, role) = match step % 200 {
        // Before this, deaths are reported by entry, and an adopted member has none.
        _ if step < super::FIRST_TICKET => return None,
        25 => ("stray", Role::Required),
        35 => ("grunt", Role::Support),
        _ => return None,
    };
    director.adopt(level.kind(kind).ok()?, 1, role).ok()
}
