//! `wave build --watch`.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use wavesmith::Level;

use crate::pipeline::project;
use crate::sandbox::Sandbox;

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut command = sandbox.command(&format!("build levels -o out --watch {options}"));
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let messages = BufReader::new(child.stderr.take().unwrap()).lines();
        thread::spawn(move || {
            (messages.map_while(Result::ok)).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The messages of the next build.
    fn round(&self) -> String {
        std::iter::repeat_with(|| self.lines.recv_timeout(Duration::from_secs(60)).unwrap())
            .take_while(|line| !line.starts_with("Watching"))
            .collect()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn cap(sandbox: &Sandbox, asset: &str) -> u32 {
    Level::from_bytes(&sandbox.read(asset))
        .unwrap()
        .schedule()
        .cap
}

#[test]
fn it_follows_edits_mistakes_and_new_files() {
    let sandbox = project();
    let watching = Watching::start(&sandbox, "");
    let save = |name: &str, text: &str| {
        fs::write(sandbox.path("draft"), text).unwrap();
        fs::rename(sandbox.path("draft"), sandbox.path(name)).unwrap();
        watching.round()
    };

    watching.round();
    assert!(save("common/rules.wave", "const most: many").contains("error["));
    assert_eq!(cap(&sandbox, "out/reef.wavec"), 5);
    save("common/rules.wave", "const most: 60");
    assert_eq!(cap(&sandbox, "out/reef.wavec"), 60);
    save("levels/late.wave", "cap: 7");
    assert_eq!(cap(&sandbox, "out/late.wavec"), 7);
}

#[test]
fn it_sees_an_edit_that_keeps_the_size_and_the_time() {
    let sandbox = project().file("draft", "const most: 6");
    let rules = sandbox.path("common/rules.wave");
    let draft = fs::File::options().write(true).open(sandbox.path("draft"));
    let time = rules.metadata().unwrap().modified().unwrap();
    draft.unwrap().set_modified(time).unwrap();

    let watching = Watching::start(&sandbox, "");
    watching.round();
    fs::rename(sandbox.path("draft"), rules).unwrap();
    watching.round();
    assert_eq!(cap(&sandbox, "out/reef.wavec"), 6);
}

#[test]
fn it_tries_a_failed_write_again() {
    let sandbox = project()
        .file("out", "in the way")
        .file("deps", "in the way");
    let watching = Watching::start(&sandbox, "--depfile deps/all.d");
    assert!(watching.round().contains("cannot write `out"));

    fs::remove_file(sandbox.path("out")).unwrap();
    let messages = watching.round();
    assert!(messages.contains("cannot write `deps") && !messages.contains("cannot write `out"));
    assert_eq!(cap(&sandbox, "out/reef.wavec"), 5);

    fs::remove_file(sandbox.path("deps")).unwrap();
    assert!(!watching.round().contains("cannot write"));
    assert!(sandbox.read("deps/all.d").starts_with(b"out"));
}

#[cfg(unix)]
#[test]
fn a_broken_link_fails_alone_until_its_file_comes() {
    let sandbox = project();
    std::os::unix::fs::symlink("../away.wave", sandbox.path("levels/lost.wave")).unwrap();
    let watching = Watching::start(&sandbox, "");
    let messages = watching.round();
    assert!(
        messages.contains("cannot read `levels/lost.wave`")
            && messages.ends_with("Built 2 of 3 levels.")
    );

    let sandbox = sandbox.file("away.wave", "cap: 7");
    watching.round();
    assert_eq!(cap(&sandbox, "out/lost.wavec"), 7);
}

#[test]
fn a_set_constant_holds_for_every_build() {
    let sandbox = Sandbox::new()
        .file("levels/a.wave", "import \"../rules.wave\"\nuse limit()")
        .file(
            "rules.wave",
            "const most: 1\ntemplate limit() { cap: most }",
        );
    let watching = Watching::start(&sandbox, "--set most=7");
    watching.round();
    assert_eq!(cap(&sandbox, "out/a.wavec"), 7);
    let edited = "const most: 2\ntemplate limit() { cap: 2 * most }";
    fs::write(sandbox.path("draft"), edited).unwrap();
    fs::rename(sandbox.path("draft"), sandbox.path("rules.wave")).unwrap();
    watching.round();
    assert_eq!(cap(&sandbox, "out/a.wavec"), 14);
}
