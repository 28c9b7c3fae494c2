//! A level plays the same as it does with its uses written out.
//!
//! One test moves random lines of a generated level into templates, which covers the whole language. The other uses
//! each template many times, which covers the names that are private to a use.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use wavesmith::{Director, Level};
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::{Sources, compile};
use wavesmith_syntax::{Block, Expr, ExprKind, Head, Item, parse};
use wavesmith_tests::generate::{Generator, Style};
use wavesmith_tests::levels::{self, Player};

use super::sameness::assert_agree;
use super::{TICKS, tick};
use crate::levels::game::level;

/// Returns how many orders both gave.
fn assert_play_alike(written_out: &Level, text: &str, dice: &mut Generator) -> usize {
    let templated = level(text);
    assert_eq!(templated.fingerprint(), written_out.fingerprint(), "{text}");
    let (seed, mut player) = (dice.below(u64::MAX), Player::new(written_out, dice));
    let [mut first, mut second] =
        [written_out, &templated].map(|it| Director::from_level(it, seed));
    let mut given = 0;
    for _ in 0..TICKS {
        let calls = player.calls(&first, dice);
        let (orders, others) = (tick(&mut first, &calls), tick(&mut second, &calls));
        assert_agree((&first, &orders), (&second, &others));
        player.meet(&orders);
        given += orders.len();
    }
    given
}

fn dice_of(test: u64, count: u64) -> impl Iterator<Item = Generator> {
    let seeds = (test << 32..).take((count * crate::effort()) as usize);
    seeds.map(|seed| Generator::new(Style::Everyday, seed))
}

#[test]
fn moving_lines_into_templates_changes_nothing() {
    let (mut orders, mut arguments) = (0, 0);
    for mut dice in dice_of(30, 12) {
        let generated = levels::wide_level(&mut dice);
        let mut text = generated.text.clone();
        for number in 0..6 {
            arguments += extract_template(&mut text, number, &mut dice);
        }
        orders += assert_play_alike(&generated.level, &text, &mut dice);
    }
    assert!(orders > 300 && arguments > 150, "{orders}, {arguments}");
}

/// Replaces some neighbouring lines of any block by a `use`, and returns how many arguments that has.
fn extract_template(text: &mut String, number: usize, dice: &mut Generator) -> usize {
    let (tree, mut runs) = (parse(text).tree, Vec::new());
    movable_runs(&tree, &mut runs);
    // The longer of two, since most blocks hold only a field or two.
    let run = [(); 2].map(|()| runs[dice.below(runs.len() as u64) as usize]);
    let run = run[usize::from(range_of(run[1]).len() > range_of(run[0]).len())];
    let first = dice.below(run.len() as u64) as usize;
    let mut end = first + 1 + dice.below((run.len() - first) as u64) as usize;
    // An `else` stays with its `if`.
    let is_else =
        |it: &Item| matches!(it, Item::Statement(it) if matches!(it.head, Head::Else { .. }));
    let first = (0..=first).rfind(|&it| !is_else(&run[it])).unwrap();
    end += run[end..].iter().take_while(|it| is_else(it)).count();
    let (items, whole) = (&run[first..end], range_of(&run[first..end]));

    let mut holes = Vec::new();
    items
        .iter()
        .for_each(|it| pick_values(it, dice, &mut holes));
    pick_names(text, &whole, dice, &mut holes);
    holes.sort_by_key(|it| it.start);

    let (mut body, mut copied, mut arguments) = (String::new(), whole.start, Vec::new());
    for hole in &holes {
        let index = arguments.len();
        write!(body, "{}arg{number}_{index}", &text[copied..hole.start]).unwrap();
        arguments.push(&text[hole.clone()]);
        copied = hole.end;
    }
    body += &text[copied..whole.end];
    let parameters = Vec::from_iter((0..holes.len()).map(|it| format!("arg{number}_{it}")));
    let statement = format!("use moved{number}({})", arguments.join(", "));
    text.replace_range(whole, &statement);
    let parameters = parameters.join(", ");
    writeln!(
        text,
        "\ntemplate moved{number}({parameters}) {{\n{body}\n}}"
    )
    .unwrap();
    holes.len()
}

fn range_of(items: &[Item]) -> Range<usize> {
    items[0].span().start..items[items.len() - 1].span().end
}

/// A template may not hold a kind or a template, and would hide a constant.
fn movable_runs<'a>(block: &'a Block, runs: &mut Vec<&'a [Item]>) {
    let stays = |item: &Item| {
        matches!(item, Item::Statement(it)
            if matches!(it.head, Head::Kind { .. } | Head::Const { .. } | Head::Template { .. }))
    };
    runs.extend(block.items.split(stays).filter(|run| !run.is_empty()));
    for inner in block.items.iter().filter_map(Item::block) {
        movable_runs(inner, runs);
    }
}

/// Picks values, and parts of values, to become arguments.
fn pick_values(item: &Item, dice: &mut Generator, holes: &mut Vec<Range<usize>>) {
    let mut pending: Vec<&Expr> = match item {
        Item::Field(field) => vec![&field.value],
        Item::Statement(statement) => statement.head.values(),
        Item::Junk(_) => unreachable!("the level has no mistakes"),
    };
    while let Some(expr) = pending.pop() {
        // A call such as `dead(x)` takes a name, which `pick_names` sees to.
        if !matches!(expr.kind, ExprKind::Name(_)) && dice.one_in(4) {
            holes.push(expr.span.range());
        } else {
            pending.extend(expr.children());
        }
    }
    for inner in item.block().iter().flat_map(|it| &it.items) {
        pick_values(inner, dice, holes);
    }
}

