//! Tables and their entries.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Entry, Expr, Placement};
use crate::base::{Kind, UNCAPPED};

/// A `table`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableDef {
    /// Its name.
    pub name: String,
    /// Their order decides which entry a random number picks.
    pub entries: Vec<EntryDef>,
    /// The cost of its members that may be alive at once.
    pub cap: u32,
    /// Where its entries go, unless they say. It has no shape.
    pub placement: Placement,
}

/// An `entry`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryDef {
    /// Its name.
    pub name: String,
    /// What it spawns.
    pub kind: Kind,
    /// The constant values that a plain schedule can hold too.
    pub plain: Entry,
    /// Its group size, read at each pick by a phase or camp.
    pub count: Option<Expr>,
    /// The cost of its members that may be alive at once.
    pub cap: Option<u32>,
    /// Where it goes. A line, and a set of the game's spots, are in `plain`.
    pub placement: Placement,
}

/// The entry of a kind that is spawned by name. It is in no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NamedEntry {
    /// No other entry has it.
    pub id: u32,
    /// What it spawns.
    pub kind: Kind,
    /// The cost of one member.
    pub cost: u32,
}

impl Default for TableDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            entries: Vec::new(),
            cap: UNCAPPED,
            placement: Placement::default(),
        }
    }
}

impl TableDef {
    /// Whether a plain schedule can hold it.
    pub fn is_plain(&self) -> bool {
        let Self {
            name: _,
            entries,
            cap: _,
            placement,
        } = self;
        *placement == Placement::default() && entries.iter().all(EntryDef::is_plain)
    }

    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            entries,
            cap: _,
            placement: _,
        } = self;
        entries.iter().for_each(|entry| entry.add_exprs(all));
    }
}

impl EntryDef {
    /// An entry with no name, and nothing beyond a plain schedule's.
    pub fn new(plain: Entry, kind: Kind) -> Self {
        Self {
            name: String::new(),
            kind,
            plain,
            count: None,
            cap: None,
            placement: Placement::default(),
        }
    }

    /// Whether a plain schedule can hold it.
    pub fn is_plain(&self) -> bool {
        let Self {
            name: _,
            kind: _,
            plain: _,
            count,
            cap,
            placement,
        } = self;
        count.is_none() && cap.is_none() && *placement == Placement::default()
    }

    fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            kind: _,
            plain: _,
            count,
            cap: _,
            placement: _,
        } = self;
        all.extend(count);
    }
}
