//! Defaults that the serde forms leave out. Sentinels such as `u64::MAX` must never be written,
//! because they do not survive JavaScript.

use super::{DEFAULT_TICK_RATE, NEVER, UNCAPPED};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! defaults {
    ($($name:ident, $test:ident: $type:ty = $value:expr;)*) => {$(
        pub(crate) fn $name() -> $type {
            $value
        }

        pub(crate) fn $test(value: &$type) -> bool {
            *value == $value
        }
    )*};
}

pub(crate) use defaults;

defaults! {
    one, is_one: u32 = 1;
    tick_rate, is_tick_rate: u32 = DEFAULT_TICK_RATE;
    uncapped, is_uncapped: u32 = UNCAPPED;
    never, is_never: u64 = NEVER;
}
