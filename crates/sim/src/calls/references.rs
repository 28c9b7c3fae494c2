//! The ways in which a call refers to something: by name or index, by a ticket's number or bytes, or in hexadecimal.

use serde::Deserialize;
use serde::de::{Deserializer, Error};
use wavesmith::{Kind, Level, Segment, Signal, SpotSet, Ticket};

use super::whole;
use crate::names;

/// A thing's name or, in a level that gives it none, its index.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes")]
pub(crate) enum Name {
    Text(String),
    Index(usize),
}

impl Name {
    fn find<'a, T: Copy>(
        &self,
        what: &str,
        all: impl Iterator<Item = T>,
        name_of: impl Fn(T) -> &'a str,
    ) -> Result<T, String> {
        match self {
            Self::Text(name) => names::find(what, name, all, name_of),
            Self::Index(index) => { all }
                .nth(*index)
                .ok_or_else(|| format!("the level has no {what} with the index {index}")),
        }
    }

    pub(crate) fn signal(&self, level: &Level) -> Result<Signal, String> {
        self.find("signal", level.signals(), |it| level.signal_name(it))
    }

    pub(crate) fn kind(&self, level: &Level) -> Result<Kind, String> {
        self.find("kind", level.kinds(), |it| level.kind_name(it))
    }

    pub(crate) fn segment(&self, level: &Level) -> Result<Segment, String> {
        self.find("segment", level.segments(), |it| level.segment_name(it))
    }

    pub(crate) fn spot_set(&self, level: &Level) -> Result<SpotSet, String> {
        self.find("spot set", level.spot_sets(), |it| level.spot_set_name(it))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a ticket: its number, or its 24 hexadecimal digits in quotes"
)]
pub(crate) enum TicketRef {
    Number(#[serde(deserialize_with = "whole::number")] u64),
    /// For one that the director has no record of, and so cannot find by number.
    Whole(#[serde(deserialize_with = "ticket")] Ticket),
}

fn ticket<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Ticket, D::Error> {
    hex::deserialize(deserializer).map(Ticket::from_bytes)
}

fn save<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    hex::deserialize(deserializer)
        .map_err(|_| D::Error::custom("expected a save: pairs of hexadecimal digits, in quotes"))
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Bytes(#[serde(deserialize_with = "save")] pub(crate) Vec<u8>);

/// A fingerprint or a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hash(pub(crate) u64);

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        (u64::from_str_radix(&digits, 16).map(Self))
            .map_err(|_| D::Error::custom("expected 16 hexadecimal digits"))
    }
}
