//! Tables and their entries.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Blueprint, Cast, Entry, Expr, Placement, SpawnDef, Subject};
use crate::base::{Kind, NamedEntryId, Ratio, TableId, UNCAPPED, WithId};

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
    /// Its `cap`, if that is live. `cap` is then no limit.
    pub live_cap: Option<Expr>,
    /// Its `pick`.
    pub pick: Pick,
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
    /// What it gives in place of one kind. `kind` is then the first that it could give, and the cost in `plain`
    /// is the least that a pick of it could cost. Only the load checks and the tools look at those two.
    pub contents: Option<Contents>,
    /// Its `while`.
    pub gate: Option<Expr>,
    /// Its `weight`, if that is live. The weight in `plain` is then 1.
    pub live_weight: Option<Expr>,
    /// Its `cap`, if that is live. `cap` is then `None`.
    pub live_cap: Option<Expr>,
    /// Its `with`.
    pub with: Option<WithId>,
}

/// How a table's entry is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Pick {
    #[default]
    Random,
    Shuffled,
    InTurn,
}

/// What an entry gives, if that is not one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Contents {
    Squad(Vec<SquadMember>),
    Table(TableId),
}

/// One line of a `squad`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SquadMember {
    /// The named entry of its kind.
    pub entry: NamedEntryId,
    /// Read at each pick.
    pub count: Expr,
}

/// What `spend` pays for one member of a kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Price {
    /// Which kind.
    pub kind: Kind,
    /// Above 0.
    pub price: Ratio,
}

impl Contents {
    /// The most lines in a squad.
    pub const MAX_SQUAD_KINDS: usize = 16;
    /// The most entries that one pick goes through, the last included.
    pub const MAX_PATH: usize = 5;
    /// The most entries that a table which holds others may have with them written out.
    pub const MAX_ENTRIES: usize = 4096;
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
            live_cap: None,
            pick: Pick::Random,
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
            live_cap,
            pick,
        } = self;
        *placement == Placement::default()
            && live_cap.is_none()
            && *pick == Pick::Random
            && entries.iter().all(EntryDef::is_plain)
    }

    /// Whether a pick from it takes more than constant weights and caps.
    pub fn is_scripted(&self) -> bool {
        self.live_cap.is_some()
            || self.pick != Pick::Random
            || self.entries.iter().any(EntryDef::is_scripted)
    }

    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            entries,
            cap: _,
            placement,
            live_cap,
            pick: _,
        } = self;
        all.extend(live_cap);
        placement.add_exprs(all);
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
            contents: None,
            gate: None,
            live_weight: None,
            live_cap: None,
            with: None,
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
            with,
            contents: _,
            gate: _,
            live_weight: _,
            live_cap: _,
        } = self;
        count.is_none()
            && cap.is_none()
            && with.is_none()
            && *placement == Placement::default()
            && !self.is_scripted()
    }

    fn is_scripted(&self) -> bool {
        self.contents.is_some()
            || self.gate.is_some()
            || self.live_weight.is_some()
            || self.live_cap.is_some()
    }

    /// Its lines, if it is a squad.
    pub fn squad(&self) -> &[SquadMember] {
        match &self.contents {
            Some(Contents::Squad(squad)) => squad,
            _ => &[],
        }
    }

    /// The table in which it picks again, if it does.
    pub fn inner_table(&self) -> Option<TableId> {
        match self.contents {
            Some(Contents::Table(table)) => Some(table),
            _ => None,
        }
    }

    fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            kind: _,
            plain: _,
            count,
            cap: _,
            placement,
            contents: _,
            gate,
            live_weight,
            live_cap,
            with: _,
        } = self;
        all.extend([count, gate, live_weight, live_cap].into_iter().flatten());
        all.extend(self.squad().iter().map(|member| &member.count));
        placement.add_exprs(all);
    }
}

impl Blueprint {
    /// Whether a table can give members of a kind, or of a table: itself or one inside it.
    pub fn table_gives(&self, table: TableId, subject: Subject) -> bool {
        let gives = |entry: &EntryDef| match (&entry.contents, subject) {
            (&Some(Contents::Table(inner)), _) => self.table_gives(inner, subject),
            (Some(Contents::Squad(squad)), Subject::Kind(kind)) => {
                (squad.iter()).any(|it| self.named_entries[it.entry].kind == kind)
            }
            _ => subject == Subject::Kind(entry.kind),
        };
        match subject {
            Subject::Label(_) | Subject::Phase(_) | Subject::Camp(_) => false,
            _ => subject == Subject::Table(table) || self.tables[table].entries.iter().any(gives),
        }
    }

    /// Whether a spawn can give members of a subject.
    pub fn spawn_gives(&self, spawn: &SpawnDef, subject: Subject) -> bool {
        match (subject, &spawn.cast) {
            (Subject::Label(label), _) => spawn.label == Some(label),
            (_, &Cast::Table(table)) => self.table_gives(table, subject),
            (_, Cast::Named(entries)) => {
                (entries.iter()).any(|&it| subject == Subject::Kind(self.named_entries[it].kind))
            }
        }
    }

    /// Each kind that an entry can give, through squads and inner tables, perhaps more than once. The tables
    /// must not form a circle.
    pub fn visit_kinds(&self, entry: &EntryDef, visit: &mut dyn FnMut(Kind)) {
        match &entry.contents {
            None => visit(entry.kind),
            Some(Contents::Squad(squad)) => squad
                .iter()
                .for_each(|it| visit(self.named_entries[it.entry].kind)),
            &Some(Contents::Table(table)) => self.tables[table]
                .entries
                .iter()
                .for_each(|it| self.visit_kinds(it, visit)),
        }
    }
}
