//! Saves and reloads.

use alloc::string::ToString;
use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use wavesmith::{DirectorError, Kind, Loss, SpawnOrder};

use super::{WavesmithDirector, answer};
use crate::arguments::{ArrayOut, array};
use crate::buffer::WavesmithBuffer;
use crate::error::{Result, WavesmithResult, done, guard};
use crate::level::WavesmithLevel;
use crate::order::WavesmithSpawnOrder;
use crate::texts::ArrayWithTexts;

/// What could not be carried over to an edited level.
#[repr(C)]
pub enum WavesmithLossType {
    /// The living members of a kind that no longer spawns.
    Members,
    /// The running segment.
    Segment,
    /// An unfinished spawn.
    Spawn,
    /// A boss, or its stage.
    Boss,
    /// A camp.
    Camp,
    /// A signal.
    Signal,
    /// The last checkpoint.
    Checkpoint,
    /// A new rule or action that is timed before the present.
    Missed,
    /// The tick rate changed, and the clock kept its count of ticks.
    TickRate,
    /// The level starts over.
    Everything,
}

/// Something that could not be carried over to an edited level.
#[repr(C)]
pub struct WavesmithLoss {
    /// What sort of thing.
    pub r#type: WavesmithLossType,
    /// In words, for the designer.
    pub message: *const c_char,
    /// For later fields.
    pub reserved: [u64; 2],
}

fn type_of(loss: &Loss) -> WavesmithLossType {
    match loss {
        Loss::Members { .. } => WavesmithLossType::Members,
        Loss::Segment { .. } => WavesmithLossType::Segment,
        Loss::Spawn { .. } => WavesmithLossType::Spawn,
        Loss::Boss { .. } => WavesmithLossType::Boss,
        Loss::Camp { .. } => WavesmithLossType::Camp,
        Loss::Signal { .. } => WavesmithLossType::Signal,
        Loss::Checkpoint { .. } => WavesmithLossType::Checkpoint,
        Loss::Missed { .. } => WavesmithLossType::Missed,
        Loss::TickRate { .. } => WavesmithLossType::TickRate,
        Loss::Everything { .. } => WavesmithLossType::Everything,
        _ => unreachable!("a loss that the C ABI lacks"),
    }
}

impl WavesmithDirector {
    fn give_losses(&mut self, losses: &[Loss], out: ArrayOut<'_, WavesmithLoss>) -> Result {
        self.losses = ArrayWithTexts::default();
        for loss in losses {
            let message = self.losses.keep(&loss.to_string());
            self.losses.items.push(WavesmithLoss {
                r#type: type_of(loss),
                message,
                reserved: [0; _],
            });
        }
        out.give(&self.losses.items)
    }
}

fn refused(error: DirectorError) -> WavesmithResult {
    WavesmithResult::ErrorSave.because(&error)
}

/// The whole state, as bytes that are the same on every platform. Save after acting on a tick's orders, and store each
/// member's ticket beside it.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_save(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<WavesmithBuffer>>,
) -> WavesmithResult {
    guard(|| WavesmithBuffer::at(out)?.give(need!(director).director.save()))
}

/// Goes on from a save of the same level, whatever this director's seed. A refused save changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_restore(
    director: Option<&mut WavesmithDirector>,
    save: *const c_void,
    length: usize,
) -> WavesmithResult {
    guard(|| {
        let save = unsafe { array("save", save.cast(), length) }?;
        need!(director).director.restore(save).map_err(refused)
    })
}

/// A save that also opens after the level has been edited. Use it for players' saves.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_save_patchable(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<WavesmithBuffer>>,
) -> WavesmithResult {
    guard(|| WavesmithBuffer::at(out)?.give(need!(director).director.save_patchable()))
}

/// Goes on from such a save, as a reload would, and gives what could not be carried over. The array lasts until the
/// next call that gives losses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_restore_patchable(
    director: Option<&mut WavesmithDirector>,
    save: *const c_void,
    length: usize,
    out: Option<&mut MaybeUninit<*const WavesmithLoss>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| {
        let (out, it) = (ArrayOut::new(out, count)?, need!(director));
        let save = unsafe { array("save", save.cast(), length) }?;
        let losses = it.director.restore_patchable(save).map_err(refused)?;
        it.give_losses(&losses, out)
    })
}

/// A hash of all that a save holds. Peers on one release can compare it to find that they have drifted apart.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_checksum(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.checksum()))
}

/// Goes on with an edited level, and gives what could not be carried over. The clock, what is alive and the place in
/// the level are kept, and tickets stay valid. Look up ids again. The array lasts until the next call that gives losses.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_reload(
    director: Option<&mut WavesmithDirector>,
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<*const WavesmithLoss>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| {
        let (out, it, level) = (ArrayOut::new(out, count)?, need!(director), need!(level));
        let losses = it.director.reload(level.get());
        it.change_level(level);
        it.give_losses(&losses, out)
    })
}

/// Brings the kind, entry and source of an order that the game has kept up to date after a reload. `WAVESMITH_NONE` if
/// its members no longer count.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_refresh_order(
    director: Option<&WavesmithDirector>,
    order: Option<&mut WavesmithSpawnOrder>,
) -> WavesmithResult {
    guard(|| {
        let (it, order) = (need!(director), need!(order));
        let mut fresh = SpawnOrder::of_ticket(Kind::default(), (&order.ticket).into());
        // A director that keeps no records leaves the source alone, which shows as a spawn that no level has.
        let placeholder = fresh.source;
        done(it.director.refresh_order(&mut fresh))?;
        let new = WavesmithSpawnOrder::new(&fresh, &it.level);
        (order.kind_name, order.kind, order.entry) = (new.kind_name, new.kind, new.entry);
        if fresh.source != placeholder {
            (order.source, order.phase, order.spawn) = (new.source, new.phase, new.spawn);
            (order.camp, order.slot) = (new.camp, new.slot);
            (order.boss, order.has_boss) = (new.boss, new.has_boss);
        }
        Ok(())
    })
}
