//! The words that the language gained after its first release stay free as names.

use crate::support::blueprint;

const WORDS: &str = "else nth curve pow held killed remaining live once base squad warn spend pick pick_spot vacant";

/// `NAME` stands for the word.
const LEVELS: [&str; 6] = [
    "const NAME: 3\nspawn NAME a { every: NAME * 1s, with { x: NAME, y: NAME + 1 } }",
    "signal NAME: 2\nif NAME > 1 { emit e { n: NAME } }\nset NAME: NAME + 1",
    "kind NAME { NAME: 1, m: NAME, g { NAME { l: [NAME] } } }\nspawn 2 NAME { with { n: NAME } }",
    "table NAME { entry NAME { tags: [NAME] } }\nspawn 3 from NAME\nat 1s { emit e { n: alive(NAME) } }",
    "spots NAME: [(0, 0)]\nsegment NAME { spawn 2 a as NAME { spots: NAME }, until: dead(NAME) }",
    "kind a {\n  g { x: 1 }\n  NAME { y: 2 }\n}\nconst m: NAME\nspawn 1 a { with { m: m } }",
];

#[test]
fn a_level_is_the_same_with_a_new_word_as_with_any_other_name() {
    for level in LEVELS {
        let with = |name: &str| format!("{:?}", blueprint(&level.replace("NAME", name)));
        let neutral = with("neutral");
        for word in WORDS.split(' ') {
            assert_eq!(
                with(word),
                neutral.replace("neutral", word),
                "`{word}` in {level}"
            );
        }
    }
}
