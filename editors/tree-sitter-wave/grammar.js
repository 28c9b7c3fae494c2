// The .wave language, for editors. It takes any item in any block: saying what belongs where
// is the language server's job, and a misplaced line should keep its colours.

const NUMBER = /\d[\d_]*(\.\d[\d_]*)?/;
const TIME_UNIT = choice("t", "ms", "s", "min", "h");

// A word that starts an item is still a field's name when a colon follows it.
const ITEM_WORDS = `at boss camp check checkpoint const dismiss else emit entry expect goto if import kind
  lull on phase scroll segment set signal spawn spots stage table template use volume weight when whenever`.split(/\s+/);

// Loosest first.
const LEVELS = ["or", "and", "not", "compare", "ramp", "span", "draw", "sum", "product", "negate"];
const level = (name) => LEVELS.indexOf(name) + 1;

const commaSeparated = (rule) => seq(rule, repeat(seq(",", rule)), optional(","));
const name = ($) => field("name", $.identifier);
const body = ($) => field("body", $.block);
const clause = ($, word, role) => optional(seq(word, field(role, $._expression)));
const binding = ($, word) => seq(word, name($), ":", field("value", $._value));
const fieldOf = ($, word, value) => seq(field("name", alias(word, $.field_name)), ":", field("value", value));
const infix = ($, operator) => seq(field("left", $._expression), operator, field("right", $._expression));
const items = ($) => {
  const separator = choice(",", $._line_end);
  return seq(repeat(seq(optional($._item), separator)), optional($._item));
};

