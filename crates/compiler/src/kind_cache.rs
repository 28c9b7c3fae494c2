//! What the kinds of a shared import were lowered to, kept for the next level that imports it.

use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;
use wavesmith::Ratio;
use wavesmith::authoring::{Property, SharedList, Unit};

/// All that a kind's properties take from the level that imports it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindInputs {
    pub tick_rate: u32,
    /// One for each name in its values, in the order of the text. `None` for a plain word.
    pub names: Vec<Option<ConstantValue>>,
}

/// A fixed [`Scalar`](crate::eval::Scalar).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ConstantValue {
    pub value: Ratio,
    pub unit: Unit,
    pub fine: bool,
}

/// The latest properties of each kind of one text, by the offset at which the kind starts.
#[derive(Debug, Default)]
pub(crate) struct KindCache(RwLock<HashMap<usize, (KindInputs, SharedList<Property>)>>);

impl KindCache {
    pub fn get(&self, offset: usize, inputs: &KindInputs) -> Option<SharedList<Property>> {
        let kinds = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let (known, properties) = kinds.get(&offset)?;
        (known == inputs).then(|| properties.clone())
    }

    pub fn insert(&self, offset: usize, inputs: KindInputs, properties: SharedList<Property>) {
        let mut kinds = self.0.write().unwrap_or_else(PoisonError::into_inner);
        kinds.insert(offset, (inputs, properties));
    }
}