/// Picks names to become arguments: all that a template would hide or could not see, and some others.
fn pick_names(
    text: &str,
    whole: &Range<usize>,
    dice: &mut Generator,
    holes: &mut Vec<Range<usize>>,
) {
    let compilation = compile(&Sources::new("level.wave", text));
    let (names, mut is_picked) = (&compilation.internal.names, BTreeMap::new());
    for occurrence in names.occurrences() {
        let at = occurrence.location.span;
        let picked = match names.symbol(occurrence.symbol).kind {
            SymbolKind::Template => false,
            SymbolKind::Spawn | SymbolKind::Phase | SymbolKind::Parameter => true,
            _ => dice.one_in(3),
        };
        if whole.contains(&at.start) && !holes.iter().any(|it| it.contains(&at.start)) {
            *is_picked.entry((at.start, at.end)).or_insert(false) |= picked;
        }
    }
    let picked = is_picked.into_iter().filter(|&(_, picked)| picked);
    holes.extend(picked.map(|((start, end), _)| start..end));
}

/// Lines for a template with the parameters `$count`, `$gap` and `$foe`. A name that ends in `@` is private to a use.
const LINES: [&str; 7] = [
    "spawn $count $foe { every: $gap }",
    "spawn 2 $foe as guards@, when dead(guards@) { spawn $count * 2 rat }",
    "spawn $count [$foe, bat] as pack@ { delay: $gap }, when alive(pack@) > 2 { emit crowded }",
    "at $gap every $gap times 2 { spawn 1 $foe { with { hp: $count + round } } }",
    "whenever alive($foe) > $count { dismiss $foe }",
    "phase drip@ 0s..20t { table: mobs, rate: 15/s, total: $count }, when spawned(drip@) { emit dry }",
    "if $count > 2 { spawn $count from mobs } else { spawn 1 $foe { warn: $gap } }",
];

/// A count, a gap and a foe.
type Arguments = [&'static str; 3];

enum Line {
    Text(&'static str),
    /// A use of an earlier template. It passes on its own parameters where it has no argument.
    Use(usize, [Option<&'static str>; 3]),
}

fn arguments(dice: &mut Generator) -> Arguments {
    [
        dice.one_of(&["1", "3", "1 to 4", "round + 1", "dial"]),
        dice.one_of(&["2t", "5t", "1t to 6t", "round * 2t"]),
        dice.one_of(&["rat", "bat", "owl"]),
    ]
}

fn write_out(templates: &[Vec<Line>], index: usize, given: Arguments, uses: &mut usize) -> String {
    *uses += 1;
    let (suffix, [count, gap, foe]) = (format!("_{uses}"), given);
    let lines = templates[index].iter().map(|line| match *line {
        Line::Text(text) => (text.replace('@', &suffix).replace("$foe", foe))
            .replace("$count", &format!("({count})"))
            .replace("$gap", &format!("({gap})")),
        Line::Use(inner, own) => {
            let passed = [0, 1, 2].map(|it| own[it].unwrap_or(given[it]));
            write_out(templates, inner, passed, uses)
        }
    });
    Vec::from_iter(lines).join("\n")
}

fn declare(index: usize, lines: &[Line]) -> String {
    const PARAMETERS: Arguments = ["count", "gap", "foe"];
    let lines = lines.iter().map(|line| match *line {
        Line::Text(text) => text.replace(['$', '@'], ""),
        Line::Use(inner, own) => {
            let [count, gap, foe] = [0, 1, 2].map(|it| own[it].unwrap_or(PARAMETERS[it]));
            format!("use t{inner}({count}, foe: {foe}, gap: {gap})")
        }
    });
    let body = Vec::from_iter(lines).join("\n");
    format!("template t{index}(count, gap, foe) {{\n{body}\n}}\n")
}

#[test]
fn each_use_of_a_template_has_its_own_arguments_and_names() {
    const HEAD: &str = "overlap: true, signal dial: 2, signal flag: false, table mobs { entry rat, entry bat, entry owl }\n";
    let mut orders = 0;
    for mut dice in dice_of(31, 12) {
        let mut templates = Vec::<Vec<Line>>::new();
        for index in 0..3 {
            let own = LINES.into_iter().filter(|_| dice.one_in(3));
            let mut lines = Vec::from_iter(own.map(Line::Text));
            for _ in 0..dice.below(3).min(2 * index) {
                let own = arguments(&mut dice).map(|it| dice.one_in(2).then_some(it));
                let place = dice.below(lines.len() as u64 + 1) as usize;
                lines.insert(place, Line::Use(dice.below(index) as usize, own));
            }
            templates.push(lines);
        }
        let (mut used, mut written, mut uses) = (HEAD.to_owned(), HEAD.to_owned(), 0);
        for head in ["segment a", "segment b repeat 3"] {
            for text in [&mut used, &mut written] {
                writeln!(text, "{head} {{ for: 25t").unwrap();
            }
            for _ in 0..2 {
                let (index, given) = (dice.below(3) as usize, arguments(&mut dice));
                writeln!(used, "use t{index}({})", given.join(", ")).unwrap();
                writeln!(
                    written,
                    "{}",
                    write_out(&templates, index, given, &mut uses)
                )
                .unwrap();
            }
            for text in [&mut used, &mut written] {
                text.push_str("}\n");
            }
        }
        used.extend((0..3).map(|index| declare(index, &templates[index])));
        orders += assert_play_alike(&level(&written), &used, &mut dice);
    }
    assert!(orders > 300, "only {orders} orders");
}
