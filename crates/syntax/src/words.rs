//! What the code around the grammar has to know about its words.

/// Whether a statement ends with a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Body {
    Required,
    Optional,
    Never,
}

/// A word that starts a statement.
pub(crate) struct Keyword {
    pub word: &'static str,
    pub body: Body,
    pub example: &'static str,
}

macro_rules! statements {
    ($($word:literal $body:ident $example:literal)*) => {
        pub(crate) const STATEMENT_WORDS: &[&str] = &[$($word),*];

        pub(crate) fn statement(word: &str) -> Option<Keyword> {
            match word {
                $($word => Some(Keyword { word: $word, body: Body::$body, example: $example }),)*
                _ => None,
            }
        }
    };
}

statements! {
    "entry" Optional "entry grunt { weight: 6 }"
    "spawn" Optional "spawn 8 grunt"
    "at" Required "at 10s { spawn 8 grunt }"
    "boss" Required "boss mothership { stage calm {} }"
    "camp" Required "camp wolves { table: pack, slots: 8, respawn: 45s }"
    "check" Never "check peak_alive <= 25 in 95% of seeds"
    "checkpoint" Never "checkpoint ridge"
    "const" Never "const base_rate: 30/min"
    "dismiss" Never "dismiss scouts"
    "else" Required "if alive < 5 { spawn 8 grunt } else { spawn 2 grunt }"
    "emit" Optional "emit music { track: \"ridge\" }"
    "expect" Required "expect \"stays readable\" { check peak_alive <= 25 }"
    "goto" Never "goto finale"
    "if" Required "if alive < 5 { spawn 8 grunt }"
    "import" Never "import \"bestiary.wave\""
    "kind" Optional "kind elite extends grunt { hp: 90 }"
    "lull" Never "lull 3s after 12 spawns"
    "on" Required "on death { emit explosion }"
    "phase" Required "phase opening 0s..1min { table: horde, rate: 30/min }"
    "scroll" Never "scroll 60/s"
    "segment" Required "segment night repeat 10 { spawn 8 grunt }"
    "set" Never "set players: 2"
    "signal" Never "signal players: 1"
    "spots" Never "spots gates: [0, 2]"
    "stage" Required "stage angry when health(mothership) <= 50% {}"
    "table" Required "table horde { entry grunt }"
    "template" Required "template room(count, foe: grunt) { spawn count foe }"
    "use" Never "use room(8, foe: archer)"
    "volume" Required "volume reef { box: (0, 0)..(400, 400), spacing: 5 }"
    "weight" Never "weight horde.grunt: 2"
    "when" Required "when alive < 5 { spawn 8 grunt }"
    "whenever" Required "whenever alive < 5 { spawn 8 grunt }"
}

/// Keywords that stand further on in a statement or a value.
pub(crate) const CLAUSE_WORDS: &[&str] = &[
    "after", "as", "clear", "endless", "every", "extends", "for", "forever", "from", "in", "of",
    "on", "over", "repeat", "seeds", "spawns", "steps", "times", "until", "when", "and", "or",
    "not", "to", "mod",
];

/// Whether the word means anything of its own, in some place other than the value of `player`.
pub(crate) fn is_keyword(word: &str) -> bool {
    statement(word).is_some() || CLAUSE_WORDS.contains(&word) || is_reserved(word) || word == "step"
}

/// Whether the word is one of those that stand alone before a block.
pub(crate) fn is_group(word: &str) -> bool {
    matches!(
        word,
        "cycle" | "line" | "ring" | "squad" | "with" | "leash" | "sphere" | "prism" | "signals"
    )
}

pub(crate) fn is_operator(word: &str) -> bool {
    matches!(word, "and" | "or" | "not" | "to" | "mod")
}

/// Whether the word cannot be a name.
pub(crate) fn is_reserved(word: &str) -> bool {
    is_operator(word) || matches!(word, "true" | "false")
}

/// Whether the statement has a list in parentheses after its name, whose elements may be `name: value`.
pub(crate) fn has_named_list(word: &str) -> bool {
    matches!(word, "template" | "use")
}

/// Whether the statement has a colon and a value after its name.
pub(crate) fn is_definition(word: &str) -> bool {
    matches!(word, "const" | "signal" | "spots" | "set" | "weight")
}
