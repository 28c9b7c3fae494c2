use alloc::vec::Vec;

use super::Wire;
use crate::base::Kind;
use crate::format::absorb;

#[derive(Default)]
pub(crate) struct Writer<'a> {
    pub bytes: Vec<u8>,
    /// If it is set, it takes in what is written, and `bytes` stays empty.
    pub hash: Option<u64>,
    /// How many versions after the first the bytes need.
    pub revision: u32,
    /// What to write for each kind, in place of its index.
    kind_numbers: &'a [Kind],
}

impl Writer<'_> {
    pub fn hashing() -> Self {
        Self {
            hash: Some(1),
            ..Self::default()
        }
    }

    #[inline]
    pub fn push(&mut self, byte: u8) {
        match &mut self.hash {
            Some(hash) => *hash = absorb(*hash, byte.into()),
            None => self.bytes.push(byte),
        }
    }

    /// LEB128.
    #[inline]
    pub fn integer(&mut self, mut value: u64) {
        if let Some(hash) = &mut self.hash {
            *hash = absorb(*hash, value);
            return;
        }
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }

    /// Always 8 bytes.
    pub fn word(&mut self, word: u64) {
        match &mut self.hash {
            Some(hash) => *hash = absorb(*hash, word),
            None => self.bytes.extend(word.to_le_bytes()),
        }
    }

    /// The number of a field or choice.
    #[inline]
    pub fn number(&mut self, number: u8) {
        self.revision = self.revision.max(u32::from(number / 64));
        self.push(number);
    }

    /// Their number, and the bytes.
    pub fn slice(&mut self, bytes: &[u8]) {
        (bytes.len() as u64).write(self);
        match self.hash {
            Some(_) => bytes.iter().for_each(|&byte| self.push(byte)),
            None => self.bytes.extend_from_slice(bytes),
        }
    }

    /// A value, after its length.
    pub fn sized(&mut self, value: &impl Wire) {
        let mut inner = Writer::default();
        value.write(&mut inner);
        self.revision = self.revision.max(inner.revision);
        self.slice(&inner.bytes);
    }

    /// Their number, and the items.
    pub fn list(&mut self, items: &[impl Wire]) {
        (items.len() as u64).write(self);
        items.iter().for_each(|item| item.write(self));
    }

    #[inline]
    pub fn field(&mut self, number: u8, value: &impl Wire) {
        if !value.is_blank() {
            self.number(number);
            value.write(self);
        }
    }

    pub fn kind_number(&self, kind: Kind) -> Kind {
        self.kind_numbers.get(kind.index()).copied().unwrap_or(kind)
    }
}

pub(crate) fn encode(value: &impl Wire) -> Vec<u8> {
    encode_with_kinds(value, &[])
}

pub(crate) fn encode_with_kinds(value: &impl Wire, kind_numbers: &[Kind]) -> Vec<u8> {
    let mut out = Writer {
        kind_numbers,
        ..Writer::default()
    };
    value.write(&mut out);
    out.bytes
}
