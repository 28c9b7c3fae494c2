//! A moment in words: what `wave why` says, the log, and what one member is.

use serde_json::{Value, json};
use wavesmith_sim::Wording;
use wavesmith_sim::why::{Answer, LevelSource, Query};

use super::run::{MemberId, Run};
use crate::spans::Places;

const MAX_ANSWERS: usize = 100;

pub(super) fn explain(run: &Run<'_>) -> Value {
    let output = &run.setup.output;
    let explanation = Query {
        director: run.playthrough.director(),
        tick: run.tick(),
        spots: &run.playthrough.spots(),
        history: &run.watcher.history,
        source: LevelSource::new(&output.sources, &output.compilation),
    }
    .explain();
    let mut places = Places::new(&output.sources);
    let lists = [&explanation.running, &explanation.not_running];
    let [running, not_running] = lists.map(|all| {
        Value::from_iter(
            all.iter()
                .take(MAX_ANSWERS)
                .map(|it| answer(it, &mut places)),
        )
    });
    json!({
        "time": explanation.time,
        "summary": explanation.summary,
        "running": running,
        "notRunning": not_running,
        "leftOut": lists.iter().map(|it| it.len().saturating_sub(MAX_ANSWERS)).sum::<usize>(),
        "log": run.watcher.log,
    })
}

fn answer(answer: &Answer, places: &mut Places<'_>) -> Value {
    json!({
        "subject": answer.subject,
        "place": answer.place.as_ref().map(|it| places.of(it.location)),
        "use": answer.in_use.as_ref().map(|it| &it.name),
        "reason": answer.reason,
        "message": answer.message,
        "labels": Value::from_iter(answer.labels.iter().map(|it| it.message.as_str())),
    })
}

pub(super) fn inspect(run: &Run<'_>, (ticket, _): MemberId) -> Value {
    let (director, level) = (run.playthrough.director(), run.setup.level());
    let members = run
        .playthrough
        .members()
        .find(|it| it.ticket.number() == ticket);
    json!(members.map(|members| {
        let properties = director.properties_of(members.ticket).unwrap_or(level.properties(members.kind));
        let lines = properties.iter().map(|(name, value)| format!("{name}: {}", Wording(level).property(value)));
        json!({
            "kind": level.kind_name(members.kind),
            "stage": director.stage(members.ticket).map(|it| level.stage_name(it)),
            "properties": Value::from_iter(lines),
            "source": run.setup.location_of(members.source).map(|it| run.setup.output.sources.slice(it)),
        })
    }))
}
