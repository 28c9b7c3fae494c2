//! Reads the value that a user types for a signal.

use wavesmith::authoring::Unit;
use wavesmith::{Level, Ratio};
use wavesmith_compiler::internal::parse_constant;

use crate::Wording;

/// Reads a value such as `80%` or `5s` for the signal called `name`.
///
/// # Errors
///
/// A sentence for the user, if the text is no value, or has another unit than the signal.
pub fn parse_signal_value(level: &Level, name: &str, text: &str) -> Result<Ratio, String> {
    let constant = parse_constant(text, level.tick_rate())?;
    let wanted = match Wording(level)
        .signal_unit(name)
        .filter(|&unit| unit != constant.unit)
    {
        None if constant.unit == Unit::Duration => {
            return Ok(constant.value.round().into());
        }
        None => return Ok(constant.value),
        Some(Unit::Number) => "a number, such as `2` or `80%`",
        Some(Unit::Condition) => "`true` or `false`",
        Some(Unit::Duration) => "a duration, such as `5s`",
        Some(Unit::Rate) => "a rate, such as `30/min`",
    };
    Err(format!("`{name}` is {wanted}"))
}
