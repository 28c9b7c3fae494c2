//! The tokens of a well-formed text, and where spaces go between them.

use std::collections::HashSet;

use crate::scan::{Kind, scan};
use crate::{Block, Class, Head, Span, classify, words};

pub(crate) struct Atom<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Whether a space goes before it, within a line.
    pub spaced: bool,
    /// Whether it is the `else` of an `if`, rather than a name.
    pub is_else: bool,
    /// For an opener, the atoms up to and including its closer. Otherwise 1.
    pub length: usize,
}

impl Atom<'_> {
    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, Kind::LineEnd | Kind::Comment)
    }
}

pub(crate) fn of<'a>(source: &'a str, tree: &Block) -> Vec<Atom<'a>> {
    let mut classes = classify(source, tree).into_iter().peekable();
    let mut elses = HashSet::new();
    find_elses(tree, &mut elses);
    let mut atoms: Vec<Atom> = Vec::new();
    let mut openers = Vec::new();
    // What the last token says about the next.
    let (mut after_value, mut holds_next, mut after_range) = (false, false, false);
    for token in scan(source) {
        let (kind, text) = (token.kind, &source[token.span.range()]);
        let class = classes
            .next_if(|(span, _)| *span == token.span)
            .map(|(_, class)| class);
        let clings = matches!(
            kind,
            Kind::Colon | Kind::Comma | Kind::Dot | Kind::CloseBracket
        ) || text == "..";
        let ends_range =
            after_range && (text == "-" || kind != Kind::Operator && !words::is_operator(text));
        let atom = Atom {
            kind,
            text,
            spaced: !(clings || holds_next || ends_range),
            is_else: text == "else" && elses.contains(&token.span),
            length: 1,
        };
        if !atom.is_trivia() {
            let is_sign = text == "-" && !after_value;
            holds_next = is_sign
                || matches!(kind, Kind::OpenBracket | Kind::Dot)
                || class == Some(Class::Function);
            after_range = text == "..";
            after_value = kind == Kind::CloseBracket
                || matches!(
                    class,
                    Some(Class::Name | Class::Bool | Class::Number | Class::Text)
                );
        }
        match kind {
            Kind::OpenBrace | Kind::OpenBracket => openers.push(atoms.len()),
            Kind::CloseBrace | Kind::CloseBracket => {
                if let Some(opener) = openers.pop() {
                    atoms[opener].length = atoms.len() - opener + 1;
                }
            }
            _ => {}
        }
        atoms.push(atom);
    }
    atoms
}

fn find_elses(block: &Block, found: &mut HashSet<Span>) {
    for statement in block.statements() {
        if let Head::Else { .. } = statement.head {
            found.insert(statement.keyword.span);
        }
        if let Some(inner) = &statement.block {
            find_elses(inner, found);
        }
    }
}
