use wavesmith::{Director, Level};
use wavesmith_compiler::{Format, Sources, render_all};

use crate::play::play_across_a_save;

/// Compiles any text, shows its diagnostics, and plays it if it is a level.
pub fn compile(bytes: &[u8]) {
    let sources = Sources::new("fuzz.wave", String::from_utf8_lossy(bytes));
    let compilation = wavesmith_compiler::compile(&sources);
    let shown = render_all(
        &compilation.diagnostics,
        &sources,
        Format::Human { colour: false },
    );
    assert!(!shown.contains(['\u{1b}', '\r', '\u{7}']), "{shown:?}");
    if let Some(level) = compilation.level {
        assert_eq!(Level::from_bytes(&level.to_bytes()).as_ref(), Ok(&level));
        play_across_a_save(Director::from_level(&level, 1));
    }
}

/// Formats any text, and checks that this settles at once and changes no level.
pub fn format(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(formatted) = wavesmith_syntax::format(&text) else {
        return;
    };
    assert_eq!(
        wavesmith_syntax::format(&formatted).as_ref(),
        Ok(&formatted)
    );
    let level = |text: &str| wavesmith_compiler::compile(&Sources::new("fuzz.wave", text)).level;
    assert_eq!(level(&text), level(&formatted));
}
