use alloc::vec::Vec;

use super::Wire;

#[derive(Default)]
pub(crate) struct Writer<'a> {
    pub bytes: Vec<u8>,
    /// What to write for each kind, in place of its index.
    kind_numbers: &'a [u32],
}

impl Writer<'_> {
    pub fn push(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Their number, and the bytes.
    pub fn slice(&mut self, bytes: &[u8]) {
        (bytes.len() as u64).write(self);
        self.bytes.extend_from_slice(bytes);
    }

    pub fn field(&mut self, number: u8, value: &impl Wire) {
        if !value.is_blank() {
            self.push(number);
            value.write(self);
        }
    }

    pub fn kind_number(&self, kind: u32) -> u32 {
        self.kind_numbers
            .get(kind as usize)
            .copied()
            .unwrap_or(kind)
    }
}

pub(crate) fn encode(value: &impl Wire) -> Vec<u8> {
    encode_with_kinds(value, &[])
}

pub(crate) fn encode_with_kinds(value: &impl Wire, kind_numbers: &[u32]) -> Vec<u8> {
    let mut out = Writer {
        kind_numbers,
        ..Writer::default()
    };
    value.write(&mut out);
    out.bytes
}
