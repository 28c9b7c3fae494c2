//! An expression as the evaluator sees it.

use std::fmt;

use wavesmith_syntax::{Expr, ExprKind, Number, UnaryOp, Unit};

use crate::Location;
use crate::resolve::{ScopeId, Site};

/// An expression, and the context that it is evaluated in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    pub expr: &'a Expr,
    pub site: Site,
    /// The scope whose phases a name may mean. It differs from the site's inside a constant, since a ramp or vector
    /// such as `(alive(rush), 0)` means the phase of the segment that uses the constant.
    pub used_in: ScopeId,
    /// The name of the constant that led here. Errors are shown there, since the constant itself is valid.
    pub via: Option<Location>,
    pub role: Role<'a>,
}

/// What a message calls the thing that a value is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role<'a> {
    Word(&'a str),
    Phrase(&'static str),
}

impl fmt::Display for Role<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Phrase(phrase) => f.write_str(phrase),
        }
    }
}

impl<'a> Node<'a> {
    pub fn new(site: Site, expr: &'a Expr, role: Role<'a>) -> Self {
        Self {
            expr,
            site,
            used_in: site.scope,
            via: None,
            role,
        }
    }

    pub fn kind(self) -> &'a ExprKind {
        &self.expr.kind
    }

    /// Where an error in its use is shown.
    pub fn at(self) -> Location {
        self.via.unwrap_or(self.written_at())
    }

    pub fn written_at(self) -> Location {
        self.site.at(self.expr.span)
    }

    pub fn child(self, expr: &'a Expr) -> Self {
        Self { expr, ..self }
    }

    pub fn in_role(self, role: Role<'a>) -> Self {
        Self { role, ..self }
    }

    /// Whether it is only digits, written here and not in a constant.
    pub fn is_digits(self) -> bool {
        let is_whole = |it: &Number| it.denominator == 1 && it.unit == Unit::None;
        self.via.is_none() && matches!(self.kind(), ExprKind::Number(it) if is_whole(it))
    }

    /// Its number, if it is a literal with or without a minus sign.
    pub fn literal(self) -> Option<Number> {
        match self.kind() {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Unary {
                op: UnaryOp::Negate,
                operand,
            } => self.child(operand).literal(),
            _ => None,
        }
    }
}
