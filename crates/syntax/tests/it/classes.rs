use wavesmith_syntax::{classify, parse};

fn classes(text: &str) -> String {
    let classes = classify(text, &parse(text).tree).into_iter();
    classes
        .map(|(span, class)| format!("{}={class:?}", &text[span.range()]))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_word_is_classed_by_its_place() {
    assert_eq!(
        classes(
            "/// a\nspawn min(every, 2) boss as until { every: 1s to 2s, x: \"y\" != true } // b"
        ),
        "/// a=DocComment spawn=Keyword min=Function every=Name 2=Number boss=Name as=Keyword until=Name every=Field \
         1s=Number to=Keyword 2s=Number x=Field \"y\"=Text !==Operator true=Bool // b=Comment"
    );
}

#[test]
fn half_typed_text_is_classed_too() {
    assert_eq!(
        classes("table a {\n  ent\n  cap = "),
        "table=Keyword a=Name ent=Name cap=Field"
    );
}

#[test]
fn templates_and_branches_are_classed() {
    assert_eq!(
        classes("template a(b: c) { if b {} else if b { use a(b: 1) as if } }"),
        "template=Keyword a=Function b=Name c=Name if=Keyword b=Name else=Keyword if=Keyword b=Name use=Keyword \
         a=Function b=Field 1=Number as=Keyword if=Name"
    );
}
