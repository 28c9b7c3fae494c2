//! The rules for a segment that holds segments: it holds nothing else, and they have no rounds of their own.

use wavesmith_syntax::{Head, Repeat};

use super::body::report_on_head;
use super::{Body, Context};
use crate::resolve::Item;
use crate::words::quoted;
use crate::{Code, Diagnostic};

/// The segments that `body` holds, each with its `repeat`.
pub(super) fn inner_segments<'a>(
    body: &Body<'a>,
) -> impl Iterator<Item = (&'a Item<'a>, Option<&'a Repeat>)> {
    body.items
        .iter()
        .filter_map(|&(_, item)| match &item.statement.head {
            Head::Segment { repeat, .. } => Some((item, repeat.as_ref())),
            _ => None,
        })
}

/// Checks a segment at the top level.
pub(super) fn check_outer<'a>(cx: &mut Context<'a>, outer: &Item<'a>, body: &Body<'a>) {
    let Some((first, _)) = inner_segments(body).next() else {
        return;
    };
    let others = (body.items.iter())
        .filter(|(keyword, _)| *keyword != "segment")
        .map(|(_, item)| item.keyword_at());
    let Some(at) = body.keys().chain(others).min() else {
        return;
    };
    let (title, what) = (quoted(&outer.name().text), cx.eval.quote(at));
    let message = format!("segment {title} holds segments, so it cannot also hold {what}");
    let help = format!(
        "move {what} into one of the inner segments; or, if {} should follow {title}, close {title} before it",
        quoted(&first.name().text)
    );
    let error = Code::MisplacedItem
        .error(at, message)
        .with_label(first.head_at(), "this segment is inside it")
        .with_help(help);
    report(cx, outer, error);
}

/// Checks a segment that `outer` holds.
pub(super) fn check_inner<'a>(
    cx: &mut Context<'a>,
    outer: &Item<'a>,
    inner: &Item<'a>,
    repeat: Option<&Repeat>,
    body: &Body<'a>,
) {
    let (title, outer_title) = (quoted(&inner.name().text), quoted(&outer.name().text));
    let (message, help) = if inner_segments(body).next().is_some() {
        (
            format!("segment {title} is inside {outer_title}, so it cannot hold segments"),
            format!("segments go only one level deep: move {title} out of {outer_title}"),
        )
    } else if repeat.is_some() {
        (
            format!("segment {title} is inside {outer_title}, so it cannot repeat"),
            format!(
                "it runs once in each round of {outer_title}; to repeat a part of it, write a rule such as `at 0s every 10s times 3 {{ … }}`"
            ),
        )
    } else {
        return;
    };
    let error = Code::MisplacedItem.error(inner.head_at(), message);
    report(cx, inner, error.with_help(help));
    for (deeper, _) in inner_segments(body) {
        cx.eval.excuse(deeper.whole_at());
    }
}

/// The order in which the segments were meant to run is not known, so the checks that rest on it must wait.
fn report(cx: &mut Context<'_>, item: &Item<'_>, error: Diagnostic) {
    report_on_head(cx, item, error);
    cx.eval.symbols.lose_uses();
}
