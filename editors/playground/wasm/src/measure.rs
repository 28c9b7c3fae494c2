//! What `wave sim`, `wave test` and `wave build` give. These can take long, so the page gives them a worker that it can stop.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};
use wavesmith_sim::{Calls, CheckFailure, CheckResult, Clock, Expectation, Scenario, Wording};

use crate::project::{Compiled, Game, Project};
use crate::spans::Places;
use crate::{Answer, balance};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Balance {
        path: String,
        game: Game,
    },
    Expectations {
        path: String,
    },
    /// One of those, by its index.
    Verify {
        path: String,
        index: usize,
    },
    Build {
        path: String,
    },
}

pub(crate) fn handle(request: Request, project: &mut Project) -> Answer {
    match request {
        Request::Balance { path, game } => balance::report(&path, &project.compile(&path)?, &game),
        Request::Expectations { path } => Ok(expectations(&project.compile(&path)?)),
        Request::Verify { path, index } => verify(&project.compile(&path)?, index, project),
        Request::Build { path } => Ok(STANDARD
            .encode(project.compile(&path)?.level.to_bytes())
            .into()),
    }
}

fn expectations(Compiled { output, .. }: &Compiled) -> Value {
    let (model, mut places) = (&output.compilation.internal, Places::new(&output.sources));
    let all = model.expectations.iter().zip(model.map.expectations());
    all.map(|(it, mapped)| json!({ "title": it.title, "place": places.of(mapped.block.head) }))
        .collect()
}

fn verify(Compiled { level, output }: &Compiled, index: usize, project: &mut Project) -> Answer {
    let (model, mut places) = (&output.compilation.internal, Places::new(&output.sources));
    let mut all = model.expectations.iter().zip(model.map.expectations());
    let (expectation, mapped) = all.nth(index).ok_or("there is no such expectation")?;
    let calls = match &expectation.calls {
        Some(path) => {
            Calls::parse(&project.text(path)?).map_err(|error| format!("`{path}`, {error}"))?
        }
        None => Calls::default(),
    };
    let scenario =
        Scenario::of_expectation(level, expectation, calls).map_err(|it| it.to_string())?;
    let results = scenario.verify(expectation, &|| ());
    let checks = mapped.checks.iter().zip(&results).map(|(check, result)| {
        let CheckResult { passed, worst, .. } = result;
        json!({
            "place": places.of(check.whole),
            "source": output.sources.slice(check.whole),
            "passed": passed,
            "message": if *passed { result.describe_margin(level) } else { result.describe_failure(level) },
            "spreads": Value::from_iter(result.describe_spreads(level)),
            "replay": worst.as_ref().and_then(|it| replay(it, expectation, &scenario)),
        })
    });
    Ok(json!({
        "checks": Value::from_iter(checks),
        "seeds": scenario.seeds_of(expectation),
        "player": Wording(level).player(scenario.player()),
    }))
}

/// How the arena can show a failure. It has no calls and no live signals.
fn replay(failure: &CheckFailure, expectation: &Expectation, scenario: &Scenario) -> Option<Value> {
    if expectation.calls.is_some() || scenario.has_live_signals() {
        return None;
    }
    let level = scenario.level();
    let signals = (scenario.signals().iter()).map(|&(signal, value)| {
        (
            level.signal_name(signal),
            crate::arena::signal_text(level, signal, value),
        )
    });
    Some(json!({
        "game": {
            "seed": failure.seed,
            "player": Wording(level).player(scenario.player()),
            "signals": Value::from_iter(signals),
        },
        "seconds": Clock::of(level).seconds(failure.ticks.as_ref().map_or(0, |it| it.start)),
    }))
}
