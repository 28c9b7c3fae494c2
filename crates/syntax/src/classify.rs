//! What each token of a text is, for highlighting.

use crate::scan::{Kind, scan};
use crate::{Block, Expr, ExprKind, Head, Item, Span, words};

/// What a token is. The same word can be a keyword in one place and a name in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// A word that the grammar asks for, or an operator that is a word.
    Keyword,
    /// The name of a field, or of an argument.
    Field,
    /// The name of a function that is called, or of a template.
    Function,
    /// Any other name, whether declared, used or built in.
    Name,
    /// `true` or `false`.
    Bool,
    /// A number with its unit.
    Number,
    /// Text with its quotes.
    Text,
    /// An operator that is not a word.
    Operator,
    /// A comment, with its slashes.
    Comment,
    /// A comment that starts with exactly three slashes.
    DocComment,
}

/// The tokens of a text that have a class, in order, given its tree. None of them spans a line end.
pub fn classify(text: &str, tree: &Block) -> Vec<(Span, Class)> {
    let mut known = Known(Vec::new());
    known.block(tree);
    known.0.sort_by_key(|(span, _)| *span);
    let class_of_word =
        |span: Span, word: &str| match known.0.binary_search_by_key(&span, |(span, _)| *span) {
            Ok(index) => known.0[index].1,
            Err(_) if matches!(word, "true" | "false") => Class::Bool,
            Err(_)
                if words::CLAUSE_WORDS.contains(&word)
                    || matches!(word, "step" | "spawn" | "if") =>
            {
                Class::Keyword
            }
            Err(_) => Class::Name,
        };
    let classified = scan(text).filter_map(|token| {
        let spelling = &text[token.span.range()];
        let class = match token.kind {
            Kind::Word => class_of_word(token.span, spelling),
            Kind::Number => Class::Number,
            Kind::Text | Kind::ForeignText | Kind::UnclosedText => Class::Text,
            Kind::Operator => Class::Operator,
            Kind::Comment if spelling.starts_with("///") && !spelling.starts_with("////") => {
                Class::DocComment
            }
            Kind::Comment => Class::Comment,
            _ => return None,
        };
        Some((token.span, class))
    });
    classified.collect()
}

/// The words whose class the tree tells.
struct Known(Vec<(Span, Class)>);

impl Known {
    fn block(&mut self, block: &Block) {
        for item in &block.items {
            match item {
                Item::Field(field) => {
                    self.0.push((field.name.span, Class::Field));
                    self.value(&field.value);
                }
                Item::Statement(statement) => {
                    self.0.push((statement.keyword.span, Class::Keyword));
                    self.head(&statement.head);
                }
                Item::Junk(_) => {}
            }
            item.block().into_iter().for_each(|block| self.block(block));
        }
    }

    fn head(&mut self, head: &Head) {
        if let Head::On { event } = head {
            self.0.push((event.span, Class::Keyword));
        }
        for (index, name) in head.names().into_iter().enumerate() {
            let class = match head {
                Head::Template { .. } | Head::Use { .. } if index == 0 => Class::Function,
                Head::Use { parentheses, .. } if name.span.start < parentheses.end => Class::Field,
                _ => Class::Name,
            };
            self.0.push((name.span, class));
        }
        for value in head.values() {
            self.value(value);
        }
    }

    fn value(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Name(name) => self.0.push((name.span, Class::Name)),
            ExprKind::Call { function, .. } => self.0.push((function.span, Class::Function)),
            ExprKind::Phrase { word, .. } => self.0.push((word.span, Class::Keyword)),
            _ => {}
        }
        value.children().for_each(|child| self.value(child));
    }
}
