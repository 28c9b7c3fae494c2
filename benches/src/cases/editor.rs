//! The language server on a large file, and on one with a large import, without the pipe to the editor.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};
use wavesmith_lsp::Session;

use crate::clock::thread_time;
use crate::counting::size;
use crate::row::{bytes, time, times};
use crate::{Case, Row, Workload, source};

const FRAME: f64 = 1.0 / 60.0;
const KEYSTROKES: usize = size(20, 2);
const BURST: usize = 100;

/// Half schedule and half segments. The one declares no kinds, so they are added.
fn level(lines: usize) -> String {
    let kinds = "kind grunt\nkind runner\nkind archer\nkind brute\nkind drone\n";
    source::schedule(lines / 2) + kinds + &source::script(lines / 2)
}

struct Editor {
    session: Session,
    uri: String,
    /// A line in the middle, `  rate: 2/s`.
    line: usize,
    version: u32,
}

impl Editor {
    fn open(lines: usize) -> Self {
        Self::open_text("untitled:bench".to_owned(), &level(lines))
    }

    fn open_text(uri: String, text: &str) -> Self {
        let rates = text
            .lines()
            .enumerate()
            .filter(|(_, line)| *line == "  rate: 2/s");
        let (line, _) = rates.last().expect("a phase");

        let mut session = Session::new();
        session
            .request("initialize", json!({ "capabilities": {} }))
            .expect("a server");
        let document = json!({ "uri": uri, "languageId": "wave", "version": 0, "text": text });
        session.notify("textDocument/didOpen", json!({ "textDocument": document }));
        session.settle();
        Self {
            session,
            uri,
            line,
            version: 0,
        }
    }

    /// Types over the `s` of `2/s`. Every other keystroke makes a mistake, and the next fixes it.
    fn type_key(&mut self) {
        self.version += 1;
        let range = json!({ "start": self.at(10), "end": self.at(11) });
        let change =
            json!({ "range": range, "text": if self.version % 2 == 1 { "q" } else { "s" } });
        let document = json!({ "uri": self.uri, "version": self.version });
        self.session.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    fn diagnose(&mut self) {
        let sent = self.session.settle();
        let published = sent
            .iter()
            .find_map(|message| message["params"]["diagnostics"].as_array());
        let has_error = published.is_some_and(|all| all.iter().any(|it| it["severity"] == 1));
        assert_eq!(has_error, self.version % 2 == 1);
    }

    /// Asks about the line above, `  table: horde_N`.
    fn ask(&mut self, method: &str) {
        let position = json!({ "line": self.line - 1, "character": 11 });
        let answer = self.session.request(
            method,
            json!({ "textDocument": { "uri": self.uri }, "position": position }),
        );
        assert!(
            answer.is_ok_and(|answer| answer.to_string().contains("horde_")),
            "{method}"
        );
    }

    fn at(&self, character: u32) -> Value {
        json!({ "line": self.line, "character": character })
    }
}

/// The time that each keystroke took.
#[derive(Clone, Default)]
struct Keystrokes(Rc<RefCell<Vec<Duration>>>);

impl Keystrokes {
    /// Types in `editor`, and calls `then` after each keystroke.
    fn workload(&self, name: &str, mut editor: Editor, then: fn(&mut Editor)) -> Workload {
        let samples = self.clone();
        Workload::new(name, KEYSTROKES as u64, move || {
            let mut keystroke = || {
                thread_time(|| {
                    editor.type_key();
                    then(&mut editor);
                })
            };
            let taken = [(); KEYSTROKES].map(|()| keystroke());
            samples.0.borrow_mut().extend(taken);
            taken.into_iter().sum()
        })
    }

    fn row(&self, what: &str) -> Row {
        let mut samples = self.0.take();
        samples.sort_unstable();
        let rank = |percent: usize| samples[samples.len() * percent / 100].as_secs_f64();
        Row::new(format!("{what}: 95th percentile"), rank(95), time)
            .detail(format!("median {}", time(rank(50))))
            .at_most(FRAME)
    }
}

/// Each request comes straight after a keystroke, so it pays for the compile.
pub(super) fn latency() -> Case {
    let samples = [(); 3].map(|()| Keystrokes::default());
    let workload = |name: &str, index: usize, then: fn(&mut Editor)| {
        samples[index].workload(name, Editor::open(2000), then)
    };
    let mut editor = Editor::open(2000);
    let workloads = [
        workload("diagnostics", 0, Editor::diagnose),
        workload("hover", 1, |editor| editor.ask("textDocument/hover")),
        workload("completion", 2, |editor| {
            editor.ask("textDocument/completion")
        }),
        Workload::new("burst", 1, move || {
            thread_time(|| {
                (0..=BURST).for_each(|_| editor.type_key());
                editor.diagnose();
            })
        }),
    ];
    Case::new(workloads, move |[keystroke, _, _, burst]| {
        let rows = ["diagnostics", "a hover", "a completion"]
            .into_iter()
            .zip(samples)
            .map(|(what, samples)| samples.row(&format!("A keystroke, then {what}")));
        rows.chain([Row::ratio(
            "A burst of 101 keystrokes / one",
            burst,
            keystroke,
        )])
        .collect()
    })
}

/// A level of 200 lines, whose import is on disk.
pub(super) fn large_import() -> Case {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let import = folder.path().join("bestiary.wave");
    std::fs::write(import, source::bestiary(20_000)).expect("it can be written");
    let path = folder.path().join("level.wave").display().to_string();
    let path = path.replace('\\', "/").replace(' ', "%20");
    let uri = format!("file:///{}", path.trim_start_matches('/'));
    let text = format!(
        "import \"bestiary.wave\"\n{}segment hunt {{ spawn 20 from pack_0, spawn 1 beast_99 }}\n",
        level(200)
    );
    let samples = Keystrokes::default();
    let workload = samples.workload(
        "diagnostics",
        Editor::open_text(uri, &text),
        Editor::diagnose,
    );
    Case::new([workload], move |[_]| {
        drop(folder);
        vec![samples.row("A keystroke in a level that imports 20,000 lines, then diagnostics")]
    })
}

/// The server answers once in every ten edits, as it does under fast typing.
pub(super) fn memory() -> Case {
    Case::new([], |[]| {
        let mut editor = None;
        let mut held =
            allocation_counter::measure(|| editor = Some(Editor::open(2000))).bytes_current;
        let mut editor = editor.expect("it was opened");
        let [early, late] = [100, 9900].map(|edits| {
            let growth = allocation_counter::measure(|| {
                for _ in 0..edits / 10 {
                    (0..9).for_each(|_| editor.type_key());
                    editor.diagnose();
                    editor.type_key();
                }
                editor.diagnose();
            });
            held += growth.bytes_current;
            held as f64
        });
        let detail = format!("{} / {}", bytes(late), bytes(early));
        vec![
            Row::new(
                "The server's heap after 10,000 edits / 100",
                late / early,
                times,
            )
            .detail(detail)
            .at_most(1.05),
        ]
    })
}
