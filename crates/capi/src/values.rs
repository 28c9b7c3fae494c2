//! Properties, as a tree of plain structs.

use alloc::vec::Vec;
use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;
use core::ptr;

use wavesmith::{Properties, Ratio, Value};

use crate::arguments::{array, give, string};
use crate::error::{Result, WavesmithResult, guard, some};
use crate::level::WavesmithLevel;
use crate::numbers::WavesmithRatio;

/// What a value is.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WavesmithValueType {
    /// `true` or `false`: `integer` is 1 or 0.
    Bool,
    /// Such as `30` or `25%`: `number`, `ratio`, and `integer` rounded down.
    Number,
    /// Such as `1.5s`: `number` and `ratio` in seconds, and `integer` in ticks.
    Duration,
    /// Such as `30/min`: `number`, `ratio` and `integer` count how many a second.
    Rate,
    /// Text in quotes: `text`.
    Text,
    /// A bare word, such as `chase`: `text`.
    Name,
    /// Two or three numbers, as written: `items`.
    Vector,
    /// Values in square brackets: `items`.
    List,
    /// A block of properties: `items`, each with its `name`.
    Record,
}

/// One value of a property. The properties of a kind, an order or an event are a record of them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WavesmithValue {
    /// What it is.
    pub r#type: WavesmithValueType,
    /// Its name within a record; otherwise "".
    pub name: *const c_char,
    /// The nearest `double`.
    pub number: f64,
    /// The same number, exactly.
    pub ratio: WavesmithRatio,
    /// As a whole number.
    pub integer: i64,
    /// "" unless it is a text or a name.
    pub text: *const c_char,
    /// In bytes, without the final zero.
    pub text_length: usize,
    /// What a vector, list or record holds.
    pub items: *const WavesmithValue,
    /// How many items there are.
    pub item_count: usize,
    /// For later fields.
    pub reserved: [u64; 2],
}

const BLANK: WavesmithValue = WavesmithValue {
    r#type: WavesmithValueType::Record,
    name: c"".as_ptr(),
    number: 0.0,
    ratio: WavesmithRatio {
        numerator: 0,
        denominator: 1,
    },
    integer: 0,
    text: c"".as_ptr(),
    text_length: 0,
    items: ptr::null(),
    item_count: 0,
    reserved: [0; _],
};

/// Records and all that they hold, in one array that is reused. The items of each value stand side by side.
#[derive(Default)]
pub(crate) struct ValueTree {
    values: Vec<WavesmithValue>,
    /// Each value that has items, and its first item. They become pointers once the array has stopped growing.
    links: Vec<(usize, usize)>,
}

impl ValueTree {
    /// Holds just these records from now on, and returns the first. The others follow it.
    pub(crate) fn set<'a>(
        &mut self,
        records: impl Iterator<Item = Properties<'a>> + Clone,
        level: &WavesmithLevel,
    ) -> *const WavesmithValue {
        self.values.clear();
        self.links.clear();
        self.values.resize(records.clone().count(), BLANK);
        for (index, record) in records.enumerate() {
            self.write(index, Value::Record(record), level);
        }
        let first = self.values.as_mut_ptr();
        for &(parent, child) in &self.links {
            // SAFETY: both are indexes into `values`. Indexing would borrow it again, and so invalidate `first`.
            unsafe { (*first.add(parent)).items = first.add(child) };
        }
        first
    }

    pub(crate) fn first(&self) -> *const WavesmithValue {
        self.values.as_ptr()
    }

    fn write(&mut self, index: usize, value: Value<'_>, level: &WavesmithLevel) {
        use WavesmithValueType as Type;

        let it = &mut self.values[index];
        let (r#type, number) = match value {
            Value::Bool(value) => (Type::Bool, value.into()),
            Value::Number(number) => (Type::Number, number),
            Value::Duration { seconds, .. } => (Type::Duration, seconds),
            Value::Rate { per_second } => (Type::Rate, per_second),
            Value::Text(_) => (Type::Text, Ratio::ZERO),
            Value::Name(_) => (Type::Name, Ratio::ZERO),
            Value::Vector(_) => (Type::Vector, Ratio::ZERO),
            Value::List(_) => (Type::List, Ratio::ZERO),
            Value::Record(_) => (Type::Record, Ratio::ZERO),
            _ => unreachable!("a value that the C ABI lacks"),
        };
        (it.r#type, it.number, it.ratio) = (r#type, number.to_f64(), number.into());
        it.integer = match value.as_ticks() {
            Some(ticks) => ticks.try_into().unwrap_or(i64::MAX),
            None => number.floor(),
        };
        match value {
            Value::Text(text) | Value::Name(text) => {
                (it.text, it.text_length) = (level.text(text), text.len());
            }
            Value::Vector(list) | Value::List(list) => {
                let first = self.add_items(index, list.iter().len());
                for (place, item) in (first..).zip(list.iter()) {
                    self.write(place, item, level);
                }
            }
            Value::Record(record) => {
                let first = self.add_items(index, record.iter().count());
                for (place, (name, item)) in (first..).zip(record.iter()) {
                    self.values[place].name = level.text(name);
                    self.write(place, item, level);
                }
            }
            _ => {}
        }
    }

    /// Returns the index of the first.
    fn add_items(&mut self, parent: usize, count: usize) -> usize {
        let first = self.values.len();
        self.values.resize(first + count, BLANK);
        self.values[parent].item_count = count;
        self.links.extend((count > 0).then_some((parent, first)));
        first
    }
}