export default grammar({
  name: "wave",
  word: ($) => $.identifier,
  extras: ($) => [/[\s\u00A0\u2000-\u200B\u202F\u3000\uFEFF]/, $.comment, $.doc_comment],
  // Both need to look ahead, which a token cannot: see src/scanner.c.
  externals: ($) => [$._line_end, $.rate],

  rules: {
    source_file: items,
    block: ($) => seq("{", items($), "}"),

    _item: ($) => choice($.field, $.section, $._declaration, $._rule, $._action, $.use),

    field: ($) =>
      choice(
        fieldOf($, choice($.identifier, ...ITEM_WORDS), $._value),
        fieldOf($, "player", choice($._value, $.player)),
      ),
    // `cycle`, `line`, `ring`, `squad`, `with`, `leash`, `sphere`, `prism` and `signals`, or a group of properties.
    section: ($) => seq(field("name", choice($.identifier, alias(choice("template", "use"), $.identifier))), body($)),

    _declaration: ($) =>
      choice(
        $.import, $.const, $.signal, $.spots, $.kind, $.table, $.entry, $.phase, $.lull,
        $.segment, $.boss, $.stage, $.camp, $.volume, $.expect, $.check, $.template,
      ),
    import: ($) => seq("import", field("path", $.string)),
    const: ($) => binding($, "const"),
    signal: ($) => binding($, "signal"),
    spots: ($) => binding($, "spots"),
    kind: ($) => seq("kind", name($), optional($._extends), optional(body($))),
    volume: ($) => seq("volume", name($), optional($._extends), optional(body($))),
    _extends: ($) => seq("extends", field("parent", $.identifier)),
    table: ($) => seq("table", name($), body($)),
    entry: ($) => seq("entry", name($), optional(body($))),
    phase: ($) =>
      seq("phase", name($), optional(field("span", $._expression)), clause($, "for", "length"), body($)),
    lull: ($) =>
      seq(
        "lull",
        field("time", $._expression),
        optional(choice(seq("after", field("count", $._expression), choice("spawns", "spawn")), seq("on", "clear"))),
      ),
    segment: ($) =>
      seq("segment", name($), optional(seq("repeat", field("rounds", choice("forever", $._expression)))), body($)),
    boss: ($) => seq("boss", name($), body($)),
    stage: ($) => seq("stage", name($), clause($, "when", "condition"), body($)),
    camp: ($) => seq("camp", name($), body($)),
    expect: ($) => seq("expect", optional(field("title", $.string)), body($)),
    check: ($) =>
      seq("check", field("condition", $._expression), optional(seq("in", field("share", $._expression), "of", "seeds"))),

    template: ($) => seq("template", name($), $.parameters, body($)),
    parameters: ($) => seq("(", optional(commaSeparated($.parameter)), ")"),
    parameter: ($) => seq(name($), optional(seq(":", field("default", $._value)))),
    use: ($) => seq("use", field("template", $.identifier), $.arguments, optional(seq("as", name($)))),
    arguments: ($) => seq("(", optional(commaSeparated($.argument)), ")"),
    argument: ($) => seq(optional(seq(name($), ":")), field("value", $._value)),

    _rule: ($) => choice($.rule, $.on_death),
    rule: ($) =>
      seq(
        choice("at", "when", "whenever"),
        field("trigger", $._expression),
        clause($, "every", "interval"),
        clause($, "times", "count"),
        clause($, "until", "until"),
        body($),
      ),
    on_death: ($) => seq("on", "death", body($)),

    _action: ($) => choice($.spawn, $.dismiss, $.emit, $.set, $.weight, $.scroll, $.checkpoint, $.goto, $.if, $.else),
    spawn: ($) =>
      seq(
        "spawn",
        field("count", choice("endless", $._expression)),
        choice(field("kind", $.identifier), seq("from", field("table", $.identifier)), $.squad),
        optional(seq("as", name($))),
        optional(body($)),
      ),
    squad: ($) => seq("[", commaSeparated($.identifier), "]"),
    dismiss: ($) => seq("dismiss", name($)),
    emit: ($) => seq("emit", name($), optional(body($))),
    set: ($) => binding($, "set"),
    weight: ($) =>
      seq("weight", field("table", $.identifier), ".", field("entry", $.identifier), ":", field("value", $._value)),
    scroll: ($) => seq("scroll", field("value", $._value)),
    checkpoint: ($) => seq("checkpoint", name($)),
    goto: ($) => seq("goto", name($)),
    if: ($) => seq("if", field("condition", $._expression), body($), optional($.else)),
    // One that starts a line is an item of its own.
    else: ($) => seq("else", choice($.if, body($))),

    _value: ($) => choice($._expression, $.stepped, $.curve),
    stepped: ($) => seq($._expression, "in", field("count", $._expression), choice("steps", "step")),
    curve: ($) => seq(choice($._expression, $.stepped), "over", field("length", $._expression)),
    player: ($) => seq(choice("kills", "lifetime", "damage"), optional($._expression)),

    _expression: ($) =>
      choice(
        $.identifier, $.number, $.duration, $.rate, $.string, $.boolean, $.list, $.vector,
        $.parenthesized, $.call, $.unary, $.binary, $.ramp, $.span, $.draw,
      ),
    unary: ($) =>
      choice(prec(level("not"), seq("not", $._expression)), prec(level("negate"), seq("-", $._expression))),
    binary: ($) =>
      choice(
        ...Object.entries({
          or: "or",
          and: "and",
          compare: choice("<", "<=", "==", "!=", ">=", ">"),
          sum: choice("+", "-"),
          product: choice("*", "/", "mod"),
        }).map(([kind, operator]) => prec.left(level(kind), infix($, field("operator", operator)))),
      ),
    ramp: ($) => prec.left(level("ramp"), infix($, "->")),
    span: ($) => prec.right(level("span"), seq(field("left", $._expression), "..", optional(field("right", $._expression)))),
    draw: ($) => prec.left(level("draw"), infix($, "to")),
    call: ($) => seq(field("function", $.identifier), "(", optional(commaSeparated($._expression)), ")"),
    parenthesized: ($) => seq("(", $._expression, ")"),
    vector: ($) => seq("(", $._expression, ",", optional(commaSeparated($._expression)), ")"),
    list: ($) => seq("[", optional(commaSeparated($._expression)), "]"),

    boolean: () => choice("true", "false"),
    number: () => token(seq(NUMBER, optional("%"))),
    duration: () => token(repeat1(seq(NUMBER, TIME_UNIT))),
    string: ($) => seq('"', repeat(choice($._text, $.escape)), token.immediate('"')),
    _text: () => token.immediate(prec(2, /([^"\\\r\n]|\\[^"\\\r\n])+/)),
    escape: () => token.immediate(/\\["\\]/),
    identifier: () => /[_\p{XID_Start}]\p{XID_Continue}*/,
    doc_comment: () => token(prec(1, /\/\/\/[^\r\n]*/)),
    comment: () => /\/\/[^\r\n]*/,
  },
});
