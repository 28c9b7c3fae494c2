; Helix's names for the captures of tree-sitter-wave/queries/wave/highlights.scm. A later pattern wins.

(identifier) @variable

((identifier) @variable.builtin
  (#any-of? @variable.builtin "time" "distance" "round" "alive" "cleared" "remaining"))

[
  "import" "const" "signal" "spots" "kind" "volume" "extends" "table" "entry" "phase" "for"
  "lull" "after" "spawns" "on" "clear" "segment" "repeat" "boss" "stage" "camp" "expect"
  "check" "in" "of" "seeds" "at" "when" "whenever" "every" "times" "until" "death" "spawn"
  "from" "as" "dismiss" "emit" "set" "weight" "scroll" "checkpoint" "goto" "if" "steps" "step"
  "else" "template" "use" "over" "kills" "lifetime" "damage"
] @keyword

(section name: (identifier) @keyword)

["and" "or" "not" "mod" "to"] @keyword.operator
["->" ".." "<" "<=" "==" "!=" ">=" ">" "+" "-" "*" "/"] @operator
["{" "}" "(" ")" "[" "]"] @punctuation.bracket
["," ":" "."] @punctuation.delimiter

[
  (kind (identifier) @type)
  (volume (identifier) @type)
  (table name: (identifier) @type)
  (entry name: (identifier) @type)
  (boss name: (identifier) @type)
  (spawn kind: (identifier) @type)
  (spawn table: (identifier) @type)
  (squad (identifier) @type)
  (weight table: (identifier) @type)
  (weight entry: (identifier) @type)
]

[
  (phase name: (identifier) @function)
  (segment name: (identifier) @function)
  (stage name: (identifier) @function)
  (camp name: (identifier) @function)
  (emit name: (identifier) @function)
  (checkpoint name: (identifier) @function)
  (goto name: (identifier) @function)
  (template name: (identifier) @function)
  (use template: (identifier) @function)
]

[
  (parameter name: (identifier) @variable.parameter)
  (argument name: (identifier) @variable.parameter)
]

(const name: (identifier) @constant)
(call function: (identifier) @function.builtin)
(field_name) @variable.other.member

["endless" "forever"] @constant.builtin
(boolean) @constant.builtin.boolean
[(number) (duration) (rate)] @constant.numeric
(string) @string
(escape) @constant.character.escape
(comment) @comment.line
(doc_comment) @comment.line.documentation