impl WavesmithValueType {
    fn in_words(self) -> &'static str {
        match self {
            Self::Bool => "`true` or `false`",
            Self::Number => "a number",
            Self::Duration => "a duration",
            Self::Rate => "a rate",
            Self::Text => "a text",
            Self::Name => "a name",
            Self::Vector => "a vector",
            Self::List => "a list",
            Self::Record => "a block of properties",
        }
    }
}

const NUMBERS: &[WavesmithValueType] = &[
    WavesmithValueType::Number,
    WavesmithValueType::Duration,
    WavesmithValueType::Rate,
];

/// The property of that name, which must have one of the `types` unless none are given.
///
/// # Safety
///
/// `record` is one that the library gave and still keeps, and `name` is null or a C string.
unsafe fn find<'a>(
    record: Option<&'a WavesmithValue>,
    name: *const c_char,
    types: &[WavesmithValueType],
) -> Result<&'a WavesmithValue> {
    let (record, name) = (need!(record), unsafe { string("name", name) }?);
    if record.r#type != WavesmithValueType::Record {
        let message = format_args!(
            "`record` is {}, which has no properties",
            record.r#type.in_words()
        );
        return Err(WavesmithResult::ErrorType.because(&message));
    }
    let items = unsafe { array("record->items", record.items, record.item_count) }?;
    let value = some(
        items
            .iter()
            .find(|it| unsafe { CStr::from_ptr(it.name) }.to_bytes() == name.as_bytes()),
    )?;
    match types.first() {
        Some(wanted) if !types.contains(&value.r#type) => {
            Err(WavesmithResult::ErrorType.because(&format_args!(
                "the property `{name}` is {}, not {}",
                value.r#type.in_words(),
                wanted.in_words()
            )))
        }
        _ => Ok(value),
    }
}

/// One property of a record, of any type. `WAVESMITH_NONE` if it has none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_properties_get(
    record: Option<&WavesmithValue>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<*const WavesmithValue>>,
) -> WavesmithResult {
    guard(|| give(Some(need!(out)), unsafe { find(record, name, &[]) }?))
}

/// A number, a duration in seconds, or a rate a second. `WAVESMITH_NONE` if the record has no such property. `out` is
/// then left as it is, so it may hold a default. The same goes for the next three.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_properties_number(
    record: Option<&WavesmithValue>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<f64>>,
) -> WavesmithResult {
    let types = NUMBERS;
    guard(|| {
        give(
            Some(need!(out)),
            unsafe { find(record, name, types) }?.number,
        )
    })
}

/// A number or a rate, rounded down, or a duration in ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_properties_integer(
    record: Option<&WavesmithValue>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i64>>,
) -> WavesmithResult {
    let types = NUMBERS;
    guard(|| {
        give(
            Some(need!(out)),
            unsafe { find(record, name, types) }?.integer,
        )
    })
}

/// `true` or `false`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_properties_bool(
    record: Option<&WavesmithValue>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<bool>>,
) -> WavesmithResult {
    let types = &[WavesmithValueType::Bool];
    guard(|| {
        give(
            Some(need!(out)),
            unsafe { find(record, name, types) }?.integer != 0,
        )
    })
}

/// A text or a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_properties_text(
    record: Option<&WavesmithValue>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    let types = &[WavesmithValueType::Text, WavesmithValueType::Name];
    guard(|| give(Some(need!(out)), unsafe { find(record, name, types) }?.text))
}
