//! Decodes source files. Every tool uses this, so that they accept the same encodings.

/// A file is not text in an encoding that can be read without guessing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct TextError {
    /// Where reading stopped, counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What was found there, and what to do about it.
    pub cause: String,
    /// The text that was decoded before the error.
    pub(super) valid_prefix: String,
}

/// Reads UTF-8 or UTF-16 of either byte order, with or without a byte-order mark, which is dropped.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..]
        | [0, 0, 0xfe, 0xff, ..]
        | [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..]
        | [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..] => {
            return Err(error_after(
                "",
                "this file is saved as UTF-32; save it as UTF-8",
            ));
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if bytes.contains(&0) => without_bom(bytes),
        _ => utf8(bytes),
    }?;
    match text.split_once('\0') {
        Some((before, _)) => Err(error_after(before, NOT_TEXT)),
        None => Ok(text),
    }
}

const NOT_TEXT: &str = "this is not a text file: it holds a zero byte";

/// UTF-8 text has no zero bytes, while UTF-16 has one in each ASCII character, always on one side.
fn without_bom(bytes: &[u8]) -> Result<String, TextError> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    // A single zero byte does not indicate UTF-16, unless the file is one character long.
    let enough = pairs.len().div_ceil(8).max(pairs.len().min(2));
    let mostly = |these: usize, others: usize| these > 4 * others && these >= enough;
    match (zeros(0), zeros(1)) {
        (first, second) if mostly(second, first) => utf16(bytes, u16::from_le_bytes),
        (first, second) if mostly(first, second) => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, TextError> {
    let (valid, rest) = match str::from_utf8(bytes) {
        Ok(text) => return Ok(text.to_owned()),
        Err(error) => bytes.split_at(error.valid_up_to()),
    };
    let (valid, byte) = (String::from_utf8_lossy(valid), rest[0]);
    if bytes.contains(&0) {
        return Err(error_after(&valid, NOT_TEXT));
    }
    let cause = format!(
        "byte 0x{byte:02X} is not UTF-8; the file seems to be in an older encoding, such as Windows-1252 \
         or Shift JIS; save it as UTF-8"
    );
    Err(error_after(&valid, &cause))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    const BROKEN: &str =
        "this UTF-16 file holds half of a character; it may be cut short or damaged";
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| error_after(&text, BROKEN))?);
    }
    if odd_byte.is_empty() {
        Ok(text)
    } else {
        Err(error_after(&text, BROKEN))
    }
}

fn error_after(read: &str, cause: &str) -> TextError {
    let line_ends = read.matches(['\n', '\r']).count() - read.matches("\r\n").count();
    let last_line = read.rsplit(['\n', '\r']).next().unwrap_or_default();
    TextError {
        line: line_ends + 1,
        column: last_line.chars().count() + 1,
        cause: cause.to_owned(),
        valid_prefix: read.to_owned(),
    }
}
