//! Names for parts that mean the same in two versions of a level, whose numbers may differ.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use wavesmith::Level;

use crate::{Part, Wording, parts};

/// A part, by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct PartKey {
    #[serde(rename = "part")]
    pub(crate) word: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    /// The segment that holds a phase.
    #[serde(skip_serializing_if = "Option::is_none")]
    segment: Option<String>,
    /// How many earlier parts are called the same, as the phases of a template that is used twice are.
    #[serde(skip)]
    namesakes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
}

/// The keys of one level's parts.
pub(crate) struct PartKeys {
    /// Of all but the rounds.
    keys: BTreeMap<Part, PartKey>,
    positions: BTreeMap<PartKey, usize>,
}

impl PartKeys {
    pub(crate) fn of(level: &Level) -> Self {
        let (wording, order) = (Wording(level), parts::reading_order(level));
        let holders = Vec::from_iter(parts::phases(level).map(|(segment, _)| segment));
        let mut all = Vec::from_iter(parts::declared(level).chain([Part::Level]));
        all.sort_by_key(|&part| order(part));
        let (mut keys, mut positions, mut seen) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for (position, part) in all.into_iter().enumerate() {
            let (word, segment) = match part {
                Part::Level => ("level", None),
                Part::Phase(index) => ("phase", holders[index as usize]),
                Part::Segment(_) | Part::Round(..) => ("segment", None),
            };
            let segment = segment.map(|it| wording.name(Part::Segment(it)));
            let mut key = PartKey {
                word,
                name: wording.name(part),
                segment,
                namesakes: 0,
                round: None,
            };
            key.namesakes = *seen
                .entry(key.clone())
                .and_modify(|it| *it += 1)
                .or_insert(0);
            positions.insert(key.clone(), position);
            keys.insert(part, key);
        }
        Self { keys, positions }
    }

    pub(crate) fn get(&self, part: Part) -> PartKey {
        match part {
            Part::Round(segment, round) => PartKey {
                word: "round",
                round: Some(round),
                ..self.get(Part::Segment(segment))
            },
            _ => self.keys[&part].clone(),
        }
    }

    /// Sorts keys as a report lists their parts.
    pub(crate) fn position(&self, key: &PartKey) -> (Option<usize>, Option<u32>) {
        let word = if key.round.is_some() {
            "segment"
        } else {
            key.word
        };
        let declared = PartKey {
            word,
            round: None,
            ..key.clone()
        };
        (self.positions.get(&declared).copied(), key.round)
    }
}

impl PartKey {
    /// Lists sorted keys, with each run of rounds as one item.
    pub(crate) fn list(keys: &[Self]) -> String {
        let follows = |a: &Self, b: &Self| {
            a.name == b.name && a.round.is_some_and(|it| Some(it + 1) == b.round)
        };
        let runs = keys.chunk_by(follows).map(|run| match run {
            [
                Self {
                    name,
                    round: Some(first),
                    ..
                },
                ..,
                Self {
                    round: Some(last), ..
                },
            ] => {
                format!("segment {name}, rounds {first} to {last}")
            }
            _ => run[0].to_string(),
        });
        runs.collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for PartKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            word,
            name,
            segment,
            namesakes,
            round,
        } = self;
        match round {
            Some(round) => write!(f, "segment {name}, round {round}")?,
            None if name.is_empty() => f.write_str(word)?,
            None => write!(f, "{word} {name}")?,
        }
        if *namesakes > 0 {
            write!(f, " ({})", namesakes + 1)?;
        }
        segment
            .iter()
            .try_for_each(|segment| write!(f, " in {segment}"))
    }
}
