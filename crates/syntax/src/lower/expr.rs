//! Values: gives the grammar's flat runs of operands and operators their precedence.

use wavesmith_grammar::Rule;

use super::{Lowering, Pair, Pairs, next_if};
use crate::error::syntax_error;
use crate::{BinaryOp, Code, Diagnostic, Expr, ExprKind, Span, UnaryOp, limits, number, recovery};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Power {
    Loosest,
    Or,
    And,
    Not,
    Comparison,
    Ramp,
    Range,
    Draw,
    Sum,
    Product,
    Negation,
}

fn infix(operator: &str) -> (Power, Option<BinaryOp>) {
    match operator {
        "or" => (Power::Or, Some(BinaryOp::Or)),
        "and" => (Power::And, Some(BinaryOp::And)),
        "<" => (Power::Comparison, Some(BinaryOp::Less)),
        "<=" => (Power::Comparison, Some(BinaryOp::LessOrEqual)),
        "==" => (Power::Comparison, Some(BinaryOp::Equal)),
        "!=" => (Power::Comparison, Some(BinaryOp::NotEqual)),
        ">=" => (Power::Comparison, Some(BinaryOp::GreaterOrEqual)),
        ">" => (Power::Comparison, Some(BinaryOp::Greater)),
        "->" => (Power::Ramp, None),
        ".." => (Power::Range, None),
        "to" => (Power::Draw, None),
        "+" => (Power::Sum, Some(BinaryOp::Add)),
        "-" => (Power::Sum, Some(BinaryOp::Subtract)),
        "*" => (Power::Product, Some(BinaryOp::Multiply)),
        "/" => (Power::Product, Some(BinaryOp::Divide)),
        _ => (Power::Product, Some(BinaryOp::Modulo)),
    }
}

/// The error for a second operator where the first does not chain.
fn chain(power: Power, first: Span, second: Span) -> Option<Diagnostic> {
    let (message, help) = match power {
        Power::Comparison => (
            "comparisons cannot be chained",
            "join them with `and`, as in `1 < x and x < 5`",
        ),
        Power::Ramp => (
            "a ramp has only a start and an end",
            "for more than one change, write a phase for each",
        ),
        Power::Range => (
            "a span has only a start and an end",
            "write it like `10s..1min`",
        ),
        Power::Draw => (
            "a draw has only a lowest and a highest value",
            "write it like `3 to 6`",
        ),
        _ => return None,
    };
    Some(
        syntax_error(Code::ChainedOperator, second, message)
            .label(first, "the first is here")
            .with_help(help),
    )
}

impl<'a> Lowering<'a> {
    /// An expression, with the clauses that only a ramp has.
    pub(super) fn value(&mut self, pairs: &mut Pairs<'a>) -> Expr {
        let mut value = self.expression(pairs);
        let Some(first) = pairs
            .peek()
            .filter(|pair| matches!(pair.as_rule(), Rule::IN | Rule::OVER))
        else {
            return value;
        };
        let (clause, word) = (self.span(&first), first.as_str());
        let count = self.clause(pairs, Rule::IN);
        if count.is_some() {
            self.label(pairs, Some("`steps`"));
        }
        let length = self.clause(pairs, Rule::OVER);
        value.span.end = self.end;
        if let ExprKind::Ramp {
            steps: steps @ None,
            over: over @ None,
            ..
        } = &mut value.kind
        {
            (*steps, *over) = (count.map(Box::new), length.map(Box::new));
            if self.faulty {
                value.kind = ExprKind::Error;
            }
        } else {
            let error = syntax_error(
                Code::UnexpectedText,
                clause,
                format!("`{word}` can only follow a ramp"),
            );
            self.fault(error.with_help(
                "a ramp has an arrow, as in `1 -> 4 in 4 steps` or `0/s -> 60/s over 3s`",
            ));
            value.kind = ExprKind::Error;
        }
        value
    }

    pub(super) fn expression(&mut self, pairs: &mut Pairs<'a>) -> Expr {
        self.tighter_than(Power::Loosest, pairs)
    }

    /// An error value, if the grammar found nothing here.
    pub(super) fn hole(&mut self, pairs: &mut Pairs<'a>, expected: &str) -> Option<Expr> {
        let missing = next_if(pairs, Rule::missing)?;
        Some(Expr {
            span: self.expected(Some(missing), expected),
            kind: ExprKind::Error,
        })
    }

    fn tighter_than(&mut self, floor: Power, pairs: &mut Pairs<'a>) -> Expr {
        let mut left = self.operand(pairs);
        let mut last = None;
        while let Some(pair) =
            pairs.next_if(|pair| pair.as_rule() == Rule::infix && infix(pair.as_str()).0 > floor)
        {
            let (power, op) = infix(pair.as_str());
            let op_span = self.take(&pair);
            let open = power == Power::Range && next_if(pairs, Rule::missing).is_some();
            let right = (!open).then(|| Box::new(self.tighter_than(power, pairs)));
            let span = Span::new(left.span.start, self.end);
            let first = Box::new(left);
            let mut kind = match (op, power, right) {
                (Some(op), _, Some(right)) => ExprKind::Binary {
                    op,
                    op_span,
                    left: first,
                    right,
                },
                (_, Power::Ramp, Some(to)) => ExprKind::Ramp {
                    from: first,
                    to,
                    steps: None,
                    over: None,
                },
                (_, Power::Draw, Some(high)) => ExprKind::Draw { low: first, high },
                (_, _, end) => ExprKind::Range { start: first, end },
            };
            if let Some((last_power, last_span)) = last.replace((power, op_span))
                && last_power == power
                && let Some(error) = chain(power, last_span, op_span)
            {
                self.fault(error);
                kind = ExprKind::Error;
            }
            left = Expr { span, kind };
        }
        left
    }

