//! The parser's view of each token, by line and column, for the editor panel's colours.

use godot::prelude::*;
use wavesmith_syntax::{Class, classify, parse};

pub fn by_line(text: &str) -> Array<VarDictionary> {
    let mut tokens = classify(text, &parse(text).tree).into_iter().peekable();
    let (mut start, mut token_end) = (0, 0);
    let lines = text.split('\n').map(|line| {
        let mut classes = VarDictionary::new();
        for (column, (offset, character)) in line.char_indices().enumerate() {
            if let Some((span, class)) = tokens.next_if(|(span, _)| span.start <= start + offset) {
                classes.set(column as i64, name(class));
                token_end = span.end;
            } else if start + offset >= token_end && !character.is_whitespace() {
                // Brackets and commas have no class, and would keep the colour of the token before them.
                classes.set(column as i64, name(Class::Operator));
            }
        }
        start += line.len() + 1;
        classes
    });
    lines.collect()
}

fn name(class: Class) -> &'static str {
    match class {
        Class::Keyword | Class::Bool => "keyword",
        Class::Field => "field",
        Class::Function => "function",
        Class::Number => "number",
        Class::Text => "text",
        Class::Operator => "operator",
        Class::Comment | Class::DocComment => "comment",
        _ => "name",
    }
}
