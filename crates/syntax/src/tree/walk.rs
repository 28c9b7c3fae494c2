//! The parts of a node, for code that treats all nodes alike.

use super::{
    Block, Count, Expr, ExprKind, Head, Item, LullTrigger, Name, Repeat, Source, Statement, Timing,
};
use crate::Span;

impl Block {
    /// The statements directly in it.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.items.iter().filter_map(|item| match item {
            Item::Statement(statement) => Some(statement),
            _ => None,
        })
    }

    /// The path of each of its imports, and where that stands with its quotes.
    pub fn imports(&self) -> impl Iterator<Item = (Span, &str)> {
        self.statements()
            .filter_map(|statement| match &statement.head {
                Head::Import {
                    path:
                        Expr {
                            span,
                            kind: ExprKind::Text(written),
                        },
                } => Some((*span, written.as_str())),
                _ => None,
            })
    }
}

impl Expr {
    /// The values directly inside this one, in the order of the text.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (list, boxed): (&[Expr], [Option<&Box<Expr>>; 4]) = match &self.kind {
            ExprKind::Call {
                arguments: list, ..
            }
            | ExprKind::Vector(list)
            | ExprKind::List(list) => (list, [None; 4]),
            ExprKind::Unary { operand: only, .. } | ExprKind::Phrase { value: only, .. } => {
                (&[], [Some(only), None, None, None])
            }
            ExprKind::Binary { left, right, .. }
            | ExprKind::Draw {
                low: left,
                high: right,
                ..
            } => (&[], [Some(left), Some(right), None, None]),
            ExprKind::Range { start, end, .. } => (&[], [Some(start), end.as_ref(), None, None]),
            ExprKind::Ramp {
                from,
                to,
                steps,
                over,
                ..
            } => (&[], [Some(from), Some(to), steps.as_ref(), over.as_ref()]),
            ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_)
            | ExprKind::Error => (&[], [None; 4]),
        };
        list.iter()
            .chain(boxed.into_iter().flatten().map(Box::as_ref))
    }
}

impl Head {
    /// The head's values, in the order of the text.
    pub fn values(&self) -> Vec<&Expr> {
        match self {
            Self::Import { path: value }
            | Self::Const { value, .. }
            | Self::Signal { value, .. }
            | Self::Spots { value, .. }
            | Self::Set { value, .. }
            | Self::Weight { value, .. }
            | Self::Phase {
                timing: Some(Timing::Span(value) | Timing::For(value)),
                ..
            }
            | Self::Segment {
                repeat: Some(Repeat::Times(value)),
                ..
            }
            | Self::Stage {
                condition: Some(value),
                ..
            }
            | Self::Expect { title: value }
            | Self::If { condition: value }
            | Self::Else {
                condition: Some(value),
            }
            | Self::Spawn {
                count: Count::Value(value),
                ..
            }
            | Self::Scroll { speed: value } => vec![value],
            Self::Lull {
                time,
                trigger: Some(LullTrigger::After(count)),
            } => vec![time, count],
            Self::Lull { time, .. } => vec![time],
            Self::Template { parameters, .. } => {
                parameters.iter().flat_map(|it| &it.default).collect()
            }
            Self::Use { arguments, .. } => arguments.iter().map(|it| &it.value).collect(),
            Self::Check { condition, share } => [condition].into_iter().chain(share).collect(),
            Self::Rule {
                value,
                every,
                times,
                until,
                ..
            } => [value]
                .into_iter()
                .chain(
                    [every, times, until]
                        .into_iter()
                        .filter_map(Option::as_deref),
                )
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The names that the head declares or refers to outside its values, in the order of the text.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Const { name, .. }
            | Self::Signal { name, .. }
            | Self::Spots { name, .. }
            | Self::Table { name }
            | Self::Entry { name }
            | Self::Phase { name, .. }
            | Self::Segment { name, .. }
            | Self::Boss { name }
            | Self::Stage { name, .. }
            | Self::Camp { name }
            | Self::Dismiss { target: name }
            | Self::Emit { name }
            | Self::Set { signal: name, .. }
            | Self::Checkpoint { name }
            | Self::Goto { segment: name } => vec![name],
            Self::Kind { name, parent } | Self::Volume { name, parent } => {
                [name].into_iter().chain(parent).collect()
            }
            Self::Weight { table, entry, .. } => vec![table, entry],
            Self::Template { name, parameters } => [name]
                .into_iter()
                .chain(parameters.iter().map(|it| &it.name))
                .collect(),
            Self::Use {
                template,
                arguments,
                alias,
                ..
            } => [template]
                .into_iter()
                .chain(arguments.iter().flat_map(|it| &it.name))
                .chain(alias)
                .collect(),
            Self::Spawn {
                source: Source::Kind(name) | Source::Table(name),
                alias,
                ..
            } => [name].into_iter().chain(alias).collect(),
            Self::Spawn {
                source: Source::Squad { kinds, .. },
                alias,
                ..
            } => kinds.iter().chain(alias).collect(),
            _ => Vec::new(),
        }
    }
}
