//! The changes for programs.

use serde::Serialize;

use super::{Change, Diff, PartDiff};
use crate::part_keys::PartKey;
use crate::printable_json;

#[derive(Serialize)]
struct Document<'a> {
    old: &'a str,
    new: &'a str,
    seeds: u32,
    player: &'a str,
    parts: Vec<PartData<'a>>,
    only_in_old: &'a [PartKey],
    only_in_new: &'a [PartKey],
    within_chance: usize,
    cut_short: bool,
}

#[derive(Serialize)]
struct PartData<'a> {
    #[serde(flatten)]
    key: &'a PartKey,
    changes: Vec<ChangeData<'a>>,
}

#[derive(Serialize)]
struct ChangeData<'a> {
    measure: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    property: Option<&'a str>,
    old: f64,
    new: f64,
}

impl Diff {
    /// The changes as one JSON object, on one line.
    pub fn to_json(&self) -> String {
        let document = Document {
            old: &self.titles[0],
            new: &self.titles[1],
            seeds: self.seeds,
            player: &self.player,
            parts: self.parts.iter().map(part_data).collect(),
            only_in_old: &self.only_in[0],
            only_in_new: &self.only_in[1],
            within_chance: self.within_chance,
            cut_short: self.is_cut_short,
        };
        let json =
            serde_json::to_string(&document).expect("a diff has no map keys for JSON to refuse");
        format!("{}\n", printable_json(&json))
    }
}

fn part_data(part: &PartDiff) -> PartData<'_> {
    PartData {
        key: &part.key,
        changes: part.changes.iter().map(change_data).collect(),
    }
}

fn change_data(change: &Change) -> ChangeData<'_> {
    let [old, new] = [change.old, change.new].map(|it| (it * 1000.0).round() / 1000.0);
    ChangeData {
        measure: change.figure.word,
        kind: change.figure.kind.as_deref(),
        property: change.figure.property.as_deref(),
        old,
        new,
    }
}
