//! What a game tells its director.

use core::mem::MaybeUninit;

use wavesmith::{AdoptError, Fate, Ratio, Role};

use super::WavesmithDirector;
use crate::arguments::not_a;
use crate::error::{Result, WavesmithResult, done, guard};
use crate::order::WavesmithTicket;

/// What became of a member, and what the `detail` of a report means. It is 0 unless said otherwise.
#[repr(C)]
pub enum WavesmithFate {
    /// It died just now.
    Killed,
    /// It died on the earlier tick `detail`, which is when its camp's timer starts.
    KilledAt,
    /// It is gone, but did not die: a boss's `on death` does not run.
    Despawned,
    /// The game could not put it anywhere. It comes again, at a spot chosen afresh.
    NotPlaced,
    /// It turned into `detail` children, which take its ticket.
    Split,
}

/// Whether adopted members have to be dealt with.
#[repr(C)]
pub enum WavesmithRole {
    /// They hold up `cleared`, and count in `remaining`.
    Required,
    /// They do neither.
    Support,
}

#[inline]
fn fate_of(fate: i32, detail: u64) -> Result<Fate> {
    let is = |constant: WavesmithFate| fate == constant as i32;
    if is(WavesmithFate::Killed) {
        Ok(Fate::Killed)
    } else if is(WavesmithFate::KilledAt) {
        Ok(Fate::KilledAt(detail))
    } else if is(WavesmithFate::Despawned) {
        Ok(Fate::Despawned)
    } else if is(WavesmithFate::NotPlaced) {
        Ok(Fate::NotPlaced)
    } else if is(WavesmithFate::Split) {
        let too_many = |_| {
            WavesmithResult::ErrorRange
                .because(&format_args!("a member cannot split into {detail}"))
        };
        detail.try_into().map(Fate::Split).map_err(too_many)
    } else {
        Err(not_a("WavesmithFate", fate))
    }
}

/// Reports the `WavesmithFate` of one member of an order. `WAVESMITH_NONE` if the ticket is stale: all its members are
/// gone, or it is from before a restart.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_report(
    director: Option<&mut WavesmithDirector>,
    ticket: Option<&WavesmithTicket>,
    fate: i32,
    detail: u64,
) -> WavesmithResult {
    guard(|| {
        done(
            need!(director)
                .director
                .report(need!(ticket).into(), fate_of(fate, detail)?),
        )
    })
}

/// The same for every living member of an order. `count` gets how many there were, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_report_all(
    director: Option<&mut WavesmithDirector>,
    ticket: Option<&WavesmithTicket>,
    fate: i32,
    detail: u64,
    count: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    guard(|| {
        let members = need!(director)
            .director
            .report_all(need!(ticket).into(), fate_of(fate, detail)?);
        count.map(|count| count.write(members));
        done(members > 0)
    })
}

/// Reports the health of an order's members, for `health(x)`. `WAVESMITH_NONE` if the ticket is stale, or the level is
/// a plain schedule.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_report_health(
    director: Option<&mut WavesmithDirector>,
    ticket: Option<&WavesmithTicket>,
    current: u32,
    max: u32,
) -> WavesmithResult {
    guard(|| {
        done(
            need!(director)
                .director
                .report_health(need!(ticket).into(), current, max),
        )
    })
}

/// Reports that `count` members of an entry were killed, oldest first. It needs no tickets. `removed` gets how many
/// were alive to die, and may be null.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_died(
    director: Option<&mut WavesmithDirector>,
    entry: u32,
    count: u32,
    removed: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        let members = it.director.died(entry, count);
        if members == 0 {
            it.level.check_entry(entry)?;
        }
        removed.map(|removed| removed.write(members));
        Ok(())
    })
}

/// Reports that every living member has despawned, as when a scene is unloaded.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_despawn_all(
    director: Option<&mut WavesmithDirector>,
) -> WavesmithResult {
    guard(|| {
        need!(director).director.despawn_all();
        Ok(())
    })
}

/// Counts members that the game made itself, with a `WavesmithRole`, and gives a ticket to report on.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_adopt(
    director: Option<&mut WavesmithDirector>,
    kind: i32,
    count: u32,
    role: i32,
    out: Option<&mut MaybeUninit<WavesmithTicket>>,
) -> WavesmithResult {
    guard(|| {
        let (it, out) = (need!(director), need!(out));
        let role = match role {
            _ if role == WavesmithRole::Required as i32 => Role::Required,
            _ if role == WavesmithRole::Support as i32 => Role::Support,
            _ => return Err(not_a("WavesmithRole", role)),
        };
        let ticket = it
            .director
            .adopt(it.level.kind(kind)?, count, role)
            .map_err(|error| match error {
                AdoptError::Bound(_) => WavesmithResult::ErrorBound.because(&error),
                _ => WavesmithResult::ErrorRange.because(&error),
            })?;
        out.write(ticket.into());
        Ok(())
    })
}

/// Sets a signal to a fraction, from the next tick on. 3 is 3/1, `true` is 1/1 and 80% is 80/100. A duration counts
/// ticks, and a rate counts things a tick.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_set_signal(
    director: Option<&mut WavesmithDirector>,
    signal: i32,
    numerator: i64,
    denominator: i64,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        if denominator == 0 {
            return Err(WavesmithResult::ErrorRange.because(&"the denominator is 0"));
        }
        it.director
            .set_signal(it.level.signal(signal)?, Ratio::new(numerator, denominator));
        Ok(())
    })
}

/// Changes an entry's weight, from the next tick on. `WAVESMITH_NONE` if it has none to set, as with a `live` one.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_set_weight(
    director: Option<&mut WavesmithDirector>,
    entry: u32,
    weight: u32,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        match it.director.set_weight(entry, weight) {
            Some(_) => Ok(()),
            None => it.level.check_entry(entry).and(done(false)),
        }
    })
}
