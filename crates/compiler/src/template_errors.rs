//! Decides where to show a diagnostic that arose inside a template: on the line of the body, on an argument, or on the
//! `use`. The other passes report on the text that they are reading, and know nothing of this.
//!
//! If every use gets the same diagnostic from different arguments, the body is at fault, and that is one message. If
//! only some do, or there is one argument behind them all, that argument is at fault.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::origin::{Origins, TemplateUse, UseId, in_text};
use crate::report::{Diagnostics, Repeats};
use crate::resolve::Program;
use crate::vocabulary::FIELDS;
use crate::{Code, Diagnostic, Edit, Fix, Location, NameIndex, Span, SymbolId};

/// The most uses, and the most arguments, that one diagnostic points at.
const MAX_LABELS: usize = 6;

/// For each place where a body names a parameter, the parameter and its argument in that use.
pub(crate) type Arguments = BTreeMap<Location, (SymbolId, Location)>;

/// Leaves no diagnostic inside a use.
pub(crate) fn place(
    diagnostics: &mut Diagnostics,
    program: &Program<'_>,
    names: &NameIndex,
    arguments: &Arguments,
) {
    let mut use_counts = HashMap::new();
    for it in &program.origins.uses {
        *use_counts.entry((it.template, it.is_assumed)).or_insert(0) += 1;
    }
    let placer = Placer {
        program,
        names,
        arguments,
        use_counts,
    };
    let mut settled = Vec::new();
    // An argument may be in a template too. Each round moves a diagnostic outwards, or to an earlier parameter.
    loop {
        let round = diagnostics.take_repeats();
        if round.is_empty() {
            break;
        }
        for repeats in round {
            let (count, in_all_uses) = (repeats.count, placer.is_in_all_uses(&repeats));
            let is_shared = in_all_uses && placer.has_several_causes(&repeats);
            let mut stays = None;
            for diagnostic in repeats.diagnostics {
                match placer
                    .culprit(&diagnostic, in_all_uses)
                    .filter(|_| !is_shared)
                {
                    Some((at, label)) => diagnostics.add(moved(diagnostic, at, label)),
                    None if stays
                        .as_ref()
                        .is_some_and(|it: &Diagnostic| it.severity <= diagnostic.severity) => {}
                    None => stays = Some(diagnostic),
                }
            }
            settled.extend(stays.map(|it| (it, count, in_all_uses, is_shared)));
        }
    }
    for (mut diagnostic, count, in_all_uses, is_shared) in settled {
        // With `use wave(n)` and `use wave(n / 2)`, a wrong `n` has been reported through the first.
        if diagnostics.has(diagnostic.code, placer.cause(diagnostic.location)) {
            continue;
        }
        // An edit of the body would break the uses that are right, and one of an argument would leave the other uses.
        let body = diagnostic.location.file;
        let helps = |edit: &Edit| {
            if edit.location.file == body {
                in_all_uses
            } else {
                !is_shared
            }
        };
        retain_fixes(&mut diagnostic, |fix| fix.edits.iter().all(helps));
        let diagnostic = placer.with_arguments(diagnostic);
        diagnostics.add(with_uses(diagnostic, count, &program.origins, names));
    }
    diagnostics.for_each(move_to_text);
}

struct Placer<'p, 'a> {
    program: &'p Program<'a>,
    names: &'p NameIndex,
    arguments: &'p Arguments,
    /// By template, and by whether the uses are assumed.
    use_counts: HashMap<(SymbolId, bool), usize>,
}

impl Placer<'_, '_> {
    fn use_at(&self, at: Location) -> Option<&TemplateUse> {
        UseId::of(at.file).map(|it| &self.program.origins.uses[it.index()])
    }

    fn is_in_all_uses(&self, repeats: &Repeats) -> bool {
        let its_use = self.use_at(repeats.diagnostics[0].location);
        its_use.is_some_and(|it| repeats.count >= self.use_counts[&(it.template, it.is_assumed)])
    }

    fn has_several_causes(&self, repeats: &Repeats) -> bool {
        let causes = repeats
            .diagnostics
            .iter()
            .map(|it| match self.misplaced_use(it) {
                Some(at) => in_text(at),
                None => in_text(self.cause(it.location)),
            });
        causes.collect::<HashSet<_>>().len() > 1
    }

    /// The parameters that are named in some text: where, which, and with what argument.
    fn mentions(&self, at: Location) -> impl Iterator<Item = (Location, SymbolId, Location)> {
        let [start, end] = [at.span.start, at.span.end].map(|offset| at.file.at(Span::at(offset)));
        let inside = self.arguments.range(start..end.max(start));
        inside.map(|(&mention, &(parameter, argument))| (mention, parameter, argument))
    }

    /// The first mention in some text, if it names just one parameter.
    fn only_parameter(&self, at: Location) -> Option<(Location, SymbolId, Location)> {
        let mut mentions = self.mentions(at);
        let first = mentions.next()?;
        mentions.all(|it| it.1 == first.1).then_some(first)
    }

    /// Follows a value back through the parameters that it is made from, while there is only one.
    fn cause(&self, mut at: Location) -> Location {
        while let Some((_, _, argument)) = self.only_parameter(at) {
            at = argument;
        }
        at
    }

