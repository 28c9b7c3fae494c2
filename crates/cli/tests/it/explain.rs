use insta::assert_snapshot;

use crate::sandbox::Sandbox;

#[test]
fn a_page_has_a_wrong_and_a_right_example() {
    let page = Sandbox::new().wave("explain unclosed-bracket").ok();
    assert!(page.starts_with("unclosed-bracket: "), "{page}");
    assert!(
        page.contains("\nWrong:\n    ") && page.contains("\nRight:\n    ") && !page.contains("```"),
        "{page}"
    );
    assert_eq!(
        Sandbox::new().wave("explain error[unclosed-bracket]:").ok(),
        page
    );
}

#[test]
fn without_a_code_it_lists_them_all() {
    let list = Sandbox::new().wave("explain").ok();
    let codes = list.lines().map(|line| line.split(' ').next().unwrap());
    assert!(codes.eq(wavesmith_compiler::internal::explanations().map(|page| page.code)));
}

#[test]
fn an_unknown_code_gets_advice() {
    assert_snapshot!(Sandbox::new().wave("explain unclosed-braket").fails(2), @"error: there is no code `unclosed-braket`; did you mean `unclosed-bracket`?");
    assert_snapshot!(Sandbox::new().wave("explain E0308").fails(2), @"error: there is no code `E0308`; `wave explain` lists them all");
}
