use wavesmith_syntax::{Block, Code, Diagnostic, Expr, Item, Span, parse};

macro_rules! samples {
    ($($name:literal)*) => { &[$(include_str!(concat!("../samples/", $name, ".wave"))),*] };
}

pub const SAMPLES: &[&str] = samples!(
    "schedules" "kinds" "levels" "places" "expectations" "endless" "pacing" "robot-siege" "side-scroller" "wolf-camp"
    "templates" "mixed-01"
);

/// The tree of a text that must have no errors.
pub fn tree(text: &str) -> Block {
    let parsed = parse(text);
    assert_eq!(parsed.errors, [], "in {text:?}");
    parsed.tree
}

/// A tree without its spans, and without whether its braces were written.
pub fn meaning(tree: &Block) -> String {
    let is_span =
        |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains("..");
    let printed = format!("{tree:?}")
        .replace("closed: false", "closed: true")
        .replace(['(', ')'], " ");
    printed
        .split(' ')
        .filter(|word| !is_span(word))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn apply_fixes(text: &str, errors: &[Diagnostic]) -> String {
    let mut edits: Vec<_> = errors
        .iter()
        .flat_map(|error| &error.fixes)
        .flat_map(|fix| &fix.edits)
        .collect();
    edits.sort_by_key(|edit| edit.location.span);
    let mut fixed = text.to_owned();
    for edit in edits.iter().rev() {
        fixed.replace_range(edit.location.span.range(), &edit.text);
    }
    fixed
}

/// Parses any text, and checks what every reader of the result relies on.
pub fn check_invariants(text: &str) {
    let parsed = parse(text);
    let slices = |span: Span| assert!(text.get(span.range()).is_some(), "{span:?} in {text:?}");
    for error in &parsed.errors {
        slices(error.location.span);
        error
            .labels
            .iter()
            .for_each(|label| slices(label.location.span));
        error
            .fixes
            .iter()
            .flat_map(|fix| &fix.edits)
            .for_each(|edit| slices(edit.location.span));
        assert!(Code::of(error).is_some_and(Code::is_syntax_error));
        assert!(!error.message.contains(char::is_control), "{error:?}");
    }
    let has_holes = check_block(text, &parsed.tree);
    assert!(
        !has_holes || !parsed.errors.is_empty(),
        "a hole with no error in {text:?}"
    );
    wavesmith_syntax::classify(text, &parsed.tree)
        .into_iter()
        .for_each(|(span, _)| slices(span));
}

fn check_within(text: &str, outer: Span, inner: Span) {
    let nests = outer.start <= inner.start && inner.end <= outer.end;
    assert!(
        nests && text.get(inner.range()).is_some(),
        "{inner:?} within {outer:?} in {text:?}"
    );
}

fn check_block(text: &str, block: &Block) -> bool {
    let mut has_holes = block.damaged || !block.closed;
    for item in &block.items {
        check_within(text, block.span, item.span());
        match item {
            Item::Field(field) => has_holes |= check_value(text, field.span, &field.value),
            Item::Statement(statement) => {
                has_holes |= statement.damaged;
                for name in statement.head.names() {
                    check_within(text, statement.head_span, name.span);
                    has_holes |= name.is_missing();
                }
                for value in statement.head.values() {
                    has_holes |= check_value(text, statement.head_span, value);
                }
            }
            Item::Junk(_) => has_holes = true,
        }
        if let Some(inner) = item.block() {
            check_within(text, item.span(), inner.span);
            has_holes |= check_block(text, inner);
        }
    }
    has_holes
}

fn check_value(text: &str, outer: Span, value: &Expr) -> bool {
    check_within(text, outer, value.span);
    let holes = value
        .children()
        .filter(|child| check_value(text, value.span, child))
        .count();
    holes > 0 || value.kind == wavesmith_syntax::ExprKind::Error
}