    /// A better place for a diagnostic, and what to say at the old one.
    fn culprit(&self, diagnostic: &Diagnostic, in_all_uses: bool) -> Option<(Location, String)> {
        if let Some(at) = self.misplaced_use(diagnostic) {
            return Some((at, "it comes from this line of the template".to_owned()));
        }
        let (mention, parameter, argument) = self.only_parameter(diagnostic.location)?;
        // In `budget + 1s` either part may be wrong, unless another use shows that the body can be right.
        let is_clear = mention == diagnostic.location || !in_all_uses;
        is_clear.then(|| {
            (
                argument,
                format!("`{}` is used here", self.names.symbol(parameter).name),
            )
        })
    }

    /// The `use`, if the diagnostic says that a line of its template does not fit the block where the use stands.
    fn misplaced_use(&self, diagnostic: &Diagnostic) -> Option<Location> {
        let at = diagnostic.location;
        let its_use = self
            .use_at(at)
            .filter(|it| !it.is_assumed || it.parent.is_some())?;
        let template = self
            .program
            .templates
            .of_symbol(its_use.template, self.names);
        let member = template.member_at(at.span.start)?;
        let is_misplaced = match (Code::of(diagnostic)?, member) {
            (Code::MisplacedItem, _) => true,
            (Code::UnknownField, wavesmith_syntax::Item::Field(field)) => {
                FIELDS.iter().any(|it| it.name == field.name.text)
            }
            (Code::DuplicateField, _) => diagnostic
                .labels
                .iter()
                .all(|it| it.location.file != at.file),
            _ => false,
        };
        is_misplaced.then_some(its_use.at)
    }

    fn with_arguments(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for (_, parameter, argument) in self.mentions(diagnostic.location).take(MAX_LABELS) {
            if diagnostic.labels.iter().all(|it| it.location != argument) {
                let name = &self.names.symbol(parameter).name;
                diagnostic = diagnostic.with_label(argument, format!("this is `{name}`"));
            }
        }
        diagnostic
    }
}

fn moved(mut diagnostic: Diagnostic, to: Location, label: String) -> Diagnostic {
    let from = std::mem::replace(&mut diagnostic.location, to);
    diagnostic.labels.retain(|it| it.location != to);
    // A fix of the line that is now only a label would change the wrong thing.
    let edits_body = |fix: &Fix| {
        fix.edits
            .iter()
            .any(|it| it.location.file == from.file && from.file != to.file)
    };
    retain_fixes(&mut diagnostic, |fix| !edits_body(fix));
    match diagnostic.labels.len() < MAX_LABELS {
        true => diagnostic.with_label(from, label),
        false => diagnostic,
    }
}

/// A help says in words what its fixes do, so it goes with the last of them.
fn retain_fixes(diagnostic: &mut Diagnostic, is_safe: impl Fn(&Fix) -> bool) {
    if !diagnostic.fixes.is_empty() && !diagnostic.fixes.iter().any(&is_safe) {
        diagnostic.help = None;
    }
    diagnostic.fixes.retain(is_safe);
}

/// Labels the chain of uses that a diagnostic is in, and moves it to the text. `count` is how many uses got it.
pub(crate) fn with_uses(
    mut diagnostic: Diagnostic,
    count: usize,
    origins: &Origins,
    names: &NameIndex,
) -> Diagnostic {
    let at = diagnostic.location;
    let template = |id: UseId| &names.symbol(origins.uses[id.index()].template).name;
    let is_written = |id: &UseId| {
        let it = &origins.uses[id.index()];
        !it.is_assumed || it.parent.is_some()
    };
    let mut chain: Vec<_> = origins.uses_around(at).filter(is_written).collect();
    let twin = diagnostic
        .labels
        .iter()
        .map(|it| it.location)
        .find(|&it| it != at && in_text(it) == in_text(at));
    let twin = twin.and_then(|twin| {
        origins
            .uses_around(twin)
            .filter(|it| !chain.contains(it))
            .last()
    });
    if chain.len() > MAX_LABELS {
        chain.drain(MAX_LABELS - 1..chain.len() - 1);
    }
    for (position, &id) in chain.iter().enumerate() {
        let more = match count - 1 {
            others @ 1.. if position == 0 => format!(", and {others} more"),
            _ => String::new(),
        };
        let label = format!("in this use of `{}`{more}", template(id));
        diagnostic = diagnostic.with_label(origins.uses[id.index()].at, label);
    }
    // Two uses that conflict point at the same line, which says nothing until both are shown.
    if let Some(id) = twin {
        let label = format!("the other is in this use of `{}`", template(id));
        diagnostic = diagnostic.with_label(origins.uses[id.index()].at, label);
    }
    move_to_text(&mut diagnostic);
    diagnostic
}

fn move_to_text(diagnostic: &mut Diagnostic) {
    let labels = diagnostic
        .labels
        .iter_mut()
        .map(|label| &mut label.location);
    let edits = diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
    let others = labels.chain(edits.map(|edit| &mut edit.location));
    for at in others.chain([&mut diagnostic.location]) {
        *at = in_text(*at);
    }
}
