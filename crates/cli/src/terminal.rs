//! Messages, colour, and text that is safe to show.

use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Once};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use wavesmith_sim::Progress;
pub(crate) use wavesmith_sim::{printable, printable_json};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const NOTICE: Style = AnsiColor::Cyan.on_default().bold();

/// Holds the progress bar while one shows, so that it can be taken off the screen for a message.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub(crate) fn choose_colour(choice: ColorChoice) {
    match choice {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

/// Standard output, buffered, for text that may hold styles. Flush it, or its errors are lost.
pub(crate) fn styled_output() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// Writes text that may hold styles to standard output.
pub(crate) fn styled(text: &str) -> io::Result<()> {
    let mut out = styled_output();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Writes data to standard output as it is.
pub(crate) fn output(bytes: &[u8]) -> io::Result<()> {
    BARS.suspend(|| {
        let mut out = io::stdout().lock();
        out.write_all(bytes)?;
        out.flush()
    })
}

/// Writes text that may hold styles to standard error.
pub(crate) fn message(styled: &str) {
    // With standard error gone, there is nowhere to report that.
    let _ = BARS.suspend(|| anstream::stderr().write_all(styled.as_bytes()));
}

pub(crate) fn error(text: &str) {
    message(&format!(
        "{BAD}error{BAD:#}{BOLD}: {}{BOLD:#}\n",
        printable(&shortened(text))
    ));
}

/// A message may quote a file, and a word in one may be megabytes long.
fn shortened(text: &str) -> String {
    const EACH_END: usize = 500;
    let head = text.char_indices().nth(EACH_END);
    match head.zip(text.char_indices().nth_back(EACH_END)) {
        Some(((head, _), (tail, _))) if head < tail => {
            format!("{}…{}", &text[..head], &text[tail..])
        }
        _ => text.to_owned(),
    }
}

pub(crate) fn note(text: &str) {
    message(&format!("{NOTICE}note{NOTICE:#}: {}\n", printable(text)));
}

/// `1 error`, `2 errors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Runs `work`, which calls its argument once for each of `steps` steps, under [`with_bar`].
pub(crate) fn with_progress<T>(steps: u64, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let done = AtomicU64::new(0);
    with_bar(|show| work(&|| show(done.fetch_add(1, Ordering::Relaxed) + 1, steps)))
}

/// Runs `work`, which tells its argument how much is done and how much there is. A bar shows on a
/// terminal once the work has taken long enough to want one.
pub(crate) fn with_bar<T>(work: impl FnOnce(&(dyn Fn(u64, u64) + Sync)) -> T) -> T {
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
    if let Ok(style) = ProgressStyle::with_template("{bar:40} {percent}%, about {eta} to go") {
        bar.set_style(style);
    }
    let reveal = Once::new();
    let result = work(&|done, all| {
        if bar.elapsed() > Duration::from_millis(500) {
            reveal.call_once(|| drop(BARS.add(bar.clone())));
        }
        bar.update(|state| {
            state.set_len(all);
            state.set_pos(done);
        });
    });
    bar.finish_and_clear();
    result
}
