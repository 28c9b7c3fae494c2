//! Checks the root file's templates that nothing uses, as far as that can be done without their arguments.
//!
//! The level is lowered a second time with an appendix that uses each of them, in the sort of block that suits its
//! body. Only what is found inside those assumed uses is kept: diagnostics, and names and readings for the editor. An imported
//! template is checked in this way when its own file is, so a library costs the levels that import it nothing.

use std::collections::HashMap;
use std::fmt::Write;

use bumpalo::Bump;
use wavesmith_syntax::{Head, Item};

use crate::internal::Model;
use crate::origin::{Origins, UseId};
use crate::readings::Readings;
use crate::report::{Diagnostics, Reporter};
use crate::resolve::{Program, Templates};
use crate::vocabulary::BlockKind;
use crate::{
    Code, Diagnostic, FileId, Location, NameIndex, Occurrence, Severity, Sources, Symbol, SymbolId,
    SymbolKind, lower, resolve, template_errors,
};

/// The blocks that a use is assumed to stand in, in order of preference. `@` is a new name, and `$` the use. The last
/// takes any fields.
const SURROUNDINGS: [(BlockKind, &str); 11] = [
    (BlockKind::Segment, "segment @ { $ }"),
    (BlockKind::File, "$"),
    (BlockKind::Table, "table @ { $ }"),
    (BlockKind::Expect, "expect \"\" { $ }"),
    (BlockKind::Boss, "boss @ { $ }"),
    (BlockKind::Spawn, "spawn 1 @ { $ }"),
    (BlockKind::Entry, "table @ { entry @ { $ } }"),
    (BlockKind::Phase, "segment @ { phase @ for 1s { $ } }"),
    (BlockKind::Camp, "camp @ { $ }"),
    (BlockKind::Volume, "volume @ { $ }"),
    (BlockKind::Properties, "spawn 1 @ { with { $ } }"),
];

/// The start of each name in the appendix.
const PREFIX: &str = "_unused";

pub(crate) fn check(
    sources: &Sources,
    program: &Program<'_>,
    model: &mut Model,
    diagnostics: &mut Diagnostics,
    keeps_readings: bool,
) {
    let appendix = appendix(program, &model.names);
    if appendix.is_empty() {
        return;
    }
    let (sources, arena) = (sources.clone().with_appendix(appendix), Bump::new());
    let mut reporter = Reporter::default();
    let (program, symbols) = resolve::resolve(&sources, &arena, &mut reporter);
    let mut lowered = lower::lower(&sources, &program, symbols, reporter, keeps_readings);
    let arguments = lowered.symbols.arguments_by_mention();
    let names = lowered.symbols.into_index();

    let is_library = model.map.items().all(|(item, _)| !spawns_members(item));
    let mut found = Diagnostics::default();
    let repeats = lowered.diagnostics.take_repeats().into_iter();
    for diagnostic in repeats.flat_map(|it| it.diagnostics) {
        if program.origins.is_assumed(diagnostic.location)
            && let Some(diagnostic) = if_certain(diagnostic, &program, &names, is_library)
        {
            found.add(diagnostic);
        }
    }
    template_errors::place(&mut found, &program, &names, &arguments);
    let is_written = |at: Location| Some(at.file) != sources.appendix();
    for mut diagnostic in found
        .finish()
        .into_iter()
        .filter(|it| is_written(it.location))
    {
        diagnostic.labels.retain(|it| is_written(it.location));
        diagnostic
            .fixes
            .retain(|fix| fix.edits.iter().all(|it| is_written(it.location)));
        diagnostics.add(diagnostic);
    }
    add_names(&mut model.names, &names, &program.origins);
    let Readings { fields, formulas } = lowered.readings.unwrap_or_default();
    let is_assumed =
        |it: Option<UseId>| it.is_some_and(|it| program.origins.uses[it.index()].is_assumed);
    (model.readings.fields).extend(fields.into_iter().filter(|it| is_assumed(it.in_use)));
    (model.readings.formulas).extend(formulas.into_iter().filter(|it| is_assumed(it.in_use)));
    model.map.origins.uses.clone_from(&program.origins.uses);
}

fn spawns_members(item: wavesmith::authoring::Item) -> bool {
    use wavesmith::authoring::Item::{Camp, Phase, Spawn};
    matches!(item, Phase(_) | Spawn(_) | Camp(_))
}

/// A use of each template that needs one. A template that another uses is checked through that.
fn appendix(program: &Program<'_>, names: &NameIndex) -> String {
    let templates = &program.templates;
    let mut is_used = vec![false; templates.len()];
    for it in &program.origins.uses {
        is_used[names.symbol(it.template).index] = true;
    }
    let is_ours =
        |index: usize| templates[index].file == FileId::ROOT && templates[index].is_usable;
    for index in (0..templates.len()).filter(|&it| is_ours(it)) {
        templates[index]
            .uses
            .iter()
            .for_each(|it| is_used[it.template] = true);
    }
    let mut text = String::new();
    let mut misfits = HashMap::new();
    for index in (0..templates.len()).filter(|&it| is_ours(it) && !is_used[it]) {
        let counts = count_misfits(templates, index, &mut misfits);
        let best = (0..counts.len()).min_by_key(|&it| counts[it]).unwrap_or(0);
        let statement = format!("use {}() as @", templates[index].name.text);
        let line = SURROUNDINGS[best].1.replace('$', &statement);
        let _ = writeln!(text, "{}", line.replace('@', &format!("{PREFIX}{index}")));
    }
    text
}

