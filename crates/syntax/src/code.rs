//! The code of every diagnostic that Wavesmith's tools report. A code never changes its name or its meaning.
//!
//! [`Diagnostic::code`] is a string, because games may report codes of their own. Wavesmith's code builds and
//! inspects diagnostics through [`Code`], so that a misspelt code does not compile.

use crate::{Diagnostic, Location};

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// A kind of error or warning. Each has a page in the compiler's `explain/` folder.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every code, in the order of their pages.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that users see, such as `unknown-name`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The code of a diagnostic, or `None` if a game made it up.
            pub fn of(diagnostic: &Diagnostic) -> Option<Self> {
                match diagnostic.code {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

impl Code {
    /// Whether the parser can report it.
    pub fn is_syntax_error(self) -> bool {
        self <= Self::OverLimit
    }

    /// An error with this code.
    pub fn error(self, location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.name(), location, message)
    }

    /// A warning with this code.
    pub fn warning(self, location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(self.name(), location, message)
    }
}

codes! {
    // Syntax errors come first, and end with `OverLimit`: see `is_syntax_error`.
    MissingPart = "missing-part",
    UnexpectedText = "unexpected-text",
    UnknownItem = "unknown-item",
    UnclosedBracket = "unclosed-bracket",
    UnopenedBracket = "unopened-bracket",
    MisplacedBlock = "misplaced-block",
    SpacedUnit = "spaced-unit",
    UnknownUnit = "unknown-unit",
    BadNumber = "bad-number",
    CommaInNumber = "comma-in-number",
    MisusedEquals = "misused-equals",
    MisplacedColon = "misplaced-colon",
    ForeignComment = "foreign-comment",
    WrongQuotes = "wrong-quotes",
    UnclosedText = "unclosed-text",
    MisspeltKeyword = "misspelt-keyword",
    ForeignOperator = "foreign-operator",
    WrongSeparator = "wrong-separator",
    PastedJson = "pasted-json",
    BadName = "bad-name",
    StrayCharacter = "stray-character",
    ChainedOperator = "chained-operator",
    MissingBrackets = "missing-brackets",
    OverLimit = "over-limit",

    // Files and imports
    NotText = "not-text",
    MissingImport = "missing-import",
    WrongCase = "wrong-case",
    ImportCircle = "import-circle",
    NotImported = "not-imported",
    EmptyLevel = "empty-level",
    TooManyProblems = "too-many-problems",
    TooTangled = "too-tangled",
    BadLevel = "bad-level",

    // Values
    MissingUnit = "missing-unit",
    MisspeltRate = "misspelt-rate",
    WrongUnit = "wrong-unit",
    WrongType = "wrong-type",
    WrongRange = "wrong-range",
    BackwardsRange = "backwards-range",
    OutOfRange = "out-of-range",
    NotWhole = "not-whole",
    NotFixed = "not-fixed",
    DivideByZero = "divide-by-zero",
    UnknownFunction = "unknown-function",
    WrongArguments = "wrong-arguments",
    UnknownWord = "unknown-word",
    EmptyList = "empty-list",
    ConstantCircle = "constant-circle",
    TooComplex = "too-complex",
    HyphenRange = "hyphen-range",
    MissingPercent = "missing-percent",
    RoundsToZero = "rounds-to-zero",
    BadCurve = "bad-curve",
    ReadOnce = "read-once",
    MisplacedLive = "misplaced-live",
    MisplacedDraw = "misplaced-draw",
    MisplacedBase = "misplaced-base",

    // Names
    UnknownName = "unknown-name",
    DuplicateName = "duplicate-name",
    ReservedName = "reserved-name",
    AmbiguousName = "ambiguous-name",
    MissingFrom = "missing-from",
    TableAsKind = "table-as-kind",
    NotASignal = "not-a-signal",
    ExtendsCircle = "extends-circle",
    TemplateCircle = "template-circle",
    MisspeltKind = "misspelt-kind",
    ConstantAsKind = "constant-as-kind",
    MisspeltProperty = "misspelt-property",
    MisspeltValue = "misspelt-value",
    ChangedType = "changed-type",
    UnusedTable = "unused-table",
    UnusedSpots = "unused-spots",
    UnusedTag = "unused-tag",

    // Blocks and fields
    UnknownField = "unknown-field",
    UnknownBlock = "unknown-block",
    MissingField = "missing-field",
    DuplicateField = "duplicate-field",
    ConflictingFields = "conflicting-fields",
    MisplacedItem = "misplaced-item",
    MissingEvery = "missing-every",
    NoEffect = "no-effect",

    // Schedules
    MissingTime = "missing-time",
    AfterEndless = "after-endless",
    EmptySpan = "empty-span",
    PhaseOverlap = "phase-overlap",
    OpenRamp = "open-ramp",
    BadRamp = "bad-ramp",
    BadCycle = "bad-cycle",
    EmptyTable = "empty-table",
    DuplicateId = "duplicate-id",
    TooManyTags = "too-many-tags",
    ZeroCap = "zero-cap",
    NothingToSpawn = "nothing-to-spawn",
    NeverPicked = "never-picked",
    QuietPhase = "quiet-phase",
    ShortPhase = "short-phase",
    RateTooHigh = "rate-too-high",
    GroupCut = "group-cut",
    TableCircle = "table-circle",
    BadPrice = "bad-price",
    LiveWeight = "live-weight",
    RoundedWeight = "rounded-weight",

    // Scripted levels
    OverCap = "over-cap",
    EndlessFlood = "endless-flood",
    EndlessWait = "endless-wait",
    WaitCircle = "wait-circle",
    NeverEnds = "never-ends",
    Softlock = "softlock",
    NeverTrue = "never-true",
    UnreachableSegment = "unreachable-segment",
    TooLate = "too-late",
    ClearedEarly = "cleared-early",
    FinishesEarly = "finishes-early",
    TrueTooSoon = "true-too-soon",
    NothingDied = "nothing-died",
    NameReset = "name-reset",
    MissedRequest = "missed-request",
    UnusedBoss = "unused-boss",

    // Places
    MixedSpots = "mixed-spots",
    NoBoxes = "no-boxes",
    BadBand = "bad-band",
    StraysClose = "strays-close",
    BadLeash = "bad-leash",
    RoundedLength = "rounded-length",

    // Baking volumes
    BadVolume = "bad-volume",
    VolumeTooLarge = "volume-too-large",
    EmptyVolume = "empty-volume",
    MissingMesh = "missing-mesh",
    BadMesh = "bad-mesh",
    MissingUp = "missing-up",
    UnknownExtension = "unknown-extension",

    // Expectations
    CheckFailed = "check-failed",
    ChecksNothing = "checks-nothing",
    NotMeasured = "not-measured",
}
