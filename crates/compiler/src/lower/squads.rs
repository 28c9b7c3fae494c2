//! The `squad` of an entry.

use wavesmith::Kind;
use wavesmith::authoring::{Contents, Expr, SquadMember};

use super::body::duplicate;
use super::{Context, formulas};
use crate::eval::{Amount, Evaluates, Node, Role};
use crate::report::Reports;
use crate::resolve::{Item, Member, Site, Space};
use crate::vocabulary::ReadAt;
use crate::words::quoted;
use crate::{Code, Location};

/// A line of a squad. It gets its named entry once every entry of a table has its id.
pub(super) struct SquadLine {
    kind: Kind,
    cost: u32,
    count: Expr,
    /// Its count with each draw at its low end, or 0 if that is only known in play.
    fewest: u64,
}

pub(super) fn lower_squad<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) -> Option<Vec<SquadLine>> {
    let (mut lines, mut keys) = (Vec::new(), Vec::<(Kind, Location)>::new());
    for &member in &item.block.members {
        let line = match member {
            Member::Field(site, field) if lines.len() == Contents::MAX_SQUAD_KINDS => {
                cx.eval.excuse(item.whole_at());
                let message = format!("a squad has at most {} kinds", Contents::MAX_SQUAD_KINDS);
                return cx.fail(Code::TooComplex.error(site.at(field.name.span), message));
            }
            Member::Field(site, field) => lower_line(cx, site, field, &mut keys),
            Member::Item(id) if !cx.program[id].statement.damaged => {
                let at = cx.program[id].head_at();
                cx.eval.excuse(cx.program[id].whole_at());
                let error =
                    Code::MisplacedItem.error(at, "a squad holds only kinds and their counts");
                cx.fail(
                    error.with_help("write each like `grunt: 3`; anything else goes in the entry"),
                )
            }
            _ => cx.already_reported(),
        };
        lines.push(line);
    }
    if item.block.damaged || item.statement.damaged {
        return cx.already_reported();
    }
    if lines.is_empty() {
        let error = Code::EmptyList.error(item.keyword_at(), "this squad is empty");
        return cx.fail(error.with_help("list its kinds, as in `squad { heavy: 1, medic: 2 }`"));
    }
    lines.into_iter().collect()
}

fn lower_line<'a>(
    cx: &mut Context<'a>,
    site: Site,
    field: &'a wavesmith_syntax::Field,
    keys: &mut Vec<(Kind, Location)>,
) -> Option<SquadLine> {
    let (name, key) = (&field.name, site.at(field.name.span));
    let kind = cx.eval.resolve(site, name, Space::Kind);
    let node = Node::new(site, &field.value, Role::Phrase("a count in a squad"));
    let ((count, fewest), _) = cx.read_field(node, ReadAt::EachPick.only(), |cx| {
        let count = cx.eval.amount(node, Amount::Count(0))?;
        let fewest = count.bounds().map_or(0, |(low, _)| low.floor() as u64);
        Some((formulas::encode(cx, count, node.at())?, fewest))
    })?;
    let kind = kind?;
    if let Some(&(_, earlier)) = keys.iter().find(|(it, _)| *it == kind) {
        return cx.fail(duplicate(key, earlier, &quoted(&name.text)));
    }
    keys.push((kind, key));
    let cost = cx.level.kind_cost(kind).or_else(|| cx.already_reported())?;
    Some(SquadLine {
        kind,
        cost,
        count,
        fewest,
    })
}

/// Also returns its first kind, and the least that it can cost.
pub(super) fn finish_squad(cx: &mut Context<'_>, lines: Vec<SquadLine>) -> (Contents, Kind, u32) {
    let sum = lines.iter().fold(0u64, |sum, it| {
        sum.saturating_add(it.fewest * u64::from(it.cost))
    });
    // A squad always has at least one member.
    let cheapest = lines.iter().map(|it| it.cost).min().unwrap_or(0);
    let (kind, cost) = (
        lines[0].kind,
        u32::try_from(sum).unwrap_or(u32::MAX).max(cheapest),
    );
    let members = lines.into_iter().map(|it| SquadMember {
        entry: cx.level.named_entry(it.kind, it.cost),
        count: it.count,
    });
    (Contents::Squad(members.collect()), kind, cost)
}
