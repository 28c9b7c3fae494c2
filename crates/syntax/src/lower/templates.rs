//! The heads of `template` and `use`.

use wavesmith_grammar::Rule;

use super::{Lowering, Pair, Pairs, next_if};
use crate::{Argument, Head, Parameter, Span};

impl<'a> Lowering<'a> {
    pub(super) fn template(&mut self, pairs: &mut Pairs<'a>) -> Head {
        Head::Template {
            name: self.name(pairs),
            parameters: self.named_list(pairs, Self::parameter).0,
        }
    }

    pub(super) fn use_template(&mut self, pairs: &mut Pairs<'a>) -> Head {
        let template = self.label(pairs, Some("a template"));
        let (arguments, parentheses) = self.named_list(pairs, Self::argument);
        Head::Use {
            template,
            arguments,
            parentheses,
            alias: self.named(pairs, Rule::AS),
        }
    }

    /// The elements in the parentheses that come next, and the span of those.
    fn named_list<T>(
        &mut self,
        pairs: &mut Pairs<'a>,
        element: fn(&mut Self, Pair<'a>) -> T,
    ) -> (Vec<T>, Span) {
        let Some(list) = pairs.next_if(|pair| pair.as_rule() != Rule::missing) else {
            return (Vec::new(), self.expected(pairs.next(), "`(`"));
        };
        let span = self.span(&list);
        let elements = self.in_bracket(list, |this, pairs| {
            pairs
                .filter(|pair| pair.as_rule() != Rule::missing)
                .map(|pair| element(this, pair))
                .collect()
        });
        (elements, span)
    }

    fn parameter(&mut self, pair: Pair<'a>) -> Parameter {
        let mut pairs = pair.into_inner();
        let name = self.name(&mut pairs);
        let doc = self.doc(name.span.start);
        let has_default = pairs.peek().is_some_and(|it| it.as_rule() != Rule::junk);
        let default = has_default.then(|| self.element(&mut pairs));
        while self.trailing_junk(&mut pairs).is_some() {}
        Parameter {
            span: Span::new(name.span.start, self.end),
            doc,
            name,
            default,
        }
    }

    fn argument(&mut self, pair: Pair<'a>) -> Argument {
        let mut pairs = pair.into_inner();
        let name = next_if(&mut pairs, Rule::word).map(|word| self.word(&word));
        let value = self.element(&mut pairs);
        let first = name.as_ref().map_or(value.span, |name| name.span);
        Argument {
            span: first.to(value.span),
            name,
            value,
        }
    }
}
