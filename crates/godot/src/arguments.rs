//! Checks what scripts pass. A bad argument prints an error that names it, and the call does nothing.

use std::fmt::Display;

use godot::global::{PrintLevel, PrintRecord, PrintSource, print_custom};
use godot::prelude::*;
use wavesmith::Ticket;

/// Prints an error. Godot adds the script's own file and line.
pub fn print_error(message: impl Display) {
    print_custom(PrintRecord {
        level: PrintLevel::Error,
        message: &format!("Wavesmith: {message}"),
        rationale: None,
        source: Some(PrintSource {
            function: "",
            file: "Wavesmith",
            line: 0,
        }),
        editor_notify: false,
    });
}

pub fn or_print<T>(result: Result<T, impl Display>) -> Option<T> {
    result.map_err(print_error).ok()
}

/// GDScript has only signed 64-bit integers.
pub fn in_range<T: TryFrom<i64>>(what: &str, value: i64) -> Option<T> {
    or_print(T::try_from(value).map_err(|_| format!("{value} is out of range for `{what}`")))
}

/// Counts never come near the limit of a signed integer, but bounds and times may saturate.
pub fn to_int(value: u64) -> i64 {
    value.try_into().unwrap_or(i64::MAX)
}

/// Godot's convention for a number that is absent is -1.
pub fn or_minus_one(value: Option<impl Into<u64>>) -> i64 {
    value.map_or(-1, |value| to_int(value.into()))
}

/// A `Vector3i` is Godot's only value type of 12 bytes, and it can be compared, saved and used as a key.
pub fn from_ticket(ticket: Ticket) -> Vector3i {
    let bytes = ticket.to_bytes();
    let (words, _) = bytes.as_chunks();
    Vector3i::from_array([0, 1, 2].map(|index| i32::from_le_bytes(words[index])))
}

pub fn to_ticket(ticket: Vector3i) -> Ticket {
    let words = ticket.to_array().map(i32::to_le_bytes);
    Ticket::from_bytes(std::array::from_fn(|index| words[index / 4][index % 4]))
}

pub fn strings(items: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    let items = items.into_iter();
    items.map(|it| GString::from(&it.to_string())).collect()
}
