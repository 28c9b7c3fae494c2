//! The free-form properties of kinds, orders and events.

#[cfg(feature = "serde")]
mod de;
mod layers;
mod value;

use core::fmt;

#[cfg(feature = "serde")]
pub use de::PropertyError;
pub(crate) use layers::Layers;
pub use value::{List, Value};

use crate::base::Ratio;
use crate::base::random::fork;
use crate::model::{Property, PropertyValue, Term};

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
    /// Those below it count too, unless `own` overrides them. That is false for a block within a property.
    inherits: bool,
    context: Context<'a>,
}

/// What it takes to turn a written value into a plain one.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// What the spawn or emit read.
    pub values: &'a [Ratio],
    pub draws: Draws,
    pub tick_rate: u32,
    pub below: Layers<'a>,
}

/// What a property that is a draw gives.
#[derive(Clone, Copy, Default)]
pub(crate) enum Draws {
    #[default]
    Lowest,
    Highest,
    Seeded(u64),
}

impl Context<'_> {
    /// Each value has a seed of its own, which adding another property does not change.
    fn within(self, labels: impl IntoIterator<Item = u64>) -> Self {
        Self {
            draws: match self.draws {
                Draws::Seeded(seed) => Draws::Seeded(labels.into_iter().fold(seed, fork)),
                end => end,
            },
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
    /// Just these.
    pub(crate) fn new(own: &'a [Property], context: Context<'a>) -> Self {
        Self {
            own,
            inherits: false,
            context,
        }
    }

    /// These, over those that the context has below them.
    pub(crate) fn over(own: &'a [Property], context: Context<'a>) -> Self {
        Self {
            own,
            inherits: true,
            context,
        }
    }

    /// The value of one property.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.find(name).map(Written::resolve)
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        self.all().map(|(name, written)| (name, written.resolve()))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// Itself, and then each layer below it.
    fn layers(self) -> impl Iterator<Item = Self> + Clone {
        core::iter::successors(Some(self), Self::below)
    }

    fn below(&self) -> Option<Self> {
        let Context {
            below, tick_rate, ..
        } = &self.context;
        (self.inherits && !below.is_empty()).then(|| below.properties(*tick_rate))
    }

    /// Whether a line counts. The lines within a property count if it does.
    fn applies(&self, property: &Property) -> bool {
        !self.inherits
            || matches!(property.value, PropertyValue::Scalar(_, Term::Fixed(_)))
            || self.context.has_bases(&property.value)
    }

    #[inline]
    fn find_own(&self, name: &str) -> Option<&'a Property> {
        self.own
            .iter()
            .find(|it| it.name == name)
            .filter(|it| self.applies(it))
    }

    #[inline]
    fn find(&self, name: &str) -> Option<Written<'a>> {
        match self.find_own(name) {
            Some(property) => Some(self.written(property)),
            None => self.below()?.find(name),
        }
    }

    /// From the lowest layer up, so a property that is overridden moves to the end.
    fn all(self) -> impl Iterator<Item = (&'a str, Written<'a>)> {
        let layers = (0..self.layers().count())
            .rev()
            .filter_map(move |depth| Some((depth, self.layers().nth(depth)?)));
        layers.flat_map(move |(depth, layer)| {
            let is_overridden = move |name: &str| {
                self.layers()
                    .take(depth)
                    .any(|above| above.find_own(name).is_some())
            };
            let kept = layer
                .own
                .iter()
                .filter(move |it| layer.applies(it) && !is_overridden(&it.name));
            kept.map(move |property| (property.name.as_str(), layer.written(property)))
        })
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
