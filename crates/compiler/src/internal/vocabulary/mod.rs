//! The words of the language, in one place. Checking, completion, hover and the reference page all read it.

mod builtins;
pub(crate) mod fields;
mod statements;
mod timing;

use std::sync::LazyLock;

use crate::SymbolKind;

pub use builtins::{BUILTINS, MEASURES};
pub use fields::FIELDS;
pub use statements::STATEMENTS;
pub use timing::{ReadAt, Timing};

/// What a pair of braces holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named after their keywords")]
pub enum BlockKind {
    /// The top level.
    File,
    Table,
    Entry,
    /// The `squad` of an entry, whose fields are named after kinds.
    Squad,
    /// The `line` of an entry.
    EntryLine,
    /// The `line` of a spawn, which has no count.
    SpawnLine,
    Ring,
    Phase,
    Cycle,
    /// The free-form fields of a `kind`, `with` or `emit`.
    Properties,
    Segment,
    Boss,
    Stage,
    /// The body of a rule, an `if`, an `else` or an `on death`.
    Actions,
    Spawn,
    Camp,
    Leash,
    Volume,
    Sphere,
    Prism,
    Expect,
    /// The `signals` of an `expect`, whose fields are named after signals.
    Signals,
}

impl BlockKind {
    /// What a message calls it, such as "an entry".
    pub fn noun(self) -> &'static str {
        match self {
            Self::File => "the top level",
            Self::Table => "a table",
            Self::Entry => "an entry",
            Self::Squad => "a squad",
            Self::EntryLine => "an entry's line",
            Self::SpawnLine => "a spawn's line",
            Self::Ring => "a ring",
            Self::Phase => "a phase",
            Self::Cycle => "a cycle",
            Self::Properties => "a block of properties",
            Self::Segment => "a segment",
            Self::Boss => "a boss",
            Self::Stage => "a stage",
            Self::Actions => "a block of actions",
            Self::Spawn => "a spawn",
            Self::Camp => "a camp",
            Self::Leash => "a leash",
            Self::Volume => "a volume",
            Self::Sphere => "a sphere",
            Self::Prism => "a prism",
            Self::Expect => "an expectation",
            Self::Signals => "a block of signals",
        }
    }

    /// The fields that it may have.
    pub fn fields(self) -> impl Iterator<Item = &'static FieldInfo> + Clone {
        static FIELDS_OF: LazyLock<Rows<FieldInfo>> =
            LazyLock::new(|| by_block(FIELDS, |it| std::slice::from_ref(&it.block)));
        self.rows(&FIELDS_OF)
    }

    /// The fields that it must have.
    pub(crate) fn required_fields(self) -> impl Iterator<Item = &'static FieldInfo> {
        static REQUIRED_OF: LazyLock<Rows<FieldInfo>> = LazyLock::new(|| {
            by_block(FIELDS, |it| match it.default {
                None => std::slice::from_ref(&it.block),
                Some(_) => &[],
            })
        });
        self.rows(&REQUIRED_OF)
    }

    /// One of its fields.
    pub fn field(self, name: &str) -> Option<&'static FieldInfo> {
        self.fields().find(|field| field.name == name)
    }

    /// The statements that it may hold.
    pub fn statements(self) -> impl Iterator<Item = &'static StatementInfo> + Clone {
        static STATEMENTS_OF: LazyLock<Rows<StatementInfo>> =
            LazyLock::new(|| by_block(STATEMENTS, |it| it.within));
        self.rows(&STATEMENTS_OF)
    }

    fn rows<T>(self, rows: &'static Rows<T>) -> impl Iterator<Item = &'static T> + Clone {
        rows.get(self as usize)
            .map_or(&[][..], Vec::as_slice)
            .iter()
            .copied()
    }

    /// One of its statements.
    pub fn statement(self, keyword: &str) -> Option<&'static StatementInfo> {
        self.statements().find(|it| it.keyword == keyword)
    }
}

/// The rows of a table, for each kind of block.
type Rows<T> = Vec<Vec<&'static T>>;

