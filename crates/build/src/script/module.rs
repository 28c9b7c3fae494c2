//! The Rust module of one level. A user's text enters it only as a checked identifier or an escaped
//! string.

use std::path::Path;

use wavesmith::Level;

use super::identifiers::{constants, modules};
use crate::internal::Error;

const ALLOWED: &str = "#[allow(dead_code, missing_docs, non_snake_case, non_upper_case_globals, \
    unreachable_pub, clippy::all, clippy::pedantic)]";

/// `asset` is the asset's path from the generated file.
pub(super) fn of_level(
    name: &str,
    level: &Level,
    asset: &str,
    source: &Path,
) -> Result<String, Error> {
    let place = source.display().to_string();
    let mut body = format!(
        "/// The compiled level.\n\
         pub const BYTES: &[u8] = include_bytes!({asset:?});\n\
         /// Reads the level from [`BYTES`]. Keep it: a level is cheap to clone.\n\
         pub fn load() -> ::wavesmith::Level {{\n    \
             ::wavesmith::Level::from_bytes(BYTES)\n        \
                 .expect(\"wavesmith and wavesmith-build should have the same version\")\n\
         }}\n"
    );
    let mut texts = String::new();
    for (group, handle, names) in groups(level) {
        let (mut handles, mut strings) = (String::new(), String::new());
        for (constant, (index, name)) in named_constants(names, &place)? {
            let handle = format!("::wavesmith::{handle}");
            handles +=
                &format!("pub const {constant}: {handle} = {handle}::from_index({index});\n");
            strings += &format!("pub const {constant}: &str = {name:?};\n");
        }
        body += &module(group, &handles);
        texts += &module(group, &strings);
    }
    body += &module("entries", &entries(level, &place)?);
    body += "/// The same names as text, to look up in a level that has been reloaded.\n";
    body += &module("names", &texts);
    Ok(format!("\n{ALLOWED}\n{}", module(name, &body)))
}

/// Each module of handles, their type, and their names in the order of their indexes.
fn groups(level: &Level) -> [(&'static str, &'static str, Vec<&str>); 7] {
    macro_rules! group {
        ($all:ident, $handle:literal, $name:ident) => {
            (
                stringify!($all),
                $handle,
                level.$all().map(|it| level.$name(it)).collect(),
            )
        };
    }
    [
        group!(kinds, "Kind", kind_name),
        group!(signals, "Signal", signal_name),
        group!(events, "EventName", event_name),
        group!(segments, "Segment", segment_name),
        group!(checkpoints, "Checkpoint", checkpoint_name),
        group!(camps, "Camp", camp_name),
        group!(spot_sets, "SpotSet", spot_set_name),
    ]
}

/// A module for each table, with the ids of its entries.
fn entries(level: &Level, place: &str) -> Result<String, Error> {
    let tables = &level.blueprint().tables;
    let table_names: Vec<_> = tables.iter().map(|table| &table.name).collect();
    let mut code = String::new();
    for (name, table) in modules(&table_names, place)?.iter().zip(tables) {
        let names = table.entries.iter().map(|it| it.name.as_str()).collect();
        let ids: String = named_constants(names, place)?
            .map(|(constant, (index, _))| {
                format!(
                    "pub const {constant}: u32 = {};\n",
                    table.entries[index].plain.id
                )
            })
            .collect();
        code += &module(name, &ids);
    }
    Ok(code)
}

/// The constant, index and name of all that have a name.
fn named_constants<'a>(
    names: Vec<&'a str>,
    place: &str,
) -> Result<impl Iterator<Item = (String, (usize, &'a str))> + use<'a>, Error> {
    let (indexes, names): (Vec<_>, Vec<_>) = (names.into_iter().enumerate())
        .filter(|(_, name)| !name.is_empty())
        .unzip();
    let constants = constants(&names, place)?;
    Ok(constants.into_iter().zip(indexes.into_iter().zip(names)))
}

fn module(name: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("pub mod {name} {{\n{body}}}\n")
}
