//! A level that plays while the user watches, interferes and scrubs. Each request does a bounded amount of work.

mod frame;
mod history;
mod overview;
mod run;
mod scene;
mod setup;
mod watcher;
mod why;

use serde::Deserialize;
use serde_json::{Value, json};
use wavesmith_sim::parse_signal_value;

use crate::Answer;
use crate::project::{Game, Project};
pub(crate) use frame::signal_text;
use history::History;
use overview::Survey;
use run::{Input, MemberId};
use setup::Setup;

/// The [work](wavesmith_sim::Playthrough::work) of one frame. A level that needs more plays slowly.
const FRAME_WORK: u64 = 30_000;
/// That of a jump, or of an overview.
const JUMP_WORK: u64 = 1_000_000;
/// An overview has a figure for each second.
const MAX_START_SECONDS: f64 = 24.0 * 3600.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    /// Plays a new run up to a time.
    Start {
        path: String,
        game: Game,
        seconds: f64,
    },
    /// Goes on with the level as it is now written.
    Reload {
        path: String,
        game: Game,
    },
    /// Plays on, up to and including a tick.
    Advance {
        tick: u64,
    },
    Seek {
        tick: u64,
    },
    Kill {
        member: MemberId,
    },
    SetSignal {
        name: String,
        value: String,
    },
    SetFocus {
        at: [i32; 2],
    },
    /// Begins a new overview, or works some more on the last.
    Overview {
        afresh: bool,
    },
    Why {},
    Inspect {
        member: MemberId,
    },
}

struct State<'a> {
    history: History<'a>,
    survey: Option<Survey<'a>>,
}

impl<'a> From<History<'a>> for State<'a> {
    fn from(history: History<'a>) -> Self {
        Self {
            history,
            survey: None,
        }
    }
}

self_cell::self_cell!(
    struct Session {
        owner: Setup,
        #[covariant]
        dependent: State,
    }
);

#[derive(Default)]
pub(crate) struct Arena(Option<Session>);

impl Arena {
    pub(crate) fn handle(&mut self, request: Request, project: &mut Project) -> Answer {
        match request {
            Request::Start {
                path,
                game,
                seconds,
            } => {
                let setup = Setup::new(project.compile(&path)?, &game)?;
                let tick = (seconds.min(MAX_START_SECONDS) * f64::from(setup.level().tick_rate()))
                    .round() as u64;
                Ok(self.replace(Session::new(setup, |setup| {
                    History::new(setup, tick).into()
                })))
            }
            Request::Reload { path, game } => {
                let setup = Setup::new(project.compile(&path)?, &game)?;
                let old = self.history()?;
                let new = Session::new(setup, |setup| old.reloaded(setup).into());
                Ok(self.replace(new))
            }
            Request::Advance { tick } => self.change(|it| it.advance(tick, FRAME_WORK)),
            Request::Seek { tick } => self.change(|it| it.seek(tick)),
            Request::Kill { member } => self.change(|it| it.add(Input::Kill(member))),
            Request::SetSignal { name, value } => {
                let value =
                    parse_signal_value(self.history()?.present.setup.level(), &name, &value)?;
                self.change(|it| it.add(Input::Signal(name, value)))
            }
            Request::SetFocus { at } => self.change(|it| it.add(Input::Focus(at))),
            Request::Overview { afresh } => {
                let session = self.0.as_mut().ok_or(NOT_STARTED)?;
                Ok(session.with_dependent_mut(|_, State { history, survey }| {
                    survey.take_if(|_| afresh);
                    survey.get_or_insert_with(|| Survey::new(history)).go_on()
                }))
            }
            Request::Why {} => Ok(why::explain(&self.history()?.present)),
            Request::Inspect { member } => Ok(why::inspect(&self.history()?.present, member)),
        }
    }

    fn history(&self) -> Result<&History<'_>, String> {
        Ok(&self
            .0
            .as_ref()
            .ok_or(NOT_STARTED)?
            .borrow_dependent()
            .history)
    }

    fn change(&mut self, change: impl FnOnce(&mut History<'_>)) -> Answer {
        let session = self.0.as_mut().ok_or(NOT_STARTED)?;
        session.with_dependent_mut(|_, state| change(&mut state.history));
        Ok(frame::of(&session.borrow_dependent().history.present))
    }

    fn replace(&mut self, session: Session) -> Value {
        let history = &self.0.insert(session).borrow_dependent().history;
        let setup = history.present.setup;
        let level = setup.level();
        json!({
            "kinds": Value::from_iter(level.kinds().map(|kind| level.kind_name(kind))),
            "tickRate": level.tick_rate(),
            "scene": setup.scene.to_json(),
            "frame": frame::of(&history.present),
        })
    }
}

const NOT_STARTED: &str = "no level is playing";
