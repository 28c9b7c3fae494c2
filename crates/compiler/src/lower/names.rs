//! What a name stands for, and the error when it stands for nothing.

use wavesmith::authoring::Subject;
use wavesmith_syntax::{ExprKind, Name};

use super::copies::text_size;
use super::{Lowerer, Space};
use crate::eval::Node;
use crate::vocabulary::BUILTINS;
use crate::words::{list, quoted, quoted_list, with_article};
use crate::{Code, Diagnostic, FileId, SymbolId, SymbolKind};

/// The most names that are offered when none is near.
const MAX_OFFERED: usize = 8;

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

/// Offers `meant` in place of the text at fault.
pub(crate) fn did_you_mean(diagnostic: Diagnostic, meant: &str) -> Diagnostic {
    let at = diagnostic.location;
    diagnostic
        .with_help(format!("did you mean `{meant}`?"))
        .with_fix(format!("write `{meant}`"), at, meant)
}

impl<'a> Lowerer<'a> {
    pub(crate) fn is_value(&self, name: &Name) -> bool {
        crate::eval::is_builtin_value(&name.text)
            || self.symbols.find(Space::Value, &name.text).is_some()
    }

    pub(crate) fn resolve_symbol(
        &mut self,
        file: FileId,
        name: &Name,
        space: Space,
    ) -> Option<SymbolId> {
        let Some(symbol) = self.symbols.find(space, &name.text) else {
            return self.unknown(file, name, &[space]);
        };
        self.symbols.refer(symbol, file.at(name.span));
        Some(symbol)
    }

    /// The place that a name has among the declarations of a space.
    pub(crate) fn resolve(&mut self, file: FileId, name: &Name, space: Space) -> Option<u32> {
        let symbol = self.resolve_symbol(file, name, space)?;
        Some(self.symbols.slot(symbol) as u32)
    }

    /// As [`resolve`](Self::resolve), for a value that should be a name, or a constant that is one.
    pub(crate) fn reference(&mut self, node: Node<'a>, space: Space) -> Option<u32> {
        let (file, name) = self.word(node, space)?;
        self.resolve(file, name, space)
    }

    /// The name that a value is. One that `space` lacks may be a constant that stands for a name.
    pub(crate) fn word(&mut self, node: Node<'a>, space: Space) -> Option<(FileId, &'a Name)> {
        let ExprKind::Name(name) = node.kind() else {
            let text = self.sources.slice(node.written_at());
            self.copy_if_named(node, text_size(text))?;
            self.symbols.excuse(text);
            return self.wrong_form(node, &format!("the name of {}", with_article(space.noun())));
        };
        if self.symbols.find(space, &name.text).is_none() {
            let meant = self.expand(node)?;
            if let ExprKind::Name(name) = meant.kind() {
                return Some((meant.file, name));
            }
        }
        Some((node.file, name))
    }

