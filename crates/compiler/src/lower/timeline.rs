//! What runs on the clock of the level or of a segment: phases, lulls and cycles.

use wavesmith::{Cycle, Segment, Window};
use wavesmith_syntax::{Expr, Head};

use super::phases::{PreviousPhase, lower_phase};
use super::{Body, Context};
use crate::Code;
use crate::eval::{Evaluator, Role};
use crate::report::Reports;
use crate::resolve::{Block, Item, Member};
use crate::vocabulary::fields::CycleFields;
use crate::vocabulary::{BlockKind, ReadAt};

#[derive(Default)]
pub(super) struct QuietTimes {
    pub lulls: Vec<Window>,
    pub cycles: Vec<Cycle>,
}

/// Adds the phases to the level, and returns the rest. `body` is `block`, opened.
pub(super) fn lower_timeline<'a>(
    cx: &mut Context<'a>,
    segment: Option<Segment>,
    block: &'a Block<'a>,
    body: &Body<'a>,
) -> QuietTimes {
    let mut quiet = QuietTimes::default();
    let mut previous = PreviousPhase::EndsAt(0);
    for &member in &block.members {
        match member {
            Member::Item(id) => {
                let item = &cx.program[id];
                if let Head::Phase { timing, .. } = &item.statement.head {
                    lower_phase(cx, item, segment, timing.as_ref(), &mut previous);
                }
            }
            // It may have been meant as a phase.
            Member::Junk(_, junk) if junk.block.is_some() => previous = PreviousPhase::Unknown,
            _ => {}
        }
    }
    for &(keyword, item) in &body.items {
        match &item.statement.head {
            Head::Lull {
                time,
                trigger: None,
            } => quiet.lulls.extend(window(cx, item, time)),
            Head::Lull { .. } if !item.statement.damaged => cx.report(
                Code::MisplacedItem
                    .error(item.head_at(), "this lull belongs in a phase")
                    .with_help("outside a phase, a lull is a span of time, as in `lull 45s..50s`"),
            ),
            Head::Group if keyword == "cycle" => quiet.cycles.push(cycle(cx, item)),
            _ => {}
        }
    }
    quiet
}

fn window<'a>(cx: &mut Context<'a>, item: &'a Item<'a>, time: &'a Expr) -> Option<Window> {
    let mut body = Body::open(cx, item, BlockKind::Actions);
    body.add_head(
        item,
        "span",
        time,
        Role::Phrase("a lull outside a phase"),
        ReadAt::Build.only(),
    );
    let (start, end) = body.read(&mut cx.eval, "span", Evaluator::time_span)?;
    cx.level.map_next_window(body.close(cx));
    Some(Window { start, end })
}

fn cycle<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) -> Cycle {
    let CycleFields {
        length,
        every,
        from,
        until,
    } = CycleFields::NAMES;
    let mut body = Body::open(cx, item, BlockKind::Cycle);
    let mut ticks = |name| body.read(&mut cx.eval, name, Evaluator::ticks);
    let cycle = Cycle {
        length: ticks(length).unwrap_or(1),
        every: ticks(every).unwrap_or(u64::MAX),
        start: ticks(from).unwrap_or(0),
        end: ticks(until).unwrap_or(u64::MAX),
    };
    cx.level.map_next_cycle(body.close(cx));
    cycle
}
