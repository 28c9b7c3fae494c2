//! The plain data that passes between a director and a game: orders, reports, events and errors.

mod adoption;
mod error;
mod event;
mod forecast;
mod leash;
mod loss;
mod order;
mod progress;
mod properties;
mod status;

pub use adoption::{AdoptError, Role};
pub use error::DirectorError;
pub(crate) use error::NEWEST_SAVE_VERSION;
pub use event::{Bound, Event, Payload, Target};
pub use forecast::{Forecast, Wave};
pub use leash::{Leash, LeashState, LeashVerdict};
pub use loss::Loss;
pub use order::{Fate, Source, SpawnOrder, Ticket};
pub use progress::Progress;
#[cfg(feature = "serde")]
pub use properties::PropertyError;
pub(crate) use properties::{Context, Draws, Layers};
pub use properties::{List, Properties, Value};
pub use status::{Activity, CapOwner, Filler, Reason, Status};
