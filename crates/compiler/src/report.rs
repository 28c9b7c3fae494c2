//! Where every pass sends its diagnostics.

use std::collections::{HashMap, HashSet};

use crate::limits::DIAGNOSTICS;
use crate::origin::{UseId, in_text};
use crate::{Code, Diagnostic, Location};

/// Receives diagnostics, and tracks what errors mean for the text that is read next.
#[derive(Debug, Default)]
pub(crate) struct Reporter {
    pub diagnostics: Diagnostics,
    /// Whether some `cap` could not be read, so that a spawn may wrongly seem to have none.
    pub cap_is_lost: bool,
    error_count: usize,
    warning_count: usize,
    muted: bool,
}

impl Reporter {
    /// How many things have failed so far, including those that were muted or that the parser reported. Compare two
    /// counts to learn whether anything failed in between.
    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// As [`error_count`](Self::error_count), with the warnings.
    pub fn report_count(&self) -> usize {
        self.error_count + self.warning_count
    }

    /// Counts a failure that has its diagnostic already.
    pub fn count_error(&mut self) {
        self.error_count += 1;
    }
}

/// Shorthand for whatever holds the [`Reporter`]. A function that fails returns `None`, and its callers report
/// nothing more.
pub(crate) trait Reports: Sized {
    fn reporter(&mut self) -> &mut Reporter;

    fn report(&mut self, diagnostic: Diagnostic) {
        let reporter = self.reporter();
        reporter.error_count += usize::from(diagnostic.is_error());
        reporter.warning_count += usize::from(!diagnostic.is_error());
        if !reporter.muted {
            reporter.diagnostics.add(diagnostic);
        }
    }

    /// Reports why there is no value.
    fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }

    /// The value of a result whose error, if it is `None`, has its diagnostic already.
    fn or_report<T>(&mut self, result: Result<T, Option<Box<Diagnostic>>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(Some(error)) => self.fail(*error),
            Err(None) => self.already_reported(),
        }
    }

    /// Fails for a reason that has its diagnostic already.
    fn already_reported<T>(&mut self) -> Option<T> {
        self.reporter().count_error();
        None
    }

    /// Runs `read`. If the text is `damaged` by a syntax error, that error is enough: `read` still records the names
    /// that it meets, but its diagnostics and its result are dropped.
    #[inline]
    fn muted_if<T>(
        &mut self,
        damaged: bool,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let was_muted = self.reporter().muted;
        self.reporter().muted |= damaged;
        let value = read(self);
        self.reporter().muted = was_muted;
        if damaged {
            self.already_reported()
        } else {
            value
        }
    }
}

impl Reports for Reporter {
    fn reporter(&mut self) -> &mut Reporter {
        self
    }
}

/// A bounded list of diagnostics, with at most one for each code and location.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    seen: HashSet<(&'static str, Location)>,
    first_dropped: Option<Location>,
    repeats: Vec<Repeats>,
    /// The position in `repeats` of each code and place in the text.
    repeats_at: HashMap<(&'static str, Location), usize>,
    kept_repeats: usize,
}

/// What one place in a template got in each of its uses. It is not reported until `template_errors` has chosen where.
#[derive(Debug, Default)]
pub(crate) struct Repeats {
    /// Never empty. Past a limit, the rest are only counted.
    pub diagnostics: Vec<Diagnostic>,
    pub count: usize,
}

impl Diagnostics {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if UseId::of(diagnostic.location.file).is_some() {
            return self.add_repeat(diagnostic);
        }
        let kept = if diagnostic.is_error() {
            &mut self.errors
        } else {
            &mut self.warnings
        };
        if kept.len() >= DIAGNOSTICS {
            self.first_dropped.get_or_insert(diagnostic.location);
        } else if self.seen.insert((diagnostic.code, diagnostic.location)) {
            kept.push(diagnostic);
        }
    }

    fn add_repeat(&mut self, diagnostic: Diagnostic) {
        if !self.seen.insert((diagnostic.code, diagnostic.location)) {
            return;
        }
        let key = (diagnostic.code, in_text(diagnostic.location));
        let position = *self.repeats_at.entry(key).or_insert(self.repeats.len());
        if position == self.repeats.len() {
            self.repeats.push(Repeats::default());
        }
        let repeats = &mut self.repeats[position];
        repeats.count += 1;
        let is_first_error =
            diagnostic.is_error() && repeats.diagnostics.last().is_none_or(|it| !it.is_error());
        if repeats.count == 1 || is_first_error || self.kept_repeats < DIAGNOSTICS {
            self.kept_repeats += 1;
            repeats.diagnostics.push(diagnostic);
        }
    }

    /// Takes the diagnostics that are inside templates.
    pub fn take_repeats(&mut self) -> Vec<Repeats> {
        self.seen.retain(|(_, at)| UseId::of(at.file).is_none());
        self.repeats_at.clear();
        self.kept_repeats = 0;
        std::mem::take(&mut self.repeats)
    }

    /// Visits those that are not inside templates.
    pub fn for_each(&mut self, visit: impl FnMut(&mut Diagnostic)) {
        self.errors
            .iter_mut()
            .chain(&mut self.warnings)
            .for_each(visit);
    }

    pub fn has(&self, code: &'static str, at: Location) -> bool {
        self.seen.contains(&(code, at))
    }

    pub fn has_errors(&self) -> bool {
        let mut repeats = self.repeats.iter().flat_map(|it| &it.diagnostics);
        !self.errors.is_empty() || repeats.any(Diagnostic::is_error)
    }

    /// The diagnostics in the order of the text, without those that another makes redundant.
    pub fn finish(self) -> Vec<Diagnostic> {
        let (mut all, mut warnings) = (self.errors, self.warnings);
        debug_assert!(
            self.repeats.is_empty(),
            "diagnostics in templates were not placed"
        );
        // Adding a colon would not fix a line whose word is not even close to a field.
        let is_unfixable =
            |it: &&Diagnostic| Code::of(it) == Some(Code::UnknownField) && it.fixes.is_empty();
        let unfixable: HashSet<_> = all
            .iter()
            .filter(is_unfixable)
            .map(|it| it.location)
            .collect();
        all.retain(|it| {
            Code::of(it) != Some(Code::MisplacedColon) || !unfixable.contains(&it.location)
        });
        // `3-6` is out of range because of its hyphen, so that error takes the warning's advice.
        for hyphen in warnings
            .iter()
            .filter(|it| Code::of(it) == Some(Code::HyphenRange))
        {
            for error in all.iter_mut().filter(|it| it.location == hyphen.location) {
                error.help.clone_from(&hyphen.help);
                error.fixes.clone_from(&hyphen.fixes);
            }
        }
        // A warning on text that is wrong anyway would only say the same thing twice.
        let covers = |error: Location, warning: Location| {
            error.file == warning.file && error.span.to(warning.span) == error.span
        };
        warnings.retain(|it| !all.iter().any(|error| covers(error.location, it.location)));
        all.append(&mut warnings);
        all.sort_by_key(|it| (it.location.file, it.location.span.start));
        all.extend(self.first_dropped.map(|location| {
            let message =
                format!("only {DIAGNOSTICS} errors and {DIAGNOSTICS} warnings are reported");
            Code::TooManyProblems
                .warning(location, message)
                .with_help("fix those first, and check again")
        }));
        all
    }
}
