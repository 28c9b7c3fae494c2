//! The codes of syntax errors. A code never changes its meaning.

pub(crate) const EXPECTED: &str = "missing-part";
pub(crate) const UNEXPECTED: &str = "unexpected-text";
pub(crate) const UNKNOWN_ITEM: &str = "unknown-item";
pub(crate) const UNCLOSED: &str = "unclosed-bracket";
pub(crate) const UNOPENED: &str = "unopened-bracket";
pub(crate) const BLOCK: &str = "misplaced-block";
pub(crate) const SPACED_UNIT: &str = "spaced-unit";
pub(crate) const UNKNOWN_UNIT: &str = "unknown-unit";
pub(crate) const NUMBER: &str = "bad-number";
pub(crate) const COMMA_IN_NUMBER: &str = "comma-in-number";
pub(crate) const EQUALS: &str = "misused-equals";
pub(crate) const COLON: &str = "misplaced-colon";
pub(crate) const COMMENT: &str = "foreign-comment";
pub(crate) const QUOTES: &str = "wrong-quotes";
pub(crate) const UNCLOSED_TEXT: &str = "unclosed-text";
pub(crate) const KEYWORD: &str = "misspelt-keyword";
pub(crate) const OPERATOR: &str = "foreign-operator";
pub(crate) const SEPARATOR: &str = "wrong-separator";
pub(crate) const JSON: &str = "pasted-json";
pub(crate) const NAME: &str = "bad-name";
pub(crate) const CHARACTER: &str = "stray-character";
pub(crate) const CHAIN: &str = "chained-operator";
pub(crate) const BRACKETS: &str = "missing-brackets";
pub(crate) const LIMIT: &str = "over-limit";

/// Every code that a syntax error can have.
pub const CODES: &[&str] = &[
    EXPECTED,
    UNEXPECTED,
    UNKNOWN_ITEM,
    UNCLOSED,
    UNOPENED,
    BLOCK,
    SPACED_UNIT,
    UNKNOWN_UNIT,
    NUMBER,
    COMMA_IN_NUMBER,
    EQUALS,
    COLON,
    COMMENT,
    QUOTES,
    UNCLOSED_TEXT,
    KEYWORD,
    OPERATOR,
    SEPARATOR,
    JSON,
    NAME,
    CHARACTER,
    CHAIN,
    BRACKETS,
    LIMIT,
];
