#![expect(
    missing_docs,
    reason = "each variant's documentation shows its fields in place"
)]

use super::{Expr, Name};
use crate::Span;

/// What a statement says between its keyword and its block.
///
/// `{ }` marks a required block and `[{ }]` an optional one. The other statements take none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Head {
    /// `import PATH`, where the path is an [`ExprKind::Text`](super::ExprKind::Text) or an error.
    Import { path: Expr },
    /// `const NAME: VALUE`
    Const { name: Name, value: Expr },
    /// `signal NAME: VALUE`
    Signal { name: Name, value: Expr },
    /// `spots NAME: VALUE`
    Spots { name: Name, value: Expr },
    /// `kind NAME [extends PARENT] [{ }]`
    Kind { name: Name, parent: Option<Name> },
    /// `table NAME { }`
    Table { name: Name },
    /// `entry NAME [{ }]`
    Entry { name: Name },
    /// `phase NAME [TIMING] { }`. Leaving the timing out is not a syntax error.
    Phase { name: Name, timing: Option<Timing> },
    /// `lull TIME [TRIGGER]`. The time is a length with a trigger, and a span without.
    Lull {
        time: Expr,
        trigger: Option<LullTrigger>,
    },
    /// `segment NAME [repeat REPEAT] { }`
    Segment { name: Name, repeat: Option<Repeat> },
    /// `boss NAME { }`
    Boss { name: Name },
    /// `stage NAME [when CONDITION] { }`
    Stage { name: Name, condition: Option<Expr> },
    /// `on EVENT { }`, as in `on death`.
    On { event: Name },
    /// `camp NAME { }`
    Camp { name: Name },
    /// `volume NAME [extends PARENT] { }`
    Volume { name: Name, parent: Option<Name> },
    /// `expect TITLE { }`, where the title is an [`ExprKind::Text`](super::ExprKind::Text) or an error.
    Expect { title: Expr },
    /// `check CONDITION [in SHARE of seeds]`
    Check {
        condition: Expr,
        share: Option<Expr>,
    },
    /// `at|when|whenever VALUE [every EVERY] [times TIMES] [until UNTIL] { }`. The grammar takes any of the
    /// three clauses without the others.
    Rule {
        trigger: Trigger,
        value: Expr,
        every: Option<Box<Expr>>,
        times: Option<Box<Expr>>,
        until: Option<Box<Expr>>,
    },
    /// `if CONDITION { }`
    If { condition: Expr },
    /// `else [if CONDITION] { }`. It is an item of its own, and the item before it in its block is always an
    /// [`If`](Self::If) or an `Else` that has a condition.
    Else { condition: Option<Expr> },
    /// `spawn COUNT SOURCE [as ALIAS] [{ }]`
    Spawn {
        count: Count,
        source: Source,
        alias: Option<Name>,
    },
    /// `dismiss TARGET`
    Dismiss { target: Name },
    /// `emit NAME [{ }]`
    Emit { name: Name },
    /// `set SIGNAL: VALUE`
    Set { signal: Name, value: Expr },
    /// `weight TABLE.ENTRY: VALUE`
    Weight {
        table: Name,
        entry: Name,
        value: Expr,
    },
    /// `scroll SPEED`
    Scroll { speed: Expr },
    /// `checkpoint NAME`
    Checkpoint { name: Name },
    /// `goto SEGMENT`
    Goto { segment: Name },
    /// `template NAME(PARAMETERS) { }`
    Template {
        name: Name,
        parameters: Vec<Parameter>,
    },
    /// `use TEMPLATE(ARGUMENTS) [as ALIAS]`. The span of the parentheses includes both, and is empty if they are
    /// missing.
    Use {
        template: Name,
        arguments: Vec<Argument>,
        parentheses: Span,
        alias: Option<Name>,
    },
    /// `WORD { }`, for any word that starts no other statement: `cycle`, `line`, `ring`, `squad`, `with`, `leash`,
    /// `sphere`, `prism`, `signals`, or one that means nothing. The word is the statement's keyword. It may be
    /// `use`, `template`, or an `else` that follows no `if`, since a group of properties can have any name.
    Group,
}

/// `NAME` or `NAME: DEFAULT`, in the head of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// All of it, without its doc comment.
    pub span: Span,
    /// The `///` lines above it, without their slashes, joined by `\n`.
    pub doc: Option<String>,
    pub name: Name,
    pub default: Option<Expr>,
}

/// `VALUE` or `NAME: VALUE`, in a `use`. The grammar takes the two forms in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// All of it.
    pub span: Span,
    pub name: Option<Name>,
    pub value: Expr,
}

/// When a phase runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Timing {
    /// `0s..1min`, or whatever other expression stands there.
    Span(Expr),
    /// `for 2min`
    For(Expr),
}

/// What starts a phase's lull.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LullTrigger {
    /// `after 12 spawns`
    After(Expr),
    /// `on clear`, and where those two words are.
    OnClear(Span),
}

/// How often a segment runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// `repeat 10`
    Times(Expr),
    /// `repeat forever`, and where `forever` is.
    Forever(Span),
}

/// A rule's keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    At,
    When,
    Whenever,
}

/// How many a spawn gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Count {
    /// An expression.
    Value(Expr),
    /// `endless`, and where that word is.
    Endless(Span),
}

/// What a spawn gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// `grunt`
    Kind(Name),
    /// `from horde`
    Table(Name),
    /// `[heavy, medic]`. The span includes the brackets, and the list may be empty.
    Squad { kinds: Vec<Name>, span: Span },
}
