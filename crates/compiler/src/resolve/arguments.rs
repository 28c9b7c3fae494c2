//! Matches the arguments of a `use` with its template's parameters, and declares the parameters for that use.

use foldhash::HashMap;
use wavesmith_syntax::{Argument, Expr, ExprKind, Span, Statement};

use super::symbols::Meaning;
use super::templates::Template;
use super::{Site, Space, Symbols, Value};
use crate::report::{Reporter, Reports};
use crate::suggest::{Speller, did_you_mean};
use crate::words::{quoted, quoted_list};
use crate::{Code, Diagnostic, Symbol, SymbolKind};

/// Stands for an argument that is not known.
static UNKNOWN: Expr = Expr {
    span: Span::at(0),
    kind: ExprKind::Error,
};

/// A `use`, and the template that it names.
pub(super) struct Call<'a, 't> {
    pub site: Site,
    pub statement: &'a Statement,
    pub arguments: &'a [Argument],
    pub parentheses: Span,
    pub template: &'t Template<'a>,
    /// Whether it was made up, so that it is no error for arguments to be missing.
    pub is_assumed: bool,
}

impl<'a> Call<'a, '_> {
    /// The argument for each parameter, or `None` where it has none. Fails if the arguments do not fit.
    pub fn match_arguments(
        &self,
        speller: &Speller,
        reporter: &mut Reporter,
    ) -> Option<Vec<Option<&'a Argument>>> {
        let lacks_parentheses = self.parentheses.range().is_empty();
        let damaged =
            self.statement.damaged || self.template.statement.damaged || lacks_parentheses;
        reporter.muted_if(damaged, |reporter| match self.assign(speller) {
            Ok(given) => Some(given),
            Err(error) => {
                let head = self.template.file.at(self.template.statement.head_span);
                reporter.fail(error.with_label(head, "the template is declared here"))
            }
        })
    }

    #[expect(clippy::result_large_err, reason = "a use has at most one")]
    fn assign(&self, speller: &Speller) -> Result<Vec<Option<&'a Argument>>, Diagnostic> {
        let (parameters, title) = (self.template.parameters, quoted(&self.template.name.text));
        let names = || parameters.iter().map(|it| it.name.text.as_str());
        let error = |span, message| Code::WrongArguments.error(self.site.at(span), message);
        let takes = || match parameters {
            [] => "it takes no arguments".to_owned(),
            _ => format!("it takes {}", quoted_list(names(), "and")),
        };
        let positions: HashMap<_, _> = names().zip(0..).collect();
        let (mut given, mut after_named) = (vec![None; parameters.len()], false);
        for (position, argument) in self.arguments.iter().enumerate() {
            let position = match &argument.name {
                None if after_named => {
                    let message =
                        "an argument without a name cannot follow one with a name".to_owned();
                    return Err(error(argument.span, message)
                        .with_help("put it first, or write it like `name: value`"));
                }
                None if position >= parameters.len() => {
                    return Err(error(
                        argument.span,
                        format!("{title} does not take this many arguments"),
                    )
                    .with_help(takes()));
                }
                None => position,
                Some(name) => *positions.get(&*name.text).ok_or_else(|| {
                    let error = error(
                        name.span,
                        format!("{title} has no parameter {}", quoted(&name.text)),
                    );
                    match speller.nearest(&name.text, names()) {
                        Some(meant) => did_you_mean(error, meant),
                        None => error.with_help(takes()),
                    }
                })?,
            };
            after_named |= argument.name.is_some();
            if let Some(earlier) = given[position].replace(argument) {
                let message = format!("{} is given twice", quoted(&parameters[position].name.text));
                return Err(error(argument.span, message)
                    .with_label(self.site.at(earlier.span), "it is first given here"));
            }
        }
        let missing = parameters
            .iter()
            .zip(&given)
            .filter(|(it, given)| given.is_none() && it.default.is_none());
        let missing: Vec<_> = missing.map(|(it, _)| it.name.text.as_str()).collect();
        match missing.first() {
            Some(first) if !self.is_assumed => {
                let message = format!(
                    "{title} needs {}",
                    quoted_list(missing.iter().copied(), "and")
                );
                Err(error(self.parentheses, message)
                    .with_help(format!("give it by position, or as `{first}: …`")))
            }
            _ => Ok(given),
        }
    }

    /// Declares the parameters in the scope of `body`. Each becomes one of `values`, like a constant.
    pub fn declare_parameters(
        &self,
        given: Option<&[Option<&'a Argument>]>,
        body: Site,
        symbols: &mut Symbols<'a>,
        values: &mut Vec<Value<'a>>,
    ) {
        for (position, parameter) in self.template.parameters.iter().enumerate() {
            let name = &parameter.name;
            if name.is_missing()
                || symbols
                    .find_in(body.scope, Space::Value, &name.text)
                    .is_some()
            {
                continue;
            }
            let argument = given.and_then(|given| given[position]);
            let (site, expr) = match (argument, &parameter.default) {
                (Some(argument), _) => (self.site, &argument.value),
                (None, Some(default)) if given.is_some() => {
                    (default_site(default, body, symbols), default)
                }
                _ => (body, &UNKNOWN),
            };
            let meaning = match &expr.kind {
                ExprKind::Error => Meaning::Unknown,
                ExprKind::Name(name) => symbols.meaning(site, name),
                _ => Meaning::Value,
            };
            let name_at = body.at(name.span);
            let symbol = Symbol {
                doc: parameter.doc.clone(),
                parent: Some(self.template.symbol),
                ..Symbol::new(SymbolKind::Parameter, &name.text, name_at, position)
            };
            let symbol = symbols.add(body.scope, &name.text, symbol, values.len());
            let written = (expr.kind != ExprKind::Error).then(|| site.at(expr.span));
            symbols.set_argument(symbol, meaning, written);
            if let Some(label) = argument.and_then(|it| it.name.as_ref()) {
                symbols.record_mention(symbol, self.site.at(label.span));
            }
            values.push(Value {
                name: &name.text,
                name_at,
                symbol: Some(symbol),
                expr,
                site,
                signal: None,
                damaged: written.is_none(),
                replaces: None,
            });
        }
    }
}

/// A default may use the parameters before it, which are all that `body` has so far. Any other name is the level's, so
/// `foes: foes` is no circle.
fn default_site<'a>(default: &'a Expr, body: Site, symbols: &mut Symbols<'a>) -> Site {
    let scope = symbols.add_scope_beside(body.scope);
    let mut pending = vec![default];
    while let Some(expr) = pending.pop() {
        pending.extend(expr.children());
        if let ExprKind::Name(name) = &expr.kind
            && let Some(earlier) = symbols.find_in(body.scope, Space::Value, &name.text)
        {
            symbols.bind(scope, Space::Value, &name.text, earlier);
        }
    }
    Site { scope, ..body }
}
