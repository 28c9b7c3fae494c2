use wavesmith::authoring::Blueprint;
use wavesmith_compiler::{Compilation, Fix, Format, Sources, compile, render_all};

pub const ROOT: &str = "level.wave";

/// Files by name, the root first.
#[derive(Clone, Debug)]
pub struct Project(pub Vec<(String, String)>);

impl Project {
    pub fn of(text: &str) -> Self {
        Self(vec![(ROOT.to_owned(), text.to_owned())])
    }

    pub fn with(mut self, name: &str, text: &str) -> Self {
        self.0.push((name.to_owned(), text.to_owned()));
        self
    }

    pub fn sources(&self) -> Sources {
        Sources::load(&self.0[0].0, &self.0[0].1, |path| {
            let file = self.0.iter().find(|(name, _)| name == path);
            file.map(|(_, text)| text.clone())
                .ok_or("there is no such file".to_owned())
        })
    }

    pub fn compile(&self) -> Compilation {
        compile(&self.sources())
    }

    /// Every diagnostic, as a terminal shows it.
    pub fn report(&self) -> String {
        render_all(
            &self.compile().diagnostics,
            &self.sources(),
            Format::Human { colour: false },
        )
    }

    pub fn blueprint(&self) -> Blueprint {
        let compilation = self.compile();
        assert!(compilation.level.is_some(), "{}", self.report());
        compilation.internal.blueprint
    }

    pub fn with_fix(&self, sources: &Sources, fix: &Fix) -> Self {
        let mut fixed = self.clone();
        for edit in fix.edits.iter().rev() {
            let file = fixed
                .0
                .iter_mut()
                .find(|(name, _)| name == sources.name(edit.location.file));
            file.unwrap()
                .1
                .replace_range(edit.location.span.range(), &edit.text);
        }
        fixed
    }
}

pub fn blueprint(text: &str) -> Blueprint {
    Project::of(text).blueprint()
}
