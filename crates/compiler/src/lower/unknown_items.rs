//! The errors for fields and statements that a block does not have.

use wavesmith_syntax::Head;

use crate::eval::Evaluator;
use crate::report::Reports;
use crate::resolve::Item;
use crate::suggest::did_you_mean;
use crate::vocabulary::{BlockKind, FIELDS, STATEMENTS, StatementInfo};
use crate::words::{list, quoted, quoted_list};
use crate::{Code, Edit, Location, Span};

/// Words that designers bring from other tools, and the fields that they may mean.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["interval", "period", "cooldown"], &["every", "respawn"]),
    (&["duration", "time", "length"], &["for", "length", "over"]),
    (&["limit", "max", "max_alive"], &["cap"]),
    (&["chance", "probability", "odds"], &["weight"]),
    (
        &["amount", "size", "count", "group"],
        &["count", "group", "batch", "slots"],
    ),
    (&["position", "location", "where"], &["spots"]),
    (&["start", "after"], &["from", "delay"]),
    (&["spawn_rate", "frequency"], &["rate"]),
    (&["end"], &["until"]),
    (&["type"], &["kind"]),
    (&["if", "when"], &["while"]),
    (&["order", "mode", "shuffle", "shuffled"], &["pick"]),
    (&["budget", "price"], &["spend"]),
    (&["warning", "telegraph"], &["warn"]),
];

/// Reports a field, whose value stops at `end`, that a block does not have. If it is only misspelt, returns the one that was meant.
pub(super) fn unknown_field(
    eval: &mut Evaluator<'_>,
    kind: BlockKind,
    name: &str,
    at: Location,
    end: usize,
) -> Option<&'static str> {
    let message = format!("{} has no field {}", kind.noun(), quoted(name));
    let error = Code::UnknownField.error(at, message);
    let names = || kind.fields().map(|it| it.name);
    let owners = FIELDS.iter().filter(|it| it.name == name);
    let owners: Vec<_> = owners.map(|it| it.block.noun().to_owned()).collect();
    let synonyms = SYNONYMS.iter().filter(|(words, _)| words.contains(&name));
    let synonym = synonyms
        .flat_map(|(_, fields)| *fields)
        .find_map(|field| kind.field(field));

    let help = if let Some(statement) = kind.statement(name) {
        format!("`{name}` is written like this: `{}`", statement.example)
    } else if let Some(field) = synonym {
        let help = format!(
            "did you mean `{}`, as in `{0}: {}`?",
            field.name, field.example
        );
        return eval.fail(error.with_help(help).with_fix(
            format!("write `{}`", field.name),
            at,
            field.name,
        ));
    } else if let Some(advice) = advice(kind, name) {
        advice.to_owned()
    } else if !owners.is_empty() {
        format!("`{name}` belongs in {}", list(owners, "or"))
    } else if let Some(meant) = eval.speller.nearest(name, names()) {
        eval.report(did_you_mean(error, meant));
        return Some(meant);
    } else if names().next().is_none() {
        let keywords = kind.statements().map(|it| it.keyword);
        format!(
            "it has no fields, and holds {}",
            quoted_list(keywords, "and")
        )
    } else if kind == BlockKind::Table {
        let fields = quoted_list(names(), "and");
        let help =
            format!("its fields are {fields}; for an entry, write `entry {name} {{ weight: … }}`");
        let edits = [
            Edit::new(at, format!("entry {} {{ weight", eval.sources.slice(at))),
            Edit::new(at.file.at(Span::at(end)), " }"),
        ];
        return eval.fail(
            error
                .with_help(help)
                .with_fix_of_edits("make it an entry", edits),
        );
    } else {
        let for_the_game = match kind {
            BlockKind::Entry => "; a property for the game goes in a `kind`, or in `with { … }`",
            BlockKind::Spawn => "; a property for the game goes in `with { … }`",
            _ => "",
        };
        format!(
            "its fields are {}{for_the_game}",
            quoted_list(names(), "and")
        )
    };
    eval.fail(error.with_help(help))
}