type Counts = [usize; SURROUNDINGS.len()];

/// For each of the surroundings, how many lines of a template could not stand there.
fn count_misfits(
    templates: &Templates<'_>,
    index: usize,
    known: &mut HashMap<usize, Counts>,
) -> Counts {
    if let Some(counts) = known.get(&index) {
        return *counts;
    }
    let mut counts = Counts::default();
    for item in templates[index].body() {
        let more = match item {
            Item::Statement(statement) => match &statement.head {
                Head::Const { .. } => continue,
                Head::Use { template, .. } => match templates
                    .find(&template.text)
                    .filter(|&it| templates[it].is_usable)
                {
                    Some(inner) => count_misfits(templates, inner, known),
                    None => continue,
                },
                // A segment that may repeat belongs at the top level.
                Head::Segment { .. } => {
                    SURROUNDINGS.map(|(kind, _)| usize::from(kind != BlockKind::File))
                }
                head => SURROUNDINGS.map(|(kind, _)| {
                    let is_property = kind == BlockKind::Properties && *head == Head::Group;
                    usize::from(!is_property && kind.statement(&statement.keyword.text).is_none())
                }),
            },
            Item::Field(field) => SURROUNDINGS.map(|(kind, _)| {
                usize::from(kind != BlockKind::Properties && kind.field(&field.name.text).is_none())
            }),
            Item::Junk(_) => continue,
        };
        counts
            .iter_mut()
            .zip(more)
            .for_each(|(count, more)| *count += more);
    }
    known.insert(index, counts);
    counts
}

/// Drops a diagnostic that a real use might not get.
fn if_certain(
    mut diagnostic: Diagnostic,
    program: &Program<'_>,
    names: &NameIndex,
    is_library: bool,
) -> Option<Diagnostic> {
    let (origins, at) = (&program.origins, diagnostic.location);
    let outermost = |at| origins.uses_around(at).last();
    match Code::of(&diagnostic)? {
        // The level that imports a library may declare the name.
        Code::UnknownName if is_library => {
            diagnostic.severity = Severity::Warning;
            (!diagnostic.fixes.is_empty()).then_some(diagnostic)
        }
        Code::DuplicateField | Code::DuplicateName | Code::AfterEndless | Code::AmbiguousName => {
            let is_own = |it: &crate::Label| outermost(it.location) == outermost(at);
            diagnostic.labels.iter().all(is_own).then_some(diagnostic)
        }
        // The block around the use may have the field that this line needs.
        Code::MissingField => {
            let template = origins.uses[UseId::of(at.file)?.index()].template;
            let member = program
                .templates
                .of_symbol(template, names)
                .member_at(at.span.start);
            (!matches!(member, Some(Item::Field(_)))).then_some(diagnostic)
        }
        _ => Some(diagnostic),
    }
}

/// Adds to the level's names the occurrences of `second` that are in assumed uses, with the symbols that they need.
fn add_names(level: &mut NameIndex, second: &NameIndex, origins: &Origins) {
    // A name that is declared by using it may have been met in the appendix first.
    let key = |it: &Symbol| match it.kind {
        SymbolKind::Kind | SymbolKind::Event | SymbolKind::Tag => (it.kind, it.name.clone(), None),
        _ => (it.kind, String::new(), Some(it.definition)),
    };
    let known: HashMap<_, _> = level.symbols().map(|(id, it)| (key(it), id)).collect();
    let first_new = level.symbols.len();
    let mut renumber = |symbol: &Symbol| match known.get(&key(symbol)) {
        None if origins.is_assumed(symbol.definition) => {
            let unprefixed = symbol
                .name
                .strip_prefix(PREFIX)
                .and_then(|it| it.split_once('_'));
            level.symbols.push(Symbol {
                name: unprefixed
                    .map_or(&*symbol.name, |(_, name)| name)
                    .to_owned(),
                is_assumed: true,
                ..symbol.clone()
            });
            Some(SymbolId(level.symbols.len() as u32 - 1))
        }
        found => found.copied(),
    };
    let ids: Vec<_> = second.symbols.iter().map(&mut renumber).collect();
    let id = |old: SymbolId| ids[old.0 as usize];
    for symbol in &mut level.symbols[first_new..] {
        symbol.parent = symbol.parent.and_then(id);
        symbol.named_after = symbol.named_after.and_then(id);
    }
    for it in second
        .occurrences
        .iter()
        .filter(|it| origins.is_assumed(it.location))
    {
        level
            .occurrences
            .extend(id(it.symbol).map(|symbol| Occurrence {
                location: it.location,
                symbol,
                is_definition: level.symbols[symbol.0 as usize].definition == it.location,
            }));
    }
}
