//! Saves, rollback, reloads and recordings.

use godot::global::Error;
use godot::prelude::*;

use super::{WavesmithDirector, kind_names};
use crate::arguments::{in_range, or_print, strings};
use crate::level::WavesmithLevel;

#[godot_api(secondary)]
impl WavesmithDirector {
    /// The director's whole state, as bytes that are the same on every platform. They open only in a level with the
    /// same [method WavesmithLevel.fingerprint]. [method WavesmithSpawner.save] also saves the members.
    #[func]
    fn save(&self) -> PackedByteArray {
        self.director.save().into()
    }

    /// Goes on from a [method save]. A save that is refused prints why, and changes nothing.
    #[func]
    fn restore(&mut self, save: PackedByteArray) -> Error {
        if or_print(self.director.restore(save.as_slice())).is_none() {
            return Error::ERR_INVALID_DATA;
        }
        self.orders.clear();
        Error::OK
    }

    /// A save that also opens after the level has been edited. Use it for players' saves.
    #[func]
    fn save_patchable(&self) -> PackedByteArray {
        self.director.save_patchable().into()
    }

    /// Goes on from a [method save_patchable], and appends to `losses` a line for each thing that could not be
    /// carried over. A save that is refused prints why, and changes nothing.
    #[func]
    fn restore_patchable(&mut self, save: PackedByteArray, mut losses: Array<GString>) -> Error {
        let Some(lost) = or_print(self.director.restore_patchable(save.as_slice())) else {
            return Error::ERR_INVALID_DATA;
        };
        for loss in lost {
            losses.push(&loss.to_string());
        }
        self.orders.clear();
        Error::OK
    }

    /// Goes on with an edited level, and returns what could not be carried over. Tickets stay valid. A spawner
    /// does this by itself.
    #[func]
    fn reload(&mut self, level: Gd<WavesmithLevel>) -> PackedStringArray {
        let level = level.bind();
        let Some(level) = level.playable() else {
            return PackedStringArray::new();
        };
        self.kinds = kind_names(level);
        self.orders.clear();
        strings(self.director.reload(level))
    }

    /// A copy, for rollback.
    #[func(rename = clone)]
    fn copy(&self) -> Gd<WavesmithDirector> {
        Gd::from_object(Self {
            spots: self.spots.clone(),
            ..Self::playing(self.director.clone())
        })
    }

    /// Becomes a copy of another director, and reuses its own memory.
    #[func(gd_self, rename = clone_from)]
    fn copy_from(mut this: Gd<WavesmithDirector>, other: Gd<WavesmithDirector>) {
        if this != other {
            let (mut this, other) = (this.bind_mut(), other.bind());
            this.director.clone_from(&other.director);
            this.kinds.clone_from(&other.kinds);
            this.spots.clone_from(&other.spots);
            this.orders.clear();
        }
    }

    /// A hash of the state, to find out that peers have drifted apart.
    #[func]
    fn checksum(&self) -> i64 {
        self.director.checksum().cast_signed()
    }

    /// Starts to record the seed and every call. Past `max_bytes`, the older half is dropped.
    #[func]
    fn record(&mut self, #[opt(default = 8 << 20)] max_bytes: i64) {
        if let Some(max_bytes) = in_range("max_bytes", max_bytes) {
            self.director.record(max_bytes);
        }
    }

    /// The recording so far. Write it to a file, and `wave run`, `wave why` and `wave sim` replay it with `--calls`.
    #[func]
    fn recording(&self) -> String {
        self.director.recording().unwrap_or_default()
    }

    /// Ends the recording.
    #[func]
    fn stop_recording(&mut self) {
        or_print(self.director.stop_recording());
    }
}
