//! Where a recording's text goes.

use alloc::string::String;
use core::mem;
#[cfg(feature = "std")]
use std::{boxed::Box, io, string::ToString, sync::Mutex};

/// The writer of a recording failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the recording could not be written: {cause}")]
pub struct RecordingError {
    cause: String,
}

/// A game that is paused may go on calling, so a writer does not wait for a tick once it has so much.
#[cfg(feature = "std")]
const MAX_UNWRITTEN: usize = 1 << 16;

pub(super) struct Output {
    /// The newest lines.
    text: String,
    destination: Destination,
}

enum Destination {
    /// Two parts, each of which begins with a start.
    Memory {
        older: String,
        /// The length of the start at the head of `text`.
        start: usize,
        max_part: usize,
    },
    /// The lock is never taken. It keeps a director `Sync`, whatever the writer.
    #[cfg(feature = "std")]
    Writer(Result<Mutex<Box<dyn io::Write + Send>>, RecordingError>),
}

impl Output {
    pub fn in_memory(max_bytes: usize) -> Self {
        Self {
            text: String::new(),
            destination: Destination::Memory {
                older: String::new(),
                start: 0,
                max_part: max_bytes / 2,
            },
        }
    }

    #[cfg(feature = "std")]
    pub fn to_writer(writer: Box<dyn io::Write + Send>) -> Self {
        Self {
            text: String::new(),
            destination: Destination::Writer(Ok(Mutex::new(writer))),
        }
    }

    /// Where the next line goes.
    pub fn text(&mut self) -> &mut String {
        #[cfg(feature = "std")]
        if self.text.len() > MAX_UNWRITTEN {
            self.end_tick();
        }
        &mut self.text
    }

    pub fn is_full(&self) -> bool {
        matches!(self.destination, Destination::Memory { start, max_part, .. } if self.text.len() - start > max_part)
    }

    /// A part has to be begun next.
    pub fn drop_oldest(&mut self) {
        match &mut self.destination {
            Destination::Memory { older, .. } => {
                mem::swap(older, &mut self.text);
                self.text.clear();
            }
            #[cfg(feature = "std")]
            Destination::Writer(_) => {}
        }
    }

    /// A part has to be begun next. What a writer has been given stays.
    pub fn drop_all(&mut self) {
        self.drop_oldest();
        self.drop_oldest();
    }

    pub fn begin_part(&mut self, lines: &str) {
        self.text.push_str(lines);
        match &mut self.destination {
            Destination::Memory { start, .. } => *start = self.text.len(),
            #[cfg(feature = "std")]
            Destination::Writer(_) => self.end_tick(),
        }
    }

    /// `None` for a writer.
    pub fn kept(&self) -> Option<String> {
        match &self.destination {
            Destination::Memory { older, .. } if older.is_empty() => Some(self.text.clone()),
            Destination::Memory { older, start, .. } => {
                Some([older, &self.text[*start..]].concat())
            }
            #[cfg(feature = "std")]
            Destination::Writer(_) => None,
        }
    }

    pub fn end_tick(&mut self) {
        #[cfg(feature = "std")]
        if !self.text.is_empty() {
            self.send(false);
        }
    }

    pub fn finish(&mut self) -> Result<(), RecordingError> {
        #[cfg(feature = "std")]
        self.send(true);
        #[cfg(feature = "std")]
        if let Destination::Writer(Err(error)) = &self.destination {
            return Err(error.clone());
        }
        Ok(())
    }

    #[cfg(feature = "std")]
    fn send(&mut self, flush: bool) {
        let Destination::Writer(destination) = &mut self.destination else {
            return;
        };
        if let Ok(Ok(writer)) = destination.as_mut().map(Mutex::get_mut)
            && let Err(error) = (writer.write_all(self.text.as_bytes()))
                .and_then(|()| if flush { writer.flush() } else { Ok(()) })
        {
            *destination = Err(RecordingError {
                cause: error.to_string(),
            });
        }
        self.text.clear();
    }
}

/// A game that ends without `stop_recording` loses only the last line.
impl Drop for Output {
    fn drop(&mut self) {
        self.end_tick();
    }
}
