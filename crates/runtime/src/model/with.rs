//! `with` blocks, which change the properties of what spawns.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Blueprint, Expr, Property};
use crate::base::{SpawnId, WithId};

/// The `with` of an entry, phase, camp, segment or level. A spawn holds the same two lists itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WithDef {
    /// What its [`Term::Read`](super::Term::Read)s and [`Op::Value`](super::Op::Value)s stand for. Live ones,
    /// and all those of an entry or camp, are read for each group, and the others when the owner starts.
    pub values: Vec<Expr>,
    /// The properties that it overrides.
    pub properties: Vec<Property>,
}

/// The part of a property that depends on `base`. It is worked out when the game asks for the property.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    /// Only numbers, operators, [`Op::Value`](super::Op::Value) and [`Op::Base`](super::Op::Base).
    pub expr: Expr,
    /// The properties that it asks for, each once.
    pub bases: Vec<String>,
}

impl Formula {
    /// The most `bases` in all the formulas of one property. Each may lead to as many in an earlier `with`.
    pub const MAX_BASES: usize = 4;
}

/// Where a `with` is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WithRef {
    Spawn(SpawnId),
    Listed(WithId),
}

/// One `with` that applies to an order, and where its values begin among the order's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WithStep {
    pub with: WithRef,
    pub first_value: u32,
}

impl WithRef {
    pub fn values(self, def: &Blueprint) -> &[Expr] {
        match self {
            Self::Spawn(spawn) => &def.spawns[spawn].values,
            Self::Listed(with) => &def.withs[with].values,
        }
    }

    pub fn properties(self, def: &Blueprint) -> &[Property] {
        match self {
            Self::Spawn(spawn) => &def.spawns[spawn].with,
            Self::Listed(with) => &def.withs[with].properties,
        }
    }
}

impl Default for WithStep {
    fn default() -> Self {
        Self {
            with: WithRef::Listed(WithId(0)),
            first_value: 0,
        }
    }
}
