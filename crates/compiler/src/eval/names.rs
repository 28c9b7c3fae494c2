//! Looks up the names that values and statement heads use, and records each use.

use wavesmith::Signal;
use wavesmith::authoring::{Id, Subject, Unit};
use wavesmith_syntax::{ExprKind, Name};

use super::builtins::is_builtin_value;
use super::copies::text_size;
use super::{Evaluator, Node};
use crate::report::Reports;
use crate::resolve::{ScopeId, Search, Site, Space, unknown_name};
use crate::suggest::did_you_mean;
use crate::words::{quoted, quoted_list, with_article};
use crate::{Code, SymbolId, SymbolKind, edits};

const SUBJECTS: [Space; 4] = [Space::Label, Space::AnyPhase, Space::Camp, Space::Kind];

impl<'a> Evaluator<'a> {
    /// Whether a name is a constant, a signal or a built-in value.
    pub(crate) fn is_value(&self, site: Site, name: &Name) -> bool {
        is_builtin_value(&name.text) || self.is_declared(site, name, Space::Value)
    }

    pub(crate) fn is_declared(&self, site: Site, name: &Name, space: Space) -> bool {
        self.symbols.find(site.scope, space, &name.text).is_some()
    }

    /// The symbol that a name stands for. Records the use, or reports that there is no such name.
    pub(crate) fn lookup(
        &mut self,
        site: Site,
        name: &Name,
        search: Search,
        space: Space,
    ) -> Option<SymbolId> {
        let (site, name) = self.require_name(site, name, space.noun())?;
        let found = match search {
            Search::Outwards => self.symbols.find(site.scope, space, &name.text),
            Search::Within(scope) => self.symbols.find_in(scope, space, &name.text),
        };
        let Some(symbol) = found else {
            return self.not_found(site, name, search, &[space]);
        };
        self.symbols.record_use(symbol, site.at(name.span));
        Some(symbol)
    }

