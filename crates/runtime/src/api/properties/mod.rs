//! The free-form properties of kinds, orders and events.

#[cfg(feature = "serde")]
mod de;
mod value;

use core::fmt;

#[cfg(feature = "serde")]
pub use de::PropertyError;
pub use value::{List, Value};

use crate::base::Ratio;
use crate::base::random::fork;
use crate::model::{Property, PropertyValue};

/// Named values that a designer wrote for the game. Read them by name, or, with the `serde`
/// feature, into a struct of your own.
///
#[doc = crate::base::example!()]
/// use wavesmith::{Director, Spots, Value};
///
/// let level = compile(
///     "kind grunt { hp: 30, wind_up: 0.5s }
///      spawn 1 grunt { with { hp: 45 } }",
/// );
/// let (mut director, mut orders) = (Director::from_level(&level, 42), Vec::new());
/// director.tick(&Spots::EMPTY, &mut orders);
///
/// let properties = director.properties(&orders[0]);
/// assert_eq!(properties.get("hp"), Some(Value::Number(45.into())));
/// assert_eq!(properties.get("wind_up").and_then(Value::as_ticks), Some(30));
/// ```
#[derive(Clone, Copy)]
pub struct Properties<'a> {
    own: &'a [Property],
    /// Those that `own` does not override count too.
    inherited: &'a [Property],
    context: Context<'a>,
}

/// What it takes to turn a written value into a plain one.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// What the spawn or emit read.
    pub values: &'a [Ratio],
    /// Fixes the draws. Without one, a draw gives its low end.
    pub seed: Option<u64>,
    pub tick_rate: u32,
}

impl Context<'_> {
    /// Each value has a seed of its own, which adding another property does not change.
    fn within(self, labels: impl IntoIterator<Item = u64>) -> Self {
        Self {
            seed: self.seed.map(|seed| labels.into_iter().fold(seed, fork)),
            ..self
        }
    }
}

/// A value as it was written.
#[derive(Clone, Copy)]
struct Written<'a> {
    value: &'a PropertyValue,
    context: Context<'a>,
}

impl<'a> Properties<'a> {
    pub(crate) fn new(
        own: &'a [Property],
        inherited: &'a [Property],
        context: Context<'a>,
    ) -> Self {
        Self {
            own,
            inherited,
            context,
        }
    }

    /// The value of one property.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        let property = self
            .own
            .iter()
            .chain(self.inherited)
            .find(|it| it.name == name)?;
        Some(self.written(property).resolve())
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        self.all().map(|(name, written)| (name, written.resolve()))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.inherited.is_empty()
    }

    fn all(self) -> impl Iterator<Item = (&'a str, Written<'a>)> {
        let kept = self
            .inherited
            .iter()
            .filter(move |it| self.own.iter().all(|own| own.name != it.name));
        kept.chain(self.own)
            .map(move |property| (property.name.as_str(), self.written(property)))
    }

    fn written(&self, property: &'a Property) -> Written<'a> {
        let is_plain = matches!(
            property.value,
            PropertyValue::Scalar(..) | PropertyValue::Text(_) | PropertyValue::Name(_)
        );
        let name = if is_plain { "" } else { &property.name };
        Written {
            value: &property.value,
            context: self.context.within(name.bytes().map(u64::from)),
        }
    }
}

impl PartialEq for Properties<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
