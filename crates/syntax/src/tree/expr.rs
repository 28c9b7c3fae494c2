use super::Name;
use crate::Span;

/// Any value. Its depth is bounded, so it is safe to walk by recursion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    /// All of it. Parentheses that only group have no node: they are part of the span of what they hold.
    pub span: Span,
    /// What it is.
    pub kind: ExprKind,
}

/// The forms that a value takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    missing_docs,
    reason = "each variant's documentation shows its fields in place"
)]
pub enum ExprKind {
    /// `12`, `25%`, `1min30s`, `30/min`. A sign is a [`UnaryOp::Negate`] around it.
    Number(Number),
    /// `"text"`, without its quotes and with its escapes resolved.
    Text(String),
    /// `true` or `false`
    Bool(bool),
    /// A name, which may be a built-in value such as `time`.
    Name(Name),
    /// `FUNCTION(ARGUMENTS)`, for any word.
    Call {
        function: Name,
        arguments: Vec<Expr>,
    },
    /// `(1, 0)`: parentheses with a comma, of any length.
    Vector(Vec<Expr>),
    /// `[light, heavy]`
    List(Vec<Expr>),
    /// `OP OPERAND`
    Unary { op: UnaryOp, operand: Box<Expr> },
    /// `LEFT OP RIGHT`
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `LOW to HIGH`
    Draw { low: Box<Expr>, high: Box<Expr> },
    /// `START..END` or `START..`: a span of time, a box or a band of distance.
    Range {
        start: Box<Expr>,
        end: Option<Box<Expr>>,
    },
    /// `FROM -> TO [in STEPS steps] [over OVER]`
    Ramp {
        from: Box<Expr>,
        to: Box<Expr>,
        steps: Option<Box<Expr>>,
        over: Option<Box<Expr>>,
    },
    /// `WORD VALUE`, as in `kills 2/s` and `lifetime 4s`. Only the whole value of a field named `player`.
    Phrase { word: Name, value: Box<Expr> },
    /// A value that is missing (the span is empty) or could not be read. It has been reported.
    Error,
}

/// A number exactly as written: `numerator / denominator` of `unit`.
///
/// `1.5s` is 15/10 seconds and `25%` is 25/1 percent. A duration in several units is given in the last of
/// them: `1min30s` is 90/1 seconds. Both parts are below 10^30.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// The digits, without the decimal point.
    pub numerator: u128,
    /// A power of ten, the smallest that will do.
    pub denominator: u128,
    /// What follows the digits.
    pub unit: Unit,
    /// Whether it is written with a decimal point, as `1.0` is.
    pub has_point: bool,
}

/// What a number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// A bare number.
    None,
    /// `%`
    Percent,
    /// `t`
    Ticks,
    /// `ms`
    Milliseconds,
    /// `s`
    Seconds,
    /// `min`
    Minutes,
    /// `h`
    Hours,
    /// `/s`
    PerSecond,
    /// `/min`
    PerMinute,
    /// `/h`
    PerHour,
}

/// An operator before a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// `-`
    Negate,
    /// `not`
    Not,
}

/// An operator between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `or`
    Or,
    /// `and`
    And,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `>=`
    GreaterOrEqual,
    /// `>`
    Greater,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `mod`
    Modulo,
}
