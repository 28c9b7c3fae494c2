//! The JSON form of a level.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};

use serde::{Deserialize, Serialize};

use crate::authoring::text::printable_json;
use crate::authoring::{Blueprint, Details, KindDef, Names, Script};
use crate::omit::is_default;
use crate::{AssetError, Level, Schedule};

const VERSION: u32 = 1;

/// Read first and alone, so that a newer level says so and not that its fields are unknown.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `version` and a `schedule`")]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<'a> {
    version: u32,
    schedule: Cow<'a, Schedule>,
    #[serde(default, skip_serializing_if = "is_default")]
    kinds: Cow<'a, [KindDef]>,
    #[serde(default, skip_serializing_if = "is_default")]
    entry_kinds: Cow<'a, [u32]>,
    #[serde(default, skip_serializing_if = "is_default")]
    names: Cow<'a, Names>,
    #[serde(default, skip_serializing_if = "is_default")]
    script: Cow<'a, Script>,
    #[serde(default, skip_serializing_if = "is_default")]
    details: Cow<'a, Details>,
}

impl Level {
    /// Loads the JSON form of a level, and runs the load checks on it.
    ///
    /// # Errors
    ///
    /// If the text is not a level, has an unknown field, or comes from a newer release.
    ///
    /// # Example
    ///
    /// ```
    /// let level = wavesmith::Level::from_json(r#"{ "version": 1, "schedule": { "cap": 30 } }"#)?;
    /// assert_eq!(level.schedule().cap, 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self, AssetError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let not_a_level = |error: serde_json::Error| AssetError::Json {
            message: error.to_string(),
        };
        AssetError::check_version(
            serde_json::from_str::<Header>(text)
                .map_err(not_a_level)?
                .version,
            VERSION,
        )?;
        let document: Document<'_> = serde_json::from_str(text).map_err(not_a_level)?;

        let mut blueprint = Blueprint::from(document.schedule.into_owned());
        blueprint.names = document.names.into_owned();
        blueprint.script = document.script.into_owned();
        blueprint.details = document.details.into_owned();
        if !(document.kinds.is_empty() && document.entry_kinds.is_empty()) {
            blueprint.kinds = document.kinds.into_owned();
            blueprint.entry_kinds = document.entry_kinds.into_owned();
        }
        blueprint.build().map_err(AssetError::Invalid)
    }

    /// The level as indented JSON with a final line end. Defaults are left out.
    pub fn to_json(&self) -> String {
        let Blueprint {
            schedule,
            kinds,
            entry_kinds,
            names,
            script,
            details,
        } = self.blueprint();
        let document = Document {
            version: VERSION,
            schedule: Cow::Borrowed(schedule),
            kinds: kinds.into(),
            entry_kinds: entry_kinds.into(),
            names: Cow::Borrowed(names),
            script: Cow::Borrowed(script),
            details: Cow::Borrowed(details),
        };
        let json = serde_json::to_string_pretty(&document)
            .expect("a level has no map keys or floats for JSON to refuse");
        printable_json(&json).into_owned() + "\n"
    }
}
