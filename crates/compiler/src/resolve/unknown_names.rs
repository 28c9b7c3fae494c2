//! The error for a name that is not declared, with the best advice that can be found.

use wavesmith_syntax::Name;

use super::{ScopeId, Site, Space, Symbols};
use crate::suggest::{Speller, did_you_mean};
use crate::vocabulary::BUILTINS;
use crate::words::{list, quoted, quoted_list, with_article};
use crate::{Code, Diagnostic, Location, Sources, SymbolKind, edits};

/// The most names that are offered when none is near.
const MAX_OFFERED: usize = 8;

/// Where to look, in this order, for a name that was used as the wrong sort of thing.
const GLOBAL_SPACES: [Space; 10] = [
    Space::Table,
    Space::Kind,
    Space::Value,
    Space::Spots,
    Space::Segment,
    Space::Label,
    Space::AnyPhase,
    Space::Camp,
    Space::Tag,
    Space::Checkpoint,
];

/// Which scopes a name was looked up in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Search {
    /// The scope where it is written, and those around that.
    Outwards,
    /// Only this one, as for the entry in `weight horde.brute`.
    Within(ScopeId),
}

/// The error for a name that none of `spaces` has. `None` if an earlier error may be the reason.
pub(crate) fn unknown_name(
    sources: &Sources,
    symbols: &Symbols<'_>,
    speller: &Speller,
    site: Site,
    name: &Name,
    search: Search,
    spaces: &[Space],
) -> Option<Diagnostic> {
    let text = name.text.as_str();
    let scopes: Vec<_> = match search {
        Search::Outwards => symbols.outwards_from(site.scope).collect(),
        Search::Within(scope) => vec![scope],
    };
    let searched = || {
        spaces
            .iter()
            .flat_map(|&space| scopes.iter().map(move |&scope| (scope, space)))
    };
    if name.is_missing()
        || symbols.may_be_declared(text)
        || searched().any(|(scope, space)| symbols.has_unnamed(scope, space))
    {
        return None;
    }
    let nouns = list(spaces.iter().map(|space| space.noun().to_owned()), "or");
    let message = match (spaces, search) {
        ([Space::Tag], _) => format!("no entry has the tag {}", quoted(text)),
        ([Space::Entry], Search::Within(table)) => {
            format!(
                "table {} has no entry {}",
                quoted(symbols.owner(table)),
                quoted(text)
            )
        }
        _ => format!("there is no {nouns} called {}", quoted(text)),
    };
    let at = site.at(name.span);
    let error = Code::UnknownName.error(at, message);

    let declared = || {
        searched()
            .flat_map(|(scope, space)| symbols.names_in(scope, space))
            .copied()
    };
    let takes_values = spaces.contains(&Space::Value);
    let builtins = BUILTINS
        .iter()
        .filter(|it| !it.is_function())
        .map(|it| it.name);
    let builtins = builtins.chain(["true", "false"]).filter(|_| takes_values);
    let function = BUILTINS.iter().find(|it| it.name == text && takes_values);
    let other = GLOBAL_SPACES
        .iter()
        .find_map(|&space| symbols.find(site.scope, space, text));
    let private = || {
        let found = symbols
            .private_namesake(spaces, text)
            .map(|it| symbols.get(it));
        // The parameter of an unrelated template is only a coincidence.
        found.filter(|it| {
            it.kind != SymbolKind::Parameter
                || it.definition.file != site.file && symbols.private_scope(site.scope).is_some()
        })
    };

    Some(if let Some(function) = function {
        error.with_help(format!(
            "`{text}` is a function: write it like `{}`",
            function.signature
        ))
    } else if let Some(other) = other.map(|it| symbols.get(it)) {
        let noun = with_article(other.kind.noun());
        let error = error.with_label(other.definition, format!("this is {noun}"));
        let functions: &[&str] = match other.kind {
            _ if !takes_values => &[],
            SymbolKind::Kind | SymbolKind::Spawn | SymbolKind::Phase | SymbolKind::Camp => {
                match stands_for_condition(sources, at) {
                    true => &["dead", "spawned"],
                    false => &["alive"],
                }
            }
            SymbolKind::Table if !stands_for_condition(sources, at) => &["alive"],
            SymbolKind::Checkpoint => &["reached"],
            _ => &[],
        };
        let calls = Vec::from_iter(
            functions
                .iter()
                .map(|it| format!("{it}({})", sources.slice(at))),
        );
        let error = error.with_help(match functions {
            [] if other.kind == SymbolKind::Table && spaces.contains(&Space::Label) => {
                format!("a table can only be counted, with `alive({text})` or `killed({text})`")
            }
            [] => format!("{} is {noun}, which does not go here", quoted(text)),
            _ => format!(
                "to ask about {noun}, write {}",
                quoted_list(calls.iter().map(String::as_str), "or")
            ),
        });
        (calls.iter()).fold(error, |error, call| {
            error.with_fix(format!("write {}", quoted(call)), at, call)
        })
    } else if let Some(private) = private() {
        let label = format!(
            "this {} is private to each use of its template",
            private.kind.noun()
        );
        let help = match private.kind {
            SymbolKind::Spawn | SymbolKind::Phase => {
                "to use it outside, pass the template a name for it as an argument"
            }
            _ => "pass it as an argument, or declare it at the top level",
        };
        error.with_label(private.definition, label).with_help(help)
    } else if let Some(meant) = speller.nearest(text, builtins.chain(declared())) {
        did_you_mean(error, meant)
    } else {
        let error = match spaces {
            [Space::Kind] => error.with_fix_of_edits(
                format!("declare `kind {text}`"),
                [edits::add_at_end(sources, &format!("kind {text}"))],
            ),
            _ => error,
        };
        let offered: Vec<_> = declared().take(MAX_OFFERED + 1).collect();
        error.with_help(match offered.len() {
            1..=MAX_OFFERED if !takes_values && spaces != [Space::Kind] => {
                format!("it can be {}", quoted_list(offered, "or"))
            }
            _ => how_to_declare(spaces[0], text),
        })
    })
}

/// Whether the words around a name need it to be a condition, and not a number.
fn stands_for_condition(sources: &Sources, at: Location) -> bool {
    let (text, span) = (sources.text(at.file), at.span);
    let is_operand = text[span.end..]
        .trim_start_matches([' ', '\t'])
        .starts_with(['<', '>', '=', '!', '+', '-', '*']);
    let before = text[..span.start].trim_end_matches([' ', '\t', '(', ':']);
    let word = before
        .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
        .next();
    !is_operand
        && matches!(
            word,
            Some("when" | "whenever" | "if" | "until" | "while" | "held" | "not" | "and" | "or")
        )
}

fn how_to_declare(space: Space, name: &str) -> String {
    match space {
        Space::Value => {
            format!("declare it with `const {name}: …` or, if the game sets it, `signal {name}: …`")
        }
        Space::Kind => {
            format!("declare it with `kind {name}`: once one kind is declared, all must be")
        }
        Space::Spots => format!("declare it with `spots {name}: […]`"),
        Space::Tag => format!("give it to some entry, as in `tags: [{name}]`"),
        Space::Label => format!("name a spawn with `as`, as in `spawn 3 grunt as {name}`"),
        Space::Template => {
            format!("declare it with `template {name}() {{ … }}`, or import the file that does")
        }
        Space::Checkpoint => format!("mark the place in some segment, as in `checkpoint {name}`"),
        _ => format!("declare it with `{} {name} {{ … }}`", space.noun()),
    }
}
