//! What to write in place of a phrase that is plain English, or another tool's, but not this language.

/// For a statement that goes on with `found` after `before`, where it should have ended.
pub(super) fn after_head(keyword: &str, before: &str, found: &str) -> Option<&'static str> {
    Some(match (keyword, before, found) {
        (_, "dead" | "spawned" | "alive" | "health", _)
        | (_, _, "is" | "are" | "dead" | "dies")
            if matches!(keyword, "when" | "whenever" | "if" | "stage") =>
        {
            "ask about something with parentheses, as in `dead(scouts)` or `alive(grunt) < 3`"
        }
        ("spawn", "if" | "nth", "(") => {
            "the action `if` chooses a kind or a table, as in `if hard { spawn 3 brute } else { spawn 3 grunt }`"
        }
        ("spawn", _, "every" | "over" | "delay" | "batch" | "cap" | "near" | "while") => {
            "a spawn's fields go in braces, as in `spawn 8 grunt { every: 2s }`"
        }
        ("spawn", _, "at" | "from" | "in") => {
            "a time comes first, as in `at 5s { spawn 8 grunt }`; a place goes in braces, as in `spawn 8 grunt { spots: gates }`"
        }
        ("spawn", _, "when" | "after" | "if") => {
            "the rule comes first, as in `when dead(scouts) { spawn 8 grunt }` or `at 5s { spawn 8 grunt }`"
        }
        ("spawn", _, "and" | "+") => {
            "give each kind a `spawn` of its own, or write a squad, as in `spawn 3 [heavy, medic]`"
        }
        ("spawn", _, "with" | "spend" | "warn") => {
            "a spawn's fields go in braces, as in `spawn 8 grunt { warn: 1s, with { hp: 50 } }`"
        }
        ("segment", _, "for" | "until") => {
            "how a segment ends goes in its braces, as in `segment rest { for: 20s }`"
        }
        _ => return None,
    })
}

/// For an item whose first word starts nothing.
pub(crate) fn first_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "wave" | "round" | "level" => {
            "one step of a level is a segment, as in `segment first_wave { spawn 8 grunt }`"
        }
        "enemy" | "monster" | "mob" | "unit" => {
            "what a thing is goes in a kind, as in `kind grunt { hp: 30 }`"
        }
        "def" | "fn" | "func" | "function" | "macro" | "prefab" => {
            "items to use in several places go in a template, as in `template room(count) { … }`"
        }
        "call" | "run" | "include" => {
            "a template is used, as in `use room(8)`; a file is imported, as in `import \"rooms.wave\"`"
        }
        "after" | "wait" => {
            "a rule waits for a time, as in `at 5s { … }`, or for a condition, as in `when dead(scouts) { … }`"
        }
        _ => return None,
    })
}