    /// One of a few fixed words, by its place among them.
    pub(crate) fn choice(&mut self, node: Node<'a>, words: &[&str]) -> Option<usize> {
        let place = |node: Node<'_>| match node.kind() {
            // Both spellings are common, and neither is a mistake.
            ExprKind::Name(name) if name.text == "center" => {
                words.iter().position(|it| *it == "centre")
            }
            ExprKind::Name(name) => words.iter().position(|it| *it == name.text),
            _ => None,
        };
        if let Some(place) = place(node) {
            return Some(place);
        }
        let node = self.expand(node)?;
        let options = quoted_list(words.iter().copied(), "or");
        let ExprKind::Name(name) = node.kind() else {
            return self.wrong_form(node, &options);
        };
        place(node).or_else(|| {
            let message = format!("{} is {options}, not {}", node.role, quoted(&name.text));
            let error = Code::UnknownWord.error(node.written_at(), message);
            self.fail(
                match self.speller.nearest(&name.text, words.iter().copied()) {
                    Some(meant) => did_you_mean(error, meant),
                    None => error,
                },
            )
        })
    }

    pub(crate) fn subject_of(&mut self, node: Node<'a>) -> Option<Subject> {
        match node.kind() {
            ExprKind::Name(name) => self.subject(node.file, name),
            _ => self.wrong_form(node, "the name of a spawn, phase, camp or kind"),
        }
    }

    /// The `x` of `dead(x)`. Of several things of one name, the narrowest is meant.
    pub(crate) fn subject(&mut self, file: FileId, name: &Name) -> Option<Subject> {
        let find = |space| self.symbols.find(space, &name.text);
        let near_phase = find(Space::Phase(self.segment)).or(find(Space::Phase(None)));
        let phase = near_phase.or(find(Space::AnyPhase));
        let mut meanings = [
            find(Space::Label),
            phase,
            find(Space::Camp),
            find(Space::Kind),
        ]
        .into_iter()
        .flatten();
        let Some(symbol) = meanings.next() else {
            return self.unknown(
                file,
                name,
                &[Space::Label, Space::AnyPhase, Space::Camp, Space::Kind],
            );
        };
        let (at, meant) = (file.at(name.span), self.symbols.get(symbol));
        let (kind, index) = (meant.kind, meant.index as u32);
        let namesake = self
            .declared
            .repeated_phases
            .get(name.text.as_str())
            .copied();
        let rival = namesake
            .filter(|_| kind == SymbolKind::Phase && near_phase.is_none())
            .or(meanings.next());
        // `spawn 1 tank as tank` says plainly which is meant.
        if let Some(rival) = rival.map(|it| self.symbols.get(it))
            && (kind, rival.kind) != (SymbolKind::Spawn, SymbolKind::Kind)
        {
            let message = format!("{} could mean two things", quoted(&name.text));
            let warning = Code::AmbiguousName
                .warning(at, message)
                .with_label(
                    meant.definition,
                    format!("it is taken to be this {}", kind.noun()),
                )
                .with_label(
                    rival.definition,
                    format!("and not this {}", rival.kind.noun()),
                )
                .with_help("rename one of them");
            self.report(warning);
        }
        self.symbols.refer(symbol, at);
        Some(match kind {
            SymbolKind::Spawn => Subject::Label(index),
            SymbolKind::Phase => Subject::Phase(index),
            SymbolKind::Camp => Subject::Camp(index),
            _ => Subject::Kind(index),
        })
    }

    /// Reports a name that none of `spaces` has.
    pub(crate) fn unknown<T>(&mut self, file: FileId, name: &Name, spaces: &[Space]) -> Option<T> {
        self.symbols.lose_uses();
        let text = name.text.as_str();
        let declared = &self.declared;
        let may_exist =
            declared.any_name_may_exist || spaces.iter().any(|it| declared.unnamed.contains(it));
        if name.is_missing() || may_exist || self.symbols.is_excused(text) {
            return self.hole();
        }
        let nouns = list(spaces.iter().map(|space| space.noun().to_owned()), "or");
        let message = match spaces {
            [Space::Tag] => format!("no entry has the tag {}", quoted(text)),
            [Space::Entry(table)] => {
                let table = &self.blueprint.names.tables[*table as usize];
                format!("table {} has no entry {}", quoted(table), quoted(text))
            }
            _ => format!("there is no {nouns} called {}", quoted(text)),
        };
        let error = Code::UnknownName.error(file.at(name.span), message);

        let declared = || {
            spaces
                .iter()
                .flat_map(|&space| self.symbols.names(space))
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
            .find_map(|&space| self.symbols.find(space, text));

        self.fail(if let Some(function) = function {
            error.with_help(format!(
                "`{text}` is a function: write it like `{}`",
                function.signature
            ))
        } else if let Some(other) = other.map(|it| self.symbols.get(it)) {
            let noun = with_article(other.kind.noun());
            let error = error.with_label(other.definition, format!("this is {noun}"));
            error.with_help(match other.kind {
                SymbolKind::Kind | SymbolKind::Spawn | SymbolKind::Phase | SymbolKind::Camp
                    if takes_values =>
                {
                    format!("to ask about {noun}, write `alive({text})` or `dead({text})`")
                }
                SymbolKind::Checkpoint if takes_values => format!("write `reached({text})`"),
                _ => format!("{} is {noun}, which does not go here", quoted(text)),
            })
        } else if let Some(meant) = self.speller.nearest(text, builtins.chain(declared())) {
            did_you_mean(error, meant)
        } else {
            let offered: Vec<_> = declared().take(MAX_OFFERED + 1).collect();
            error.with_help(match offered.len() {
                1..=MAX_OFFERED if !takes_values && spaces != [Space::Kind] => {
                    format!("it can be {}", quoted_list(offered, "or"))
                }
                _ => how_to_declare(spaces[0], text),
            })
        })
    }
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
        Space::Tag => format!("give an entry `tags: [{name}]`"),
        Space::Label => format!("name a spawn with `as`, as in `spawn 3 grunt as {name}`"),
        Space::Checkpoint => format!("mark it with `checkpoint {name}`"),
        _ => format!("declare it with `{} {name} {{ … }}`", space.noun()),
    }
}
