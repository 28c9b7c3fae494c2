//! Completes a `use`: its template, the names of its parameters, and for each argument the sort of thing that the
//! template's body needs.

use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BUILTINS, FIELDS, ValueType};
use wavesmith_syntax::{Block, Expr, ExprKind, Head, Item, Name, Source};

use super::context::{Token, Typing};
use super::item::CompletionKind;
use super::list::CompletionList;
use super::values::any_value;
use crate::analysis::Analysis;
use crate::features::hover;
use crate::templates::Template;
use crate::tree;

/// The most templates that an argument is followed through.
const MAX_FOLLOWED: usize = 32;

pub(super) fn complete(list: &mut CompletionList<'_>, head: &[Token<'_>]) {
    let context = list.context;
    let mut calls = context.calls();
    match (head, calls.next()) {
        ([], _) => templates(list),
        ([.., Token::Sign(')')], None) if context.bracket().is_none() => {
            list.words(&[("as", "puts a name before the segments, camps, tables, signals and checkpoints that it declares")]);
        }
        (_, Some(call)) if call.is_use => {
            let Some(template) = Template::named(list.analysis, call.name) else {
                return;
            };
            let (name, value) = call.current();
            let active = call
                .active_parameter(template.parameters)
                .map(|it| &template.parameters[it]);
            if name.is_none() && value.is_empty() && context.typing == Typing::Word {
                let colon = if list.rest_of_line().starts_with(':') {
                    ""
                } else {
                    ": "
                };
                for (_, it) in template
                    .parameters
                    .iter()
                    .enumerate()
                    .filter(|(at, it)| !call.is_given(*at, it))
                {
                    let documentation = list.documentation(|out| out.doc(it.doc.as_deref()));
                    let default = it
                        .default
                        .as_ref()
                        .map(|it| list.analysis.sources.slice(template.file.at(it.span)));
                    let item = list.add(
                        &format!("{}:", it.name.text),
                        CompletionKind::Field,
                        &format!("{}{colon}", it.name.text),
                    );
                    item.detail = Some(default.map_or("parameter".to_owned(), |it| {
                        format!(
                            "parameter, {} if left out",
                            crate::markup::words::shortened(it, 32)
                        )
                    }));
                    item.documentation = documentation.filter(|it| !it.is_empty());
                }
            }
            if name.is_some() || !call.follows_named() {
                let mut budget = MAX_FOLLOWED;
                match active.map(|it| sorts(list.analysis, template, &it.name.text, &mut budget)) {
                    Some(Some(sorts)) if value.is_empty() => list.names(sorts),
                    Some(None) => any_value(list, value),
                    _ => {}
                }
            }
        }
        (_, Some(call)) => any_value(list, call.current().1),
        _ => {}
    }
}

fn templates(list: &mut CompletionList<'_>) {
    if list.context.typing != Typing::Word {
        return;
    }
    let analysis = list.analysis;
    let own = Template::around(analysis, FileId::ROOT, list.context.typed.end).map(|it| it.symbol);
    let has_parentheses = list.rest_of_line().starts_with('(');
    for (id, symbol) in analysis
        .names()
        .symbols()
        .filter(|(id, it)| it.kind == SymbolKind::Template && own != Some(*id))
    {
        let required = Template::of(analysis, id)
            .into_iter()
            .flat_map(|it| it.parameters)
            .filter(|it| it.default.is_none());
        let mut position = 0;
        let all = Template::of(analysis, id).map_or(&[][..], |it| it.parameters);
        let stops: Vec<_> = required
            .map(|it| {
                position += 1;
                // One that follows a default can only be given by name.
                match all.get(position - 1) == Some(it) {
                    true => format!("${{{position}:{}}}", it.name.text),
                    false => format!("{}: ${position}", it.name.text),
                }
            })
            .collect();
        let (name, documentation) = (
            &symbol.name,
            list.documentation(|out| hover::summary(out, analysis, FileId::ROOT, id)),
        );
        let item = match (has_parentheses, stops.is_empty()) {
            (true, _) => list.add(name, CompletionKind::Function, name),
            (false, true) => list.add(name, CompletionKind::Function, &format!("{name}()")),
            (false, false) => list.add_snippet(
                name,
                CompletionKind::Function,
                &format!("{name}({})", stops.join(", ")),
                &format!("{name}("),
            ),
        };
        item.detail = Some("template".to_owned());
        item.documentation = documentation;
    }
}

