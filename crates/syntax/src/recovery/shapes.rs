//! Remembers which shapes of head the grammar has accepted, so that it is asked once for `weight: 6`, `cost: 2` and
//! all their like. Most heads of a text with a mistake are sound, and asking costs more than all the rest of recovery.

use std::collections::HashSet;

use crate::piece::Piece;
use crate::scan::Kind;
use crate::{number, words};

/// A head's shape is its pieces without what the grammar does not look at: the digits of a number, the contents of
/// a text, and the letters of a word that is no keyword.
#[derive(Default)]
pub(super) struct ValidShapes {
    known: HashSet<Vec<u8>>,
    /// Scratch space.
    shape: Vec<u8>,
}

impl ValidShapes {
    /// Whether a head is valid. `ask` is called unless a head of the same shape was.
    pub fn is_valid(
        &mut self,
        head: &[Piece],
        has_block: bool,
        ask: impl FnOnce() -> bool,
    ) -> bool {
        // The value of `player` has a grammar of its own, and so has a block.
        if (head.iter()).any(|it| it.is("player") || it.kind == Kind::OpenBrace) {
            return ask();
        }
        self.shape.clear();
        self.shape.push(has_block.into());
        for piece in head {
            add_shape(piece, &mut self.shape);
        }
        if self.known.contains(&self.shape) {
            return true;
        }
        let is_valid = ask();
        if is_valid {
            self.known.insert(self.shape.clone());
        }
        is_valid
    }
}

fn add_shape(piece: &Piece, shape: &mut Vec<u8>) {
    // Neither is a byte of UTF-8.
    const UNIT: u8 = 0xFE;
    const END: u8 = 0xFF;
    shape.push(piece.kind as u8);
    match piece.kind {
        Kind::Word if !words::is_keyword(&piece.text) => {}
        Kind::Text => {}
        Kind::Number if let Ok(number) = number::read(&piece.text) => {
            shape.extend([UNIT, number.unit as u8]);
        }
        _ => shape.extend(piece.text.bytes()),
    }
    shape.push(END);
}

#[cfg(test)]
mod tests {
    use crate::words::is_keyword;

    const GRAMMAR: &str = include_str!("../../../../grammar/wave.pest");

    #[test]
    fn a_shape_keeps_every_word_that_the_grammar_looks_for() {
        // These are read only in a number or after `player`.
        let elsewhere = ["s", "t", "h", "ms", "min", "player", "kills", "lifetime"];
        let is_word = |it: &&str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_lowercase());
        let rules = GRAMMAR.lines().filter(|it| !it.starts_with("//"));
        let words = Vec::from_iter(rules.flat_map(|it| it.split('"')).filter(is_word));
        assert!(words.contains(&"whenever"));
        for word in words {
            assert!(is_keyword(word) || elsewhere.contains(&word), "{word}");
        }
    }
}