    /// For a parameter, the name that its argument is; for any other name, itself.
    fn require_name<'n>(
        &mut self,
        site: Site,
        name: &'n Name,
        noun: &str,
    ) -> Option<(Site, &'n Name)>
    where
        'a: 'n,
    {
        let meant = self.symbols.require_name(site, name, noun);
        self.or_report(meant)
    }

    /// The position among the declarations of `space` of what a name stands for.
    pub(crate) fn resolve<I: Id>(&mut self, site: Site, name: &Name, space: Space) -> Option<I> {
        let symbol = self.lookup(site, name, Search::Outwards, space)?;
        Some(I::new(self.symbols.slot(symbol)))
    }

    /// As [`resolve`](Self::resolve), for a value that should be a name, or a constant that is one.
    pub(crate) fn reference<I: Id>(&mut self, node: Node<'a>, space: Space) -> Option<I> {
        let (site, name) = self.name_in(node, space)?;
        self.resolve(site, name, space)
    }

    /// The name that a value consists of. If `space` lacks it and it is a constant, the name that the constant holds.
    pub(crate) fn name_in(&mut self, node: Node<'a>, space: Space) -> Option<(Site, &'a Name)> {
        let ExprKind::Name(name) = node.kind() else {
            let text = self.sources.slice(node.written_at());
            self.count_copies_if_named(node, text_size(text))?;
            self.symbols.excuse(text);
            return self.wrong_form(node, &format!("the name of {}", with_article(space.noun())));
        };
        if !self.is_declared(node.site, name, space) {
            let meant = self.follow_constant(node)?;
            if let ExprKind::Name(name) = meant.kind() {
                return Some((meant.site, name));
            }
        }
        self.require_name(node.site, name, space.noun())
    }

    /// One of a few fixed words, as its position among them.
    pub(crate) fn choice(&mut self, node: Node<'a>, words: &[&str]) -> Option<usize> {
        let place = |node: Node<'_>| match node.kind() {
            // Both spellings are common, and neither is an error.
            ExprKind::Name(name) if name.text == "center" => {
                words.iter().position(|it| *it == "centre")
            }
            ExprKind::Name(name) => words.iter().position(|it| *it == name.text),
            _ => None,
        };
        if let Some(place) = place(node) {
            return Some(place);
        }
        let node = self.follow_constant(node)?;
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

    /// The number and unit of the signal that `set` or `signals` assigns to.
    pub(crate) fn settable_signal(&mut self, site: Site, name: &'a Name) -> Option<(Signal, Unit)> {
        let (site, name) = self.require_name(site, name, "signal")?;

        let at = site.at(name.span);
        if is_builtin_value(&name.text) {
            let message = format!("`{}` is built in, and only a signal can be set", name.text);
            return self.fail(Code::NotASignal.error(at, message));
        }
        let id = self.lookup(site, name, Search::Outwards, Space::Value)?;
        let symbol = self.symbols.get(id);
        if symbol.kind != SymbolKind::Signal {
            let message = format!(
                "{} is a constant, and only a signal can be set",
                quoted(&name.text)
            );
            let error = Code::NotASignal
                .error(at, message)
                .with_label(symbol.definition, "it is declared here");
            // A signal's starting value must be fixed.
            let keyword = edits::word_before(self.sources, symbol.definition, "const")
                .filter(|_| self.is_fixed_constant(id));
            return self.fail(match keyword {
                Some(keyword) => error
                    .with_help("declare it with `signal` in place of `const`")
                    .with_fix("write `signal`", keyword, "signal"),
                None => error.with_help("declare a signal of your own to set"),
            });
        }
        let signal = Signal::from_index(symbol.index);
        let unit = self.signal_unit(id).or_else(|| self.already_reported())?;
        Some((signal, unit))
    }

    /// The `x` of `alive(x)` and `killed(x)`, which may be a table if nothing else has the name.
    pub(super) fn subject_or_table(&mut self, node: Node<'a>) -> Option<Subject> {
        if let ExprKind::Name(name) = node.kind()
            && self.is_declared(node.site, name, Space::Table)
            && !SUBJECTS
                .iter()
                .any(|&space| self.is_declared(node.site, name, space))
            && self
                .symbols
                .find(node.used_in, Space::Phase, &name.text)
                .is_none()
        {
            return self
                .resolve(node.site, name, Space::Table)
                .map(Subject::Table);
        }
        self.subject_of(node)
    }

    pub(super) fn subject_of(&mut self, node: Node<'a>) -> Option<Subject> {
        match node.kind() {
            ExprKind::Name(name) => self.subject(node.site, node.used_in, name),
            _ => self.wrong_form(node, "the name of a spawn, phase, camp or kind"),
        }
    }

    /// The `x` of `dead(x)`. If several things have the name, a spawn wins over a phase, a camp and a kind, in that
    /// order, and a phase that is visible from `used_in` wins over one in another segment.
    pub(crate) fn subject(&mut self, site: Site, used_in: ScopeId, name: &Name) -> Option<Subject> {
        let written_in = site.scope;
        let (site, name) = self.require_name(site, name, "spawn, phase, camp or kind")?;
        // An argument means the phase that is visible from the `use`.
        let used_in = if site.scope == written_in {
            used_in
        } else {
            site.scope
        };
        let find = |space| self.symbols.find(site.scope, space, &name.text);
        let near_phase = self.symbols.find(used_in, Space::Phase, &name.text);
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
            return self.unknown(site, name, &SUBJECTS);
        };
        let (at, meant) = (site.at(name.span), self.symbols.get(symbol));

        let (kind, index) = (meant.kind, meant.index);
        let namesake = self.symbols.repeated_phase(symbol);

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
        self.symbols.record_use(symbol, at);
        Some(match kind {
            SymbolKind::Spawn => Subject::Label(Id::new(index)),
            SymbolKind::Phase => Subject::Phase(Id::new(index)),
            SymbolKind::Camp => Subject::Camp(Id::new(index)),
            _ => Subject::Kind(Id::new(index)),
        })
    }

    /// Reports a name that none of `spaces` has.
    pub(super) fn unknown<T>(&mut self, site: Site, name: &Name, spaces: &[Space]) -> Option<T> {
        self.not_found(site, name, Search::Outwards, spaces)
    }

    fn not_found<T>(
        &mut self,
        site: Site,
        name: &Name,
        search: Search,
        spaces: &[Space],
    ) -> Option<T> {
        self.symbols.lose_uses();
        match unknown_name(
            self.sources,
            &self.symbols,
            &self.speller,
            site,
            name,
            search,
            spaces,
        ) {
            Some(error) => self.fail(error),
            None => self.already_reported(),
        }
    }
}
