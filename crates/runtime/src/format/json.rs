//! The JSON form of a level.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::asset::NEWEST_VERSION;
use super::level::{Details, Names, Script};
use super::{AssetError, StoredLevel};
use crate::base::Kind;
use crate::base::omit::is_default;
use crate::base::text::printable_json;
use crate::model::{KindDef, Schedule};

/// Read first and alone, so that a newer level says so and not that its fields are unknown.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `version` and a `schedule`")]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: u32,
    schedule: Schedule,
    #[serde(default, skip_serializing_if = "is_default")]
    kinds: Vec<KindDef>,
    #[serde(default, skip_serializing_if = "is_default")]
    entry_kinds: Vec<Kind>,
    #[serde(default, skip_serializing_if = "is_default")]
    names: Names,
    #[serde(default, skip_serializing_if = "is_default")]
    script: Script,
    #[serde(default, skip_serializing_if = "is_default")]
    details: Details,
}

impl StoredLevel {
    pub fn from_json(text: &str) -> Result<Self, AssetError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let not_a_level = |error: serde_json::Error| AssetError::Json {
            message: error.to_string(),
        };
        AssetError::check_version(
            serde_json::from_str::<Header>(text)
                .map_err(not_a_level)?
                .version,
            NEWEST_VERSION,
        )?;
        let Document {
            version: _,
            schedule,
            kinds,
            entry_kinds,
            names,
            script,
            details,
        } = serde_json::from_str(text).map_err(not_a_level)?;
        // A schedule that is written by hand need not list its kinds.
        if kinds.is_empty() && entry_kinds.is_empty() {
            return Ok(Self {
                names,
                script,
                details,
                ..schedule.into()
            });
        }
        Ok(Self {
            schedule,
            kinds,
            entry_kinds,
            names,
            script,
            details,
        })
    }

    pub fn into_json(self) -> String {
        let version = self.version();
        let Self {
            schedule,
            kinds,
            entry_kinds,
            names,
            script,
            details,
        } = self;
        let document = Document {
            version,
            schedule,
            kinds,
            entry_kinds,
            names,
            script,
            details,
        };
        let json = serde_json::to_string_pretty(&document)
            .expect("a level has no map keys or floats for JSON to refuse");
        printable_json(&json).into_owned() + "\n"
    }
}