    fn operand(&mut self, pairs: &mut Pairs<'a>) -> Expr {
        let pair = match pairs.next() {
            Some(pair) if pair.as_rule() != Rule::missing => pair,
            missing => {
                return Expr {
                    span: self.expected(missing, "a value"),
                    kind: ExprKind::Error,
                };
            }
        };
        let span = self.take(&pair);
        let kind = match pair.as_rule() {
            Rule::number => number::read(pair.as_str())
                .map(ExprKind::Number)
                .unwrap_or_else(|flaw| {
                    self.fault(recovery::flawed_number(pair.as_str(), span, &flaw).0);
                    ExprKind::Error
                }),
            Rule::text => ExprKind::Text(unquote(pair.as_str())),
            Rule::prefix => self.prefixed(pair.as_str(), span, pairs),
            Rule::list => ExprKind::List(self.elements(pair).0),
            Rule::parentheses => self.parentheses(pair, span),
            Rule::phrase => {
                let mut pairs = pair.into_inner();
                ExprKind::Phrase {
                    word: self.label(&mut pairs, None),
                    value: Box::new(self.expression(&mut pairs)),
                }
            }
            _ => match (next_if(pairs, Rule::arguments), pair.as_str()) {
                (Some(list), _) => ExprKind::Call {
                    function: self.word(&pair),
                    arguments: self.elements(list).0,
                },
                (None, "true") => ExprKind::Bool(true),
                (None, "false") => ExprKind::Bool(false),
                (None, _) => ExprKind::Name(self.word(&pair)),
            },
        };
        Expr {
            span: Span::new(span.start, self.end),
            kind,
        }
    }

    fn prefixed(&mut self, prefix: &str, span: Span, pairs: &mut Pairs<'a>) -> ExprKind {
        if self.prefixes == limits::NESTING {
            self.fault(limits::too_many_prefixes(span));
            if let Some(last) = pairs.last() {
                self.take(&last);
            }
            return ExprKind::Error;
        }
        let (op, power) = match prefix {
            "-" => (UnaryOp::Negate, Power::Negation),
            _ => (UnaryOp::Not, Power::Not),
        };
        self.prefixes += 1;
        let operand = Box::new(self.tighter_than(power, pairs));
        self.prefixes -= 1;
        ExprKind::Unary { op, operand }
    }

    fn parentheses(&mut self, pair: Pair<'a>, span: Span) -> ExprKind {
        match self.elements(pair) {
            (elements, last_comma) if last_comma || elements.len() > 1 => {
                ExprKind::Vector(elements)
            }
            (mut elements, _) => elements.pop().map(|only| only.kind).unwrap_or_else(|| {
                self.fault(syntax_error(
                    Code::MissingPart,
                    span,
                    "expected a value between the parentheses",
                ));
                ExprKind::Error
            }),
        }
    }

    /// The values in a bracket, and whether a comma follows the last.
    pub(super) fn elements(&mut self, bracket: Pair<'a>) -> (Vec<Expr>, bool) {
        self.in_bracket(bracket, |this, pairs| {
            let mut elements = Vec::with_capacity(pairs.clone().count());
            while pairs.peek().is_some() {
                if next_if(pairs, Rule::last_comma).is_some() {
                    return (elements, true);
                }
                elements.push(this.element(pairs));
            }
            (elements, false)
        })
    }

    /// A value in a bracket. Unreadable text after it makes the whole an error.
    pub(super) fn element(&mut self, pairs: &mut Pairs<'a>) -> Expr {
        let mut element = self.value(pairs);
        while let Some(junk) = self.trailing_junk(pairs) {
            element = Expr {
                span: element.span.to(junk),
                kind: ExprKind::Error,
            };
        }
        element
    }

    /// Reads what a bracket holds, and reports it if it is never closed.
    pub(super) fn in_bracket<T>(
        &mut self,
        bracket: Pair<'a>,
        read: impl FnOnce(&mut Self, &mut Pairs<'a>) -> T,
    ) -> T {
        let (span, text) = (self.span(&bracket), bracket.as_str());
        self.end = span.start;
        let contents = read(self, &mut bracket.into_inner());
        if !text.ends_with(if text.starts_with('[') { ']' } else { ')' }) {
            self.fault(syntax_error(
                Code::UnclosedBracket,
                span,
                "this bracket is never closed",
            ));
        }
        self.end = span.end;
        contents
    }
}

fn unquote(quoted: &str) -> String {
    let mut text = String::with_capacity(quoted.len());
    let mut chars = quoted[1..quoted.len() - 1].chars().peekable();
    while let Some(c) = chars.next() {
        text.push(
            chars
                .next_if(|next| c == '\\' && matches!(next, '"' | '\\'))
                .unwrap_or(c),
        );
    }
    text
}
