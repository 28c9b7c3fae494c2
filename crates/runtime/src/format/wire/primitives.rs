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
    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        let mut value = 0;
        for shift in (0..Self::BITS).step_by(7) {
            let byte = input.byte()?;
            if shift == 63 && byte > 1 {
                break;
            }
            value |= Self::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(OUT_OF_RANGE)
    }

    blank_is_default!();
}

/// Zigzag, so that small negative numbers stay short.
impl Wire for i64 {
    fn write(&self, out: &mut Writer<'_>) {
        (((self << 1) ^ (self >> 63)) as u64).write(out);
    }

    #[inline]
    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        u64::read(input).map(|bits| (bits >> 1) as Self ^ -((bits & 1) as Self))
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
            fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
                <$wide>::read(input)?.try_into().map_err(|_| OUT_OF_RANGE)
            }

            blank_is_default!();
        }
    )*};
}

impl Wire for bool {
    fn write(&self, out: &mut Writer<'_>) {
        out.push((*self).into());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        input.byte()?.try_into().map_err(|_| OUT_OF_RANGE)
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
            fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
                u32::read(input).map(Self)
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

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        let mut word = || input.array().map(u64::from_le_bytes);
        Ok(Self {
            seed: word()?,
            words: [word()?, word()?, word()?, word()?],
        })
    }
}

impl Wire for Ratio {
    fn write(&self, out: &mut Writer<'_>) {
        [self.numerator(), self.denominator()].write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        Wire::read(input)
            .map(|[numerator, denominator]: [i64; 2]| Self::new(numerator, denominator))
    }

    blank_is_default!();
}

impl Wire for String {
    fn write(&self, out: &mut Writer<'_>) {
        out.slice(self.as_bytes());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        str::from_utf8(input.slice()?)
            .map(Self::from)
            .map_err(|_| "a text is not UTF-8")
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

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        bool::read(input)?.then(|| T::read(input)).transpose()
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

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        T::read(input).map(Self::new)
    }
}

/// Lists that are stored as a `Vec` is.
macro_rules! lists {
    ($($type:ident<$($parameter:ident),*>),*) => {$(
        impl<$($parameter),*> Wire for $type<$($parameter),*> where T: Wire {
            fn write(&self, out: &mut Writer<'_>) {
                out.list(self);
            }

            fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
                Vec::read(input).map(Self::from)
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

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        input.depth_left = input
            .depth_left
            .checked_sub(1)
            .ok_or("lists are nested too deeply")?;
        // A long list grows only as items are really read, so a false count allocates next to nothing.
        let count = u64::read(input)?;
        let trusted = (TRUSTED_LIST_BYTES / size_of::<T>().max(1)) as u64;
        let mut items = Self::with_capacity(count.min(trusted) as usize);
        for _ in 0..count {
            items.push(T::read(input)?);
        }
        input.depth_left += 1;
        Ok(items)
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

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::read(input)?;
        }
        Ok(items)
    }

    fn blank() -> Option<Self> {
        Some([T::blank()?; N])
    }

    fn is_blank(&self) -> bool {
        self.iter().all(T::is_blank)
    }
}
