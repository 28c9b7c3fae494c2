//! The working tree's probe, as a child process.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use wavesmith_release_check::{Answer, Request};

const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Tree {
    program: PathBuf,
    child: Child,
    requests: ChildStdin,
    answers: Receiver<String>,
}

impl Tree {
    pub fn start(program: &Path) -> io::Result<Self> {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let requests = child.stdin.take().expect("it is piped");
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let (sender, answers) = channel();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Ok(Self {
            program: program.into(),
            child,
            requests,
            answers,
        })
    }

    /// A crash or a hang is an answer too, so that it is reported with its case.
    pub fn answer(&mut self, request: &Request) -> Result<Answer, Box<dyn std::error::Error>> {
        writeln!(self.requests, "{}", serde_json::to_string(request)?)?;
        let results = match self.answers.recv_timeout(TIMEOUT) {
            Ok(line) => return Ok(serde_json::from_str(&line)?),
            Err(RecvTimeoutError::Timeout) => "the probe hung".into(),
            Err(RecvTimeoutError::Disconnected) => "the probe crashed".into(),
        };
        *self = Self::start(&self.program)?;
        Ok(Answer {
            results,
            ..Answer::default()
        })
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
