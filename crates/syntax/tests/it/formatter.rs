use wavesmith_syntax::format;

use crate::support::SAMPLES;

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(format(text).unwrap(), expected);
    assert_eq!(format(expected).unwrap(), expected);
}

#[test]
fn whole_levels_are_already_in_style() {
    SAMPLES[5..].iter().for_each(|level| check(level, level));
}

#[test]
fn spaces() {
    check(
        "rate :30/min->2/s  in 4 steps",
        "rate: 30/min -> 2/s in 4 steps\n",
    );
    check(
        "when(a-1)*- b<min ( 1,2 )and not(c){}",
        "when (a - 1) * -b < min(1, 2) and not (c) {}\n",
    );
    check(
        "phase a 0s .. {box:( 0,0 ) .. ( -1,- 1 )}",
        "phase a 0s.. { box: (0, 0)..(-1, -1) }\n",
    );
    check("weight a . b : 2", "weight a.b: 2\n");
    check(
        "at -1s every every -1{spawn 2[a,b,]}",
        "at -1s every every - 1 { spawn 2 [a, b] }\n",
    );
    check("a: 1.. ==2", "a: 1.. == 2\n");
}

#[test]
fn lines() {
    check("", "");
    check("\n\na: 1,\n\n\n\n\tb: 2,,c: 3\n\n", "a: 1\n\nb: 2, c: 3\n");
    check(
        "table a\n{\n\nentry b {\n},entry c{ x: 1\n}\n\n}",
        "table a {\n  entry b {}\n  entry c {\n    x: 1\n  }\n}\n",
    );
    check("a: [\n1,2,\n(3,\n4)]", "a: [\n  1, 2,\n  (3,\n    4),\n]\n");
    check("until: (\na\nor b\n)", "until: (\n  a\n  or b\n)\n");
}

#[test]
fn a_block_that_is_too_wide_is_opened_out() {
    let name = "n".repeat(70);
    check(
        &format!("entry {name} {{ weight: 1, cost: 2, line {{ gap: 1 }} }}"),
        &format!("entry {name} {{\n  weight: 1\n  cost: 2\n  line {{ gap: 1 }}\n}}\n"),
    );
}

#[test]
fn comments() {
    check(
        "a: 1// one  \n狼狼: 22    // two\n   /// three\nb: 3",
        "a: 1     // one\n狼狼: 22 // two\n/// three\nb: 3\n",
    );
    check("a { // one\n// two\n}", "a { // one\n  // two\n}\n");
    check(
        "table a // one\n/// two\n{ entry b }",
        "table a // one\n/// two\n{ entry b }\n",
    );
    check(
        "a: [1 // one\n, 2 // two\n]",
        "a: [1, // one\n  2,   // two\n]\n",
    );
}

#[test]
fn line_ends_and_the_byte_order_mark_stay() {
    check(
        "\u{FEFF}a:1\r\nb:2\nc:3",
        "\u{FEFF}a: 1\r\nb: 2\r\nc: 3\r\n",
    );
    check("a:1\rb:2", "a: 1\rb: 2\r");
}

#[test]
fn a_syntax_error_is_refused() {
    assert_eq!(format("cap = 3").unwrap_err()[0].code, "misused-equals");
}

#[test]
fn templates() {
    check(
        "template room (a,b :-1){use wave ( a,b:(1,2) )as c}",
        "template room(a, b: -1) { use wave(a, b: (1, 2)) as c }\n",
    );
    check("use room(\na,\nb: 1,\n)", "use room(\n  a,\n  b: 1,\n)\n");
}

#[test]
fn an_else_joins_a_lone_brace_and_otherwise_stays_where_it_is() {
    check(
        "if a{b:1},else if(c){}else{b:2}",
        "if a { b: 1 } else if (c) {} else { b: 2 }\n",
    );
    check(
        "if a {\nb: 1\n}\n\nelse\n{\nb: 2\n}",
        "if a {\n  b: 1\n} else {\n  b: 2\n}\n",
    );
    check(
        "if a { b: 1 }\n\nelse { b: 2 }",
        "if a { b: 1 }\nelse { b: 2 }\n",
    );
    check(
        "if a {\nb: 1\n} // one\nelse {}",
        "if a {\n  b: 1\n} // one\nelse {}\n",
    );
    check("a {\nb: 1\n}\nelse {}", "a {\n  b: 1\n}\nelse {}\n");
}

#[test]
fn an_else_that_does_not_fit_starts_a_line() {
    let name = "n".repeat(50);
    check(
        &format!("if a {{ emit {name} }} else {{ emit {name} }}"),
        &format!("if a {{ emit {name} }}\nelse {{ emit {name} }}\n"),
    );
}
