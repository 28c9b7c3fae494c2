use wavesmith_compiler::internal::baking::decode_text;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn error(bytes: &[u8]) -> String {
    decode_text(bytes).unwrap_err().to_string()
}

#[test]
fn every_unicode_form_gives_the_same_text() {
    for text in [
        "",
        "a",
        "// 一番目の波、狼の群れ 🐺\r\ncap: 3\n",
        "table forêt { entry 狼 }",
    ] {
        for marked in [text.to_owned(), format!("\u{feff}{text}")] {
            for bytes in [
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                marked.into_bytes(),
            ] {
                assert_eq!(decode_text(&bytes).as_deref(), Ok(text), "{bytes:?}");
            }
        }
    }
}

#[test]
fn an_older_encoding_is_named_with_its_place() {
    assert_eq!(
        error(b"cap: 3\r\n\rtable for\xeat {}"),
        "line 3, column 10: byte 0xEA is not UTF-8; the file seems to be in an older encoding, such as \
         Windows-1252 or Shift JIS; save it as UTF-8"
    );
}

#[test]
fn utf32_is_named() {
    for text in ["cap: 3", "\u{feff}cap: 3"] {
        for order in [u32::to_le_bytes, u32::to_be_bytes] {
            let bytes: Vec<u8> = text
                .chars()
                .flat_map(|character| order(character.into()))
                .collect();
            assert_eq!(
                error(&bytes),
                "line 1, column 1: this file is saved as UTF-32; save it as UTF-8"
            );
        }
    }
}

#[test]
fn broken_utf16_is_refused() {
    let whole = utf16("\u{feff}a\nb🐺", u16::to_le_bytes);
    for cut in 1..4 {
        assert_eq!(
            error(&whole[..whole.len() - cut]),
            "line 2, column 2: this UTF-16 file holds half of a character; it may be cut short or damaged"
        );
    }
}

#[test]
fn a_binary_file_is_called_one() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    assert_eq!(
        error(png),
        "line 1, column 1: this is not a text file: it holds a zero byte"
    );
    assert_eq!(
        error(b"spawn 1 x\0"),
        "line 1, column 10: this is not a text file: it holds a zero byte"
    );
    assert_eq!(
        error(b"cap: 3\n\0\0\0\0"),
        "line 2, column 1: this is not a text file: it holds a zero byte"
    );
}
