//! The codes of syntax errors. A code never changes its meaning.

pub const EXPECTED: &str = "missing-part";
pub const UNEXPECTED: &str = "unexpected-text";
pub const UNKNOWN_ITEM: &str = "unknown-item";
pub const UNCLOSED: &str = "unclosed-bracket";
pub const UNOPENED: &str = "unopened-bracket";
pub const BLOCK: &str = "misplaced-block";
pub const SPACED_UNIT: &str = "spaced-unit";
pub const UNKNOWN_UNIT: &str = "unknown-unit";
pub const NUMBER: &str = "bad-number";
pub const COMMA_IN_NUMBER: &str = "comma-in-number";
pub const EQUALS: &str = "misused-equals";
pub const COLON: &str = "misplaced-colon";
pub const COMMENT: &str = "foreign-comment";
pub const QUOTES: &str = "wrong-quotes";
pub const UNCLOSED_TEXT: &str = "unclosed-text";
pub const KEYWORD: &str = "misspelt-keyword";
pub const OPERATOR: &str = "foreign-operator";
pub const SEPARATOR: &str = "wrong-separator";
pub const JSON: &str = "pasted-json";
pub const NAME: &str = "bad-name";
pub const CHARACTER: &str = "stray-character";
pub const CHAIN: &str = "chained-operator";
pub const BRACKETS: &str = "missing-brackets";
pub const LIMIT: &str = "over-limit";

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
