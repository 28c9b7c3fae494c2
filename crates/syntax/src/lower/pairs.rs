//! Pest's pairs, copied into one list. Pest's own count references and search their queue at every step, which costs
//! more than building the tree does.

use pest::Token;
use wavesmith_grammar::Rule;

/// A rule that matched. Those inside it follow it in the list.
pub(super) struct Node<'a> {
    rule: Rule,
    start: usize,
    text: &'a str,
    /// How many nodes it takes, itself included.
    length: usize,
}

/// Lists the pairs that pest made of `text`.
pub(super) fn flatten<'a>(text: &'a str, pairs: pest::iterators::Pairs<'a, Rule>) -> Vec<Node<'a>> {
    let tokens = pairs.tokens();
    let (mut nodes, mut open) = (Vec::with_capacity(tokens.len() / 2), Vec::new());
    for token in tokens {
        match token {
            Token::Start { rule, pos } => {
                open.push(nodes.len());
                nodes.push(Node {
                    rule,
                    start: pos.pos(),
                    text: "",
                    length: 1,
                });
            }
            Token::End { pos, .. } => {
                let index = open.pop().expect("a pair ends after it starts");
                let length = nodes.len() - index;
                let node = &mut nodes[index];
                (node.text, node.length) = (&text[node.start..pos.pos()], length);
            }
        }
    }
    nodes
}

/// A node and all that is inside it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    node: &'a Node<'a>,
    inner: &'a [Node<'a>],
}

impl<'a> Pair<'a> {
    pub fn as_rule(&self) -> Rule {
        self.node.rule
    }

    pub fn as_str(&self) -> &'a str {
        self.node.text
    }

    pub fn start(&self) -> usize {
        self.node.start
    }

    pub fn end(&self) -> usize {
        self.node.start + self.node.text.len()
    }

    pub fn into_inner(self) -> Pairs<'a> {
        Pairs(self.inner)
    }
}

/// Pairs that stand side by side.
#[derive(Clone)]
pub(super) struct Pairs<'a>(pub &'a [Node<'a>]);

impl<'a> Pairs<'a> {
    pub fn peek(&self) -> Option<Pair<'a>> {
        let node = self.0.first()?;
        let inner = &self.0[1..node.length];
        Some(Pair { node, inner })
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Pair<'a>) -> bool) -> Option<Pair<'a>> {
        let pair = self.peek().filter(is_wanted)?;
        self.0 = &self.0[pair.node.length..];
        Some(pair)
    }
}

impl<'a> Iterator for Pairs<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.next_if(|_| true)
    }
}
