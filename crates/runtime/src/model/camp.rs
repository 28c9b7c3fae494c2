//! Camps and their leashes.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Expr, Placement};
use crate::base::{TableId, WithId};

/// A `camp`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CampDef {
    /// Its name.
    pub name: String,
    /// What it picks from.
    pub table: TableId,
    /// How many groups it keeps alive.
    pub slots: u32,
    /// Read each time a slot fills, and counted from when it empties.
    pub respawn: Expr,
    /// Its `while`.
    pub gate: Option<Expr>,
    /// Where its groups go.
    pub placement: Placement,
    /// Its `leash`.
    pub leash: Option<LeashDef>,
    /// Its `with`.
    pub with: Option<WithId>,
    /// How long before each order the game is told of it.
    pub warn: Option<Expr>,
}

/// A camp's `leash`, in the game's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeashDef {
    /// At or inside it, a mob is held.
    pub tether: u32,
    /// Its `break`.
    pub limit: u32,
    /// In ticks; `None` never runs out.
    pub patience: Option<u64>,
    /// Whether a mob that breaks it is to be reset.
    pub heals: bool,
}

impl CampDef {
    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            table: _,
            slots: _,
            respawn,
            gate,
            placement,
            leash: _,
            with: _,
            warn,
        } = self;
        all.push(respawn);
        all.extend(gate.iter().chain(warn));
        placement.add_exprs(all);
    }
}
