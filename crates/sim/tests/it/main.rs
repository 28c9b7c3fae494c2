//! Reading calls, and playing them.

mod calls;
mod playthrough;
