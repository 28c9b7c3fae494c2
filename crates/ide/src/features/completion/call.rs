//! A call that is still being typed, for completion and signature help.

use wavesmith_syntax::Parameter;

use super::context::{Context, Token};

/// A word and an opening parenthesis before the cursor.
pub(crate) struct Call<'c, 'a> {
    pub name: &'a str,
    /// Whether it is the template of a `use`, and not a function.
    pub is_use: bool,
    /// The tokens of each argument so far. The last is the one that the cursor is in.
    pub arguments: Vec<&'c [Token<'a>]>,
}

impl<'a> Context<'a> {
    /// The calls that the cursor is in, the innermost first.
    pub(crate) fn calls(&self) -> impl Iterator<Item = Call<'_, 'a>> {
        self.open.iter().rev().filter_map(|&open| {
            let (name, is_use) = match self.before[..=open] {
                // These words are keywords here: `if (a or b) { … }`.
                [_, _] | [Token::Word("else"), _, _] | [Token::Word("template"), _, _] => {
                    return None;
                }
                [Token::Word("use"), Token::Word(name), Token::Sign('(')] => (name, true),
                [.., Token::Word(name), Token::Sign('(')] => (name, false),
                _ => return None,
            };
            let mut depth = 0;
            let arguments = self.before[open + 1..].split(|token| {
                depth += i32::from(matches!(token, Token::Sign('(' | '[')))
                    - i32::from(matches!(token, Token::Sign(')' | ']')));
                depth == 0 && *token == Token::Sign(',')
            });
            Some(Call {
                name,
                is_use,
                arguments: arguments.collect(),
            })
        })
    }
}

impl<'c, 'a> Call<'c, 'a> {
    /// The argument that the cursor is in: its name, if it has one, and its value so far.
    pub(crate) fn current(&self) -> (Option<&'a str>, &'c [Token<'a>]) {
        named(self.arguments.last().copied().unwrap_or_default())
    }

    /// Whether an argument before the current one is for this parameter.
    pub(crate) fn is_given(&self, position: usize, parameter: &Parameter) -> bool {
        let earlier = self.arguments[..self.arguments.len() - 1]
            .iter()
            .enumerate();
        earlier
            .map(|(at, it)| (at, named(it).0))
            .any(|(at, name)| name.map_or(at == position, |it| it == parameter.name.text))
    }

    /// Whether an argument before the current one has a name, so that this one needs one too.
    pub(crate) fn follows_named(&self) -> bool {
        self.arguments
            .iter()
            .rev()
            .skip(1)
            .any(|it| named(it).0.is_some())
    }

    /// The index of the parameter that the current argument names, or else of the first that has no argument.
    pub(crate) fn active_parameter(&self, parameters: &[Parameter]) -> Option<usize> {
        let name = self.current().0;
        (0..parameters.len()).find(|&at| match name {
            Some(name) => parameters[at].name.text == name,
            None => !self.is_given(at, &parameters[at]),
        })
    }
}

fn named<'c, 'a>(argument: &'c [Token<'a>]) -> (Option<&'a str>, &'c [Token<'a>]) {
    match argument {
        [Token::Word(name), Token::Sign(':'), value @ ..] => (Some(name), value),
        value => (None, value),
    }
}
