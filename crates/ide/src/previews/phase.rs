//! Previews a phase: when it runs, how much of it is quiet, and what it spawns. Rates, lulls and weights interact, so a
//! designer cannot read these from the text.

use wavesmith::authoring::preview::{FULL_EFFORT, Totals};
use wavesmith_syntax::{Head, Timing};

use super::counts::constant_count;
use super::mix::{EntryMix, Forecast};
use super::phase_view::PhaseView;
use super::rounds::Effort;
use super::{played_phase, timeline_chart};
use crate::markup::words::{counted, percent, roughly};
use crate::markup::{HoverBuilder, capitalised};

pub(super) fn describe(out: &mut HoverBuilder, view: &PhaseView<'_>) {
    if !view.is_timed() {
        return;
    }
    out.paragraph(span(view));
    if view.needs_playing() {
        played_phase::describe(out, view);
    } else if let Some(mix) = EntryMix::of(view) {
        describe_mix(out, view, &mix);
    }
    if let Some(quiet) = quiet_share(view) {
        out.paragraph(quiet);
    }
    let (timeline, is_this) = (view.timeline, |other: &PhaseView<'_>| {
        other.place == view.place
    });
    timeline_chart::draw(out, timeline, view.ticks(), &timeline.preview, is_this);
}

fn describe_mix(out: &mut HoverBuilder, view: &PhaseView<'_>, mix: &EntryMix<'_>) {
    if mix.entries.is_empty() {
        return out.add_line("**Nothing spawns**: it can pick none of its table's entries.");
    }
    let forecast = mix.forecast(view, FULL_EFFORT);
    let limit = view.def.total.as_ref();
    out.add_line(match &forecast {
        Some(forecast) => format!(
            "**{}**, if no cap delays it.",
            capitalised(&in_words(view, mix, forecast, "about "))
        ),
        None => "How much it spawns is worked out when it starts.".to_owned(),
    });
    let members = forecast
        .and_then(|it| it.members)
        .filter(|_| limit.is_none());
    let has_kinds = mix.entries.iter().any(|share| share.kind != share.name);
    let mut order: Vec<_> = (0..mix.entries.len()).collect();
    let last_chance = |index: usize| mix.entries[index].chances.last().copied().unwrap_or(0.0);
    order.sort_by(|&left, &right| last_chance(right).total_cmp(&last_chance(left)));
    let rows = order.into_iter().map(|index| {
        let share = &mix.entries[index];
        let name = if share.kind == share.name {
            share.name.to_owned()
        } else {
            format!("{} ({})", share.kind, share.name)
        };
        let row = [name, mix.chance_in_words(view, share)].into_iter();
        row.chain(members.as_ref().map(|members| roughly(members[index])))
            .collect()
    });
    let head = [
        if has_kinds { "Kind (entry)" } else { "Kind" },
        "Chance at each spawn",
        "Members",
    ];
    out.table(&head[..if members.is_some() { 3 } else { 2 }], rows);
}

/// Where a `for` phase starts, and how much any phase spawns.
pub(crate) fn hint(view: &PhaseView<'_>, effort: &mut Effort) -> Option<String> {
    let statement = view.timeline.analysis.statement_at(view.mapped.name)?;
    let follows = matches!(
        statement.head,
        Head::Phase {
            timing: Some(Timing::For(_)),
            ..
        }
    );
    let start = (follows && view.is_timed())
        .then(|| format!("from {}", view.clock().length(view.phase.start)));
    let spawns = match view.needs_playing() {
        true => played_phase::hint(view, effort).filter(|_| view.is_timed()),
        false => expected(view, "≈ ", effort.phase_steps()).map(|(words, steps)| {
            effort.spend_on_phase_steps(steps);
            words
        }),
    };
    let parts = start.into_iter().chain(spawns);
    parts.reduce(|start, spawns| format!("{start} · {spawns}"))
}

/// How much the phase spawns, in words, and about how many steps that took to count. `about` goes before a figure that
/// depends on chance.
pub(super) fn expected(
    view: &PhaseView<'_>,
    about: &str,
    most_steps: usize,
) -> Option<(String, u64)> {
    let mix = EntryMix::of(view)?;
    let periods = mix.periods.len();
    let forecast = mix.forecast(view, (most_steps / periods).min(FULL_EFFORT))?;
    let steps = match forecast.totals.until < view.ticks().end {
        true => most_steps as u64,
        false => forecast.totals.spawns * periods as u64,
    };
    Some((in_words(view, &mix, &forecast, about), steps))
}

/// How much the phase spawns by its rate alone, ignoring its table.
pub(super) fn by_rate(view: &PhaseView<'_>, totals: Totals, about: &str) -> String {
    let mix = EntryMix {
        entries: Vec::new(),
        periods: Vec::new(),
    };
    let members = Some(vec![totals.members as f64]);
    in_words(view, &mix, &Forecast { totals, members }, about)
}

fn span(view: &PhaseView<'_>) -> String {
    let (clock, ticks, suffix) = (view.clock(), view.ticks(), view.timeline.clock_suffix());
    let [start, end, length] =
        [ticks.start, ticks.end, ticks.end - ticks.start].map(|it| clock.length(it));
    match view.is_open() {
        true => format!("Runs from **{start}**{suffix}, and has no end of its own."),
        false => format!("Runs from **{start}** to **{end}**{suffix}: {length} long."),
    }
}

fn quiet_share(view: &PhaseView<'_>) -> Option<String> {
    let (clock, ticks) = (view.clock(), view.ticks());
    let length = ticks.end - ticks.start;
    let quiet = view
        .timeline
        .preview
        .quiet_ticks(ticks)
        .filter(|&quiet| quiet > 0)?;
    let part = match view.is_open() {
        true => format!("its first {}", clock.length(length)),
        false => "it".to_owned(),
    };
    let share = percent(quiet as f64 / length as f64);
    Some(format!(
        "Lulls and cycles keep {share} of {part} quiet ({}).",
        clock.length(quiet)
    ))
}

fn in_words(view: &PhaseView<'_>, mix: &EntryMix<'_>, forecast: &Forecast, about: &str) -> String {
    let (phase, totals) = (view.phase, forecast.totals);
    let members = forecast
        .members
        .as_ref()
        .map(|members| members.iter().sum::<f64>().round() as u64);
    let limit = view.def.total.as_ref();
    if let Some(limit) = limit.and_then(constant_count).map(u64::from)
        && (view.is_open() || members.is_some_and(|members| members >= limit))
    {
        return counted(limit, "member");
    }
    let has_own_sizes = mix.entries.iter().any(|share| !share.follows_group);
    let lulls_vary = phase
        .after_spawns
        .is_some_and(|it| it.lull.min != it.lull.max || has_own_sizes);
    let may_pause = phase.on_clear.is_some() || view.def.gate.is_some() || limit.is_some();
    let start = match phase.rate_jitter != 0 || lulls_vary {
        _ if may_pause => "up to ",
        true => about,
        false => "",
    };
    let mut text = format!("{start}{}", counted(totals.spawns, "spawn"));
    if let Some(members) = members.filter(|&members| members != totals.spawns) {
        let start = if has_own_sizes && start.is_empty() {
            about
        } else {
            ""
        };
        text += &format!(", {start}{}", counted(members, "member"));
    }
    if totals.until < phase.end {
        text += &format!(
            " in its first {}",
            view.clock().rough_length(totals.until - phase.start)
        );
    }
    text
}