/// Reports a statement that a block cannot hold. If it is only misspelt, returns the keyword that was meant.
pub(super) fn misplaced_statement(
    eval: &mut Evaluator<'_>,
    kind: BlockKind,
    item: &Item<'_>,
) -> Option<&'static str> {
    let statement = item.statement;
    let (keyword, at) = (statement.keyword.text.as_str(), item.keyword_at());
    let owners = STATEMENTS.iter().filter(|it| it.keyword == keyword);
    let owners: Vec<_> = owners
        .flat_map(|it| it.within)
        .map(|owner| within(*owner))
        .collect();
    let (message, help) = if statement.damaged {
        return None;
    } else if let Head::Else { .. } = statement.head {
        // Its `if` has been reported.
        return None;
    } else if let Some(field) = kind.field(keyword) {
        (
            format!(
                "`{keyword}` is a field of {}, so it takes a colon",
                kind.noun()
            ),
            format!("write it like `{keyword}: {}`", field.example),
        )
    } else if statement.head == Head::Group && (owners.is_empty() || keyword == "else") {
        return unknown_group(eval, kind, keyword, at);
    } else {
        (
            format!("`{keyword}` cannot stand {}", within(kind)),
            format!("it belongs {}", list(owners, "or")),
        )
    };
    eval.fail(Code::MisplacedItem.error(at, message).with_help(help))
}

/// Reports a `word { }` that means nothing, and returns the word that was meant.
fn unknown_group(
    eval: &mut Evaluator<'_>,
    kind: BlockKind,
    word: &str,
    at: Location,
) -> Option<&'static str> {
    let error = Code::UnknownBlock.error(at, format!("there is no block called {}", quoted(word)));
    let is_group = |it: &&StatementInfo| it.example[it.keyword.len()..].starts_with(" {");
    let groups = kind.statements().filter(is_group).map(|it| it.keyword);
    if let Some(meant) = eval.speller.nearest(word, groups) {
        eval.report(did_you_mean(error, meant));
        return Some(meant);
    }
    let keywords = quoted_list(kind.statements().map(|it| it.keyword), "and");
    let lacks = match kind {
        BlockKind::Table => Some("entry"),
        BlockKind::Boss => Some("stage"),
        _ => None,
    };
    let error = match lacks.filter(|_| word != "else") {
        Some(keyword) => error.with_fix(
            format!("add `{keyword}`"),
            at.file.at(Span::at(at.span.start)),
            format!("{keyword} "),
        ),
        None => error,
    };
    eval.fail(error.with_help(match kind {
        _ if word == "else" => "`else` comes straight after the block of an `if`".to_owned(),
        BlockKind::Table => format!("for an entry, write `entry {word} {{ … }}`"),
        BlockKind::Boss => format!("for a stage, write `stage {word} {{ … }}`"),
        BlockKind::File => {
            format!("a declaration starts with what it is, as in `table {word} {{ … }}`")
        }
        _ if keywords.is_empty() => format!("{} holds only fields", kind.noun()),
        _ => format!("{} may hold {keywords}", kind.noun()),
    }))
}

/// How to say what a designer means by a field that this block has no match for.
fn advice(kind: BlockKind, field: &str) -> Option<&'static str> {
    Some(match (kind, field) {
        (BlockKind::SpawnLine, "count") => "a spawn's line is as long as its batch",
        (BlockKind::Actions, "every" | "times" | "until") => {
            "a rule says how it repeats before its brace, as in `at 0s every 2s times 3 { … }`"
        }
        (BlockKind::Segment, "repeat" | "rounds" | "times") => {
            "a segment says how it repeats before its brace, as in `segment night repeat 10 { … }`"
        }
        (BlockKind::File | BlockKind::Segment | BlockKind::Stage, "wait" | "delay" | "pause") => {
            "actions do not wait for each other; a rule starts one later, as in `at 5s { … }`"
        }
        (BlockKind::Phase, "every" | "interval") => {
            "a phase has a `rate`: one spawn every 2s is `rate: 30/min`"
        }
        _ => return None,
    })
}

/// "in a table", "at the top level".
fn within(kind: BlockKind) -> String {
    let preposition = if kind == BlockKind::File { "at" } else { "in" };
    format!("{preposition} {}", kind.noun())
}
