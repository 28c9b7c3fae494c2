//! The wire forms of numbers, ids, text and lists.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Reader, Wire, Writer};
use crate::base::random::Stream;
use crate::base::{
    BossId, Camp, Checkpoint, Damage, EmitId, EntryIndex, EventName, GameSpotsId, IdVec, Kind,
    LabelId, NamedEntryId, PhaseId, PlacesId, Ratio, Recycled, RunSlot, Segment, SharedList,
    Signal, SpawnId, SpotSet, TableId, TimerId, WithId,
};

const OUT_OF_RANGE: Damage = "a number is out of range";
/// The most room that is made for a list on the word of its count.
const TRUSTED_LIST_BYTES: usize = 4096;

macro_rules! blank_is_default {
    () => {
        fn blank() -> Option<Self> {
            Some(Self::default())
        }

        fn is_blank(&self) -> bool {
            *self == Self::default()
        }
    };
}

/// LEB128.
impl Wire for u64 {
    fn write(&self, out: &mut Writer<'_>) {
        out.integer(*self);
    }

    #[inline]
    fn read(input: &mut Reader<'_>) -> Self {
        let mut value = 0;
        for shift in (0..Self::BITS).step_by(7) {
            let byte = input.byte();
            if shift == 63 && byte > 1 {
                break;
            }
            value |= Self::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return value;
            }
        }
        input.fail(OUT_OF_RANGE);
        0
    }

    blank_is_default!();
}

/// Zigzag, so that small negative numbers stay short.
impl Wire for i64 {
    fn write(&self, out: &mut Writer<'_>) {
        (((self << 1) ^ (self >> 63)) as u64).write(out);
    }

    #[inline]
    fn read(input: &mut Reader<'_>) -> Self {
        let bits = u64::read(input);
        (bits >> 1) as Self ^ -((bits & 1) as Self)
    }

    blank_is_default!();
}

macro_rules! narrow {
    ($($type:ty as $wide:ty),*) => {$(
        impl Wire for $type {
            fn write(&self, out: &mut Writer<'_>) {
                <$wide>::from(*self).write(out);
            }

            #[inline]
            fn read(input: &mut Reader<'_>) -> Self {
                let wide = <$wide>::read(input);
                input.or_fail(wide.try_into().ok(), OUT_OF_RANGE)
            }

            blank_is_default!();
        }
    )*};
}

impl Wire for bool {
    fn write(&self, out: &mut Writer<'_>) {
        out.push((*self).into());
    }

    fn read(input: &mut Reader<'_>) -> Self {
        let byte = input.byte();
        input.or_fail(byte.try_into().ok(), OUT_OF_RANGE)
    }

    blank_is_default!();
}

narrow!(u16 as u64, u32 as u64, i32 as i64);

macro_rules! ids {
    ($($type:ident),*) => {$(
        impl Wire for $type {
            fn write(&self, out: &mut Writer<'_>) {
                self.0.write(out);
            }

            #[inline]
            fn read(input: &mut Reader<'_>) -> Self {
                Self(u32::read(input))
            }

            blank_is_default!();
        }
    )*};
}

ids!(
    BossId,
    Camp,
    Checkpoint,
    EmitId,
    EntryIndex,
    EventName,
    GameSpotsId,
    Kind,
    LabelId,
    NamedEntryId,
    PhaseId,
    PlacesId,
    RunSlot,
    Segment,
    Signal,
    SpawnId,
    SpotSet,
    TableId,
    TimerId,
    WithId
);

/// Its seed and words, 8 bytes each: random numbers gain nothing from a variable length.
impl Wire for Stream {
    fn write(&self, out: &mut Writer<'_>) {
        let words = [self.seed].into_iter().chain(self.words);
        words.for_each(|word| out.word(word));
    }

    fn read(input: &mut Reader<'_>) -> Self {
        Self {
            seed: input.word(),
            words: [input.word(), input.word(), input.word(), input.word()],
        }
    }
}

impl Wire for Ratio {
    fn write(&self, out: &mut Writer<'_>) {
        [self.numerator(), self.denominator()].write(out);
    }

    fn read(input: &mut Reader<'_>) -> Self {
        Self::new(i64::read(input), i64::read(input))
    }

    blank_is_default!();
}

impl Wire for String {
    fn write(&self, out: &mut Writer<'_>) {
        out.slice(self.as_bytes());
    }

    fn read(input: &mut Reader<'_>) -> Self {
        let text = str::from_utf8(input.slice());
        input.or_fail(text.ok(), "a text is not UTF-8").into()
    }

    blank_is_default!();
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, out: &mut Writer<'_>) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(input: &mut Reader<'_>) -> Self {
        bool::read(input).then(|| T::read(input))
    }

    fn blank() -> Option<Self> {
        Some(None)
    }

    fn is_blank(&self) -> bool {
        self.is_none()
    }
}

impl<T: Wire> Wire for Box<T> {
    fn write(&self, out: &mut Writer<'_>) {
        T::write(self, out);
    }

    fn read(input: &mut Reader<'_>) -> Self {
        Self::new(T::read(input))
    }
}

/// Lists that are stored as a `Vec` is.
macro_rules! lists {
    ($($type:ident<$($parameter:ident),*>),*) => {$(
        impl<$($parameter),*> Wire for $type<$($parameter),*> where T: Wire {
            fn write(&self, out: &mut Writer<'_>) {
                out.list(self);
            }

            fn read(input: &mut Reader<'_>) -> Self {
                Vec::read(input).into()
            }

            fn blank() -> Option<Self> {
                Some(Vec::new().into())
            }

            fn is_blank(&self) -> bool {
                self.is_empty()
            }
        }
    )*};
}

lists!(Recycled<T>, SharedList<T>, IdVec<I, T>);

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, out: &mut Writer<'_>) {
        out.list(self);
    }

    fn read(input: &mut Reader<'_>) -> Self {
        // A long list grows only as items are really read, so a false count allocates next to nothing.
        let count = input.begin_list();
        let trusted = (TRUSTED_LIST_BYTES / size_of::<T>().max(1)) as u64;
        let mut items = Self::with_capacity(count.min(trusted) as usize);
        while (items.len() as u64) < count && !input.has_failed() {
            items.push(T::read(input));
        }
        input.end_list();
        items
    }

    fn blank() -> Option<Self> {
        Some(Self::new())
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Wire + Copy + Default, const N: usize> Wire for [T; N] {
    fn write(&self, out: &mut Writer<'_>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Self {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::read(input);
        }
        items
    }

    fn blank() -> Option<Self> {
        Some([T::blank()?; N])
    }

    fn is_blank(&self) -> bool {
        self.iter().all(T::is_blank)
    }
}