fn by_block<T>(table: &'static [T], blocks: fn(&'static T) -> &'static [BlockKind]) -> Rows<T> {
    let mut rows = Rows::new();
    for row in table {
        for &block in blocks(row) {
            rows.resize(rows.len().max(block as usize + 1), Vec::new());
            rows[block as usize].push(row);
        }
    }
    rows
}

/// What a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// A whole number.
    Whole,
    /// A whole number, or a draw between two.
    Count,
    /// Any number.
    Number,
    /// A percentage.
    Share,
    /// A number in the units of positions.
    Length,
    /// A time with its unit.
    Duration,
    /// So many in a second or a minute.
    Rate,
    /// A number, or a ramp between two.
    NumberRamp,
    /// A rate, or a ramp between two.
    RateRamp,
    /// `true` or `false`.
    Switch,
    /// Something that holds or does not, as the level plays.
    Condition,
    /// Two or three numbers in parentheses.
    Vector,
    /// A list of vectors.
    Vectors,
    /// Two corners.
    Box,
    /// A distance, or a span of distances.
    Band,
    /// A spot set or volume by name, or spots written in place.
    Spots,
    /// A list of tags.
    Tags,
    /// The name of something.
    Name(SymbolKind),
    /// The name of a property of kinds.
    Property,
    /// One of these words.
    Word(&'static [&'static str]),
    /// A player model, such as `kills 2/s`.
    Player,
    /// Text in quotes.
    Text,
}

impl ValueType {
    /// What the reference calls it.
    pub fn describe(self) -> String {
        let text = match self {
            Self::Whole => "whole number",
            Self::Count => "count or draw",
            Self::Number => "number",
            Self::Share => "percentage",
            Self::Length => "length",
            Self::Duration => "duration",
            Self::Rate => "rate",
            Self::NumberRamp => "number or ramp",
            Self::RateRamp => "rate or ramp",
            Self::Switch => "`true` or `false`",
            Self::Condition => "condition",
            Self::Vector => "vector",
            Self::Vectors => "list of vectors",
            Self::Box => "box",
            Self::Band => "length or span of lengths",
            Self::Spots => "spots",
            Self::Tags => "list of tags",
            Self::Name(kind) => kind.noun(),
            Self::Word(words) => return crate::words::quoted_list(words.iter().copied(), "or"),
            Self::Property => "property",
            Self::Player => "player",
            Self::Text => "text",
        };
        text.to_owned()
    }
}

/// One `name: value` of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Where it goes.
    pub block: BlockKind,
    /// The word before the colon.
    pub name: &'static str,
    /// What it takes.
    pub value: ValueType,
    /// When it is read, and whether it may be live.
    pub timing: Timing,
    /// What leaving it out means, in Markdown; `None` if it is required.
    pub default: Option<&'static str>,
    /// A typical value, as source text.
    pub example: &'static str,
    /// What it does, in Markdown.
    pub description: &'static str,
}

/// A declaration, rule, action or group of fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatementInfo {
    /// Its first word.
    pub keyword: &'static str,
    /// Where it may stand.
    pub within: &'static [BlockKind],
    /// What its braces hold.
    pub opens: Option<BlockKind>,
    /// A short use of it, on one line.
    pub example: &'static str,
    /// What an editor inserts, in the snippet syntax of the language server protocol.
    pub snippet: &'static str,
    /// What it does, in Markdown.
    pub description: &'static str,
}

/// A value or function that expressions can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltinInfo {
    /// Its name. `alive` has two rows, with parentheses and without.
    pub name: &'static str,
    /// How it is written, such as `min(a, b)`.
    pub signature: &'static str,
    /// What its argument may name; empty if it takes numbers, or nothing.
    pub names: &'static [SymbolKind],
    /// What it gives, in Markdown.
    pub description: &'static str,
}

impl BuiltinInfo {
    /// Whether it takes parentheses.
    pub fn is_function(&self) -> bool {
        self.signature.ends_with(')')
    }
}