/// What a parameter must name, going by the first place where the body takes it as a name. `None` for a value.
fn sorts(
    analysis: &Analysis,
    template: Template<'_>,
    parameter: &str,
    budget: &mut usize,
) -> Option<&'static [SymbolKind]> {
    *budget = budget.checked_sub(1)?;
    sorts_in(
        analysis,
        template.statement.block.as_ref()?,
        parameter,
        budget,
    )
}

fn sorts_in(
    analysis: &Analysis,
    block: &Block,
    parameter: &str,
    budget: &mut usize,
) -> Option<&'static [SymbolKind]> {
    block.items.iter().find_map(|item| {
        let own = match item {
            Item::Field(field) => sorts_of_field(&field.name, &field.value, parameter),
            Item::Statement(statement) => {
                sorts_of_head(analysis, &statement.head, parameter, budget)
            }
            Item::Junk(_) => None,
        };
        own.or_else(|| {
            tree::values(item)
                .into_iter()
                .find_map(|it| sorts_of_call(it, parameter))
        })
        .or_else(|| sorts_in(analysis, item.block()?, parameter, budget))
    })
}

fn sorts_of_field(name: &Name, value: &Expr, parameter: &str) -> Option<&'static [SymbolKind]> {
    let mut fields = FIELDS
        .iter()
        .filter(|it| it.name == name.text && is_name(value, parameter));
    fields.find_map(|field| match &field.value {
        ValueType::Name(kind) => Some(std::slice::from_ref(kind)),
        ValueType::Spots => Some(&[SymbolKind::Spots, SymbolKind::Volume]),
        _ => None,
    })
}

fn sorts_of_head(
    analysis: &Analysis,
    head: &Head,
    parameter: &str,
    budget: &mut usize,
) -> Option<&'static [SymbolKind]> {
    use SymbolKind::*;
    let (name, sorts): (&Name, &'static [SymbolKind]) = match head {
        Head::Spawn {
            source: Source::Squad { kinds, .. },
            ..
        } => (kinds.iter().find(|it| it.text == parameter)?, &[Kind]),
        Head::Spawn {
            source: Source::Kind(name),
            ..
        }
        | Head::Entry { name }
        | Head::Boss { name } => (name, &[Kind]),
        Head::Spawn {
            source: Source::Table(name),
            ..
        }
        | Head::Weight { table: name, .. } => (name, &[Table]),
        Head::Goto { segment } => (segment, &[Segment]),
        Head::Emit { name } => (name, &[Event]),
        Head::Set { signal, .. } => (signal, &[Signal]),
        Head::Dismiss { target } => (target, &[Spawn, Phase, Camp, Kind]),
        Head::Use {
            template,
            arguments,
            ..
        } => {
            let position = arguments
                .iter()
                .position(|it| is_name(&it.value, parameter))?;
            let inner = crate::templates::Template::named(analysis, &template.text)?;
            let name = arguments[position]
                .name
                .as_ref()
                .or(inner.parameters.get(position).map(|it| &it.name))?;
            return self::sorts(analysis, inner, &name.text, budget);
        }
        _ => return None,
    };
    (name.text == parameter).then_some(sorts)
}

fn sorts_of_call(value: &Expr, parameter: &str) -> Option<&'static [SymbolKind]> {
    if let ExprKind::Call {
        function,
        arguments,
    } = &value.kind
        && arguments.iter().any(|it| is_name(it, parameter))
        && let Some(info) = BUILTINS
            .iter()
            .find(|it| it.name == function.text && !it.names.is_empty())
    {
        return Some(info.names);
    }
    value.children().find_map(|it| sorts_of_call(it, parameter))
}

fn is_name(value: &Expr, parameter: &str) -> bool {
    matches!(&value.kind, ExprKind::Name(name) if name.text == parameter)
}
