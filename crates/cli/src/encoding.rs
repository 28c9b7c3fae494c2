//! Writing text back in the encoding that it came in.

type ByteOrder = fn(u16) -> [u8; 2];

#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    /// How a unit of UTF-16 is written; `None` for UTF-8.
    utf16: Option<ByteOrder>,
    byte_order_mark: bool,
}

impl Encoding {
    /// The encoding that gives back the bytes that the text was read from.
    pub(crate) fn of(bytes: &[u8], text: &str) -> Self {
        let units: [Option<ByteOrder>; 3] = [None, Some(u16::to_le_bytes), Some(u16::to_be_bytes)];
        let mut all = units.into_iter().flat_map(|utf16| {
            [false, true].map(|byte_order_mark| Self {
                utf16,
                byte_order_mark,
            })
        });
        all.find(|encoding| encoding.encode(text) == bytes)
            .unwrap_or(Self {
                utf16: None,
                byte_order_mark: false,
            })
    }

    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let text = [if self.byte_order_mark { "\u{FEFF}" } else { "" }, text].concat();
        match self.utf16 {
            Some(unit) => text.encode_utf16().flat_map(unit).collect(),
            None => text.into_bytes(),
        }
    }
}
