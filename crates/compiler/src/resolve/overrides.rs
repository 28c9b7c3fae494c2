//! Puts the values that were set from outside in place of their constants' own.

use super::{Program, ScopeId, Site, Space, Symbols, Value};
use crate::report::{Reporter, Reports};
use crate::sources::Override;
use crate::suggest::Speller;
use crate::words::{quoted, quoted_list};
use crate::{Code, Diagnostic, Sources, SymbolKind};

pub(super) fn apply<'a>(
    sources: &'a Sources,
    program: &mut Program<'a>,
    symbols: &Symbols<'a>,
    reporter: &mut Reporter,
) {
    for setting in sources.overrides() {
        let found = symbols.find_in(ScopeId::LEVEL, Space::Value, &setting.name);
        let Some(symbol) = found.filter(|&it| symbols.get(it).kind == SymbolKind::Constant) else {
            if !symbols.may_be_declared(&setting.name) {
                reporter.report(no_such_constant(sources, symbols, setting));
            }
            continue;
        };
        let Some(expr) = &setting.value else {
            continue;
        };
        // The old value is still evaluated, without a name, to check it and to learn its unit.
        let slot = symbols.slot(symbol);
        let old = program.values[slot];
        program.values[slot] = Value {
            expr,
            site: Site {
                file: setting.file,
                ..Site::default()
            },
            damaged: false,
            replaces: Some(program.values.len()),
            ..old
        };
        program.values.push(Value {
            symbol: None,
            ..old
        });
    }
}

fn no_such_constant(sources: &Sources, symbols: &Symbols<'_>, setting: &Override) -> Diagnostic {
    let name = setting.name.as_str();
    let at = setting.file.at(sources.parse(setting.file).tree.span);
    let find = |name| {
        symbols
            .find_in(ScopeId::LEVEL, Space::Value, name)
            .map(|it| symbols.get(it))
    };
    if let Some(signal) = find(name) {
        let message = format!(
            "{} is a signal, and only a constant can be replaced",
            quoted(name)
        );
        return Code::UnknownName
            .error(at, message)
            .with_label(signal.definition, "it is declared here")
            .with_help(format!(
                "to play with another starting value, write `--signal {name}=…`"
            ));
    }
    let constants = || {
        let names = symbols.names(ScopeId::LEVEL, Space::Value);
        names.filter(|name| find(name).is_some_and(|it| it.kind == SymbolKind::Constant))
    };
    let help = match Speller::default().nearest(name, constants()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if constants().next().is_some() => {
            format!("it can be {}", quoted_list(constants(), "or"))
        }
        None => format!("declare it with `const {name}: …`"),
    };
    let message = format!("there is no top-level constant called {}", quoted(name));
    Code::UnknownName.error(at, message).with_help(help)
}
