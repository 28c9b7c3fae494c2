use wavesmith::{Director, Level, Loss};
use wavesmith_compiler::{Format, Sources, render_all};

use crate::play::{play, play_across_a_save};

fn level_of(text: &str) -> Option<Level> {
    wavesmith_compiler::compile(&Sources::new("fuzz.wave", text)).level
}

/// Compiles any text, shows its diagnostics, and plays it if it is a level. Midway it reloads, with
/// one line taken out or put back.
pub fn compile(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let sources = Sources::new("fuzz.wave", &*text);
    let compilation = wavesmith_compiler::compile(&sources);
    let shown = render_all(
        &compilation.diagnostics,
        &sources,
        Format::Human { colour: false },
    );
    assert!(!shown.contains(['\u{1b}', '\r', '\u{7}']), "{shown:?}");
    let Some(level) = compilation.level else {
        return;
    };
    assert_eq!(Level::from_bytes(&level.to_bytes()).as_ref(), Ok(&level));
    let mut lines = Vec::from_iter(text.split('\n'));
    lines.remove(bytes.len() % lines.len());
    let edited = level_of(&lines.join("\n")).unwrap_or(level.clone());
    let mut director = Director::from_level(&level, 1);
    for next in [edited, level] {
        play(&mut director, 15);
        let losses = director.reload(&next);
        let starts_over = |loss: &Loss| matches!(loss, Loss::Everything { .. });
        assert!(!losses.iter().any(starts_over), "{losses:?}");
    }
    play_across_a_save(director);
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
    assert_eq!(level_of(&text), level_of(&formatted));
}
