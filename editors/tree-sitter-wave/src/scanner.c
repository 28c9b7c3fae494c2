// The two tokens of .wave that depend on the text after them.

#include "tree_sitter/parser.h"

#include <string.h>

// In the order of `externals` in grammar.js.
enum Token { LINE_END, RATE };

static bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }

static bool is_blank(int32_t c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static bool is_word(int32_t c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c > 0x7F;
}

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool take(TSLexer *lexer, int32_t c) {
  if (lexer->lookahead != c) return false;
  advance(lexer);
  return true;
}

// A line end separates two items, unless the next thing written is the first one's `{`.
static bool scan_line_end(TSLexer *lexer) {
  advance(lexer);
  lexer->mark_end(lexer);
  lexer->result_symbol = LINE_END;
  for (;;) {
    while (is_blank(lexer->lookahead)) advance(lexer);
    if (!take(lexer, '/')) return lexer->lookahead != '{';
    if (!take(lexer, '/')) return true;
    while (lexer->lookahead != '\n' && !lexer->eof(lexer)) advance(lexer);
  }
}

static bool take_digits(TSLexer *lexer) {
  if (!is_digit(lexer->lookahead)) return false;
  while (is_digit(lexer->lookahead) || lexer->lookahead == '_') advance(lexer);
  return true;
}

// `30/min` is a rate, but `30/min(a, b)` and `2/speed` divide.
static bool scan_rate(TSLexer *lexer) {
  static const char *const units[] = {"s", "min", "h"};
  char unit[sizeof "min"] = {0};

  if (!take_digits(lexer)) return false;
  if (take(lexer, '.') && !take_digits(lexer)) return false;
  if (!take(lexer, '/')) return false;
  for (size_t length = 0; is_word(lexer->lookahead); length++) {
    if (length == sizeof unit - 1 || lexer->lookahead > 0x7F) return false;
    unit[length] = (char)lexer->lookahead;
    advance(lexer);
  }
  if (lexer->lookahead == '(') return false;

  lexer->result_symbol = RATE;
  for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
    if (strcmp(unit, units[i]) == 0) return true;
  }
  return false;
}

bool tree_sitter_wave_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
  (void)state;
  while (is_blank(lexer->lookahead)) {
    if (lexer->lookahead == '\n' && valid[LINE_END]) return scan_line_end(lexer);
    lexer->advance(lexer, true);
  }
  return valid[RATE] && scan_rate(lexer);
}

// The scanner keeps no state.
void *tree_sitter_wave_external_scanner_create(void) { return NULL; }

void tree_sitter_wave_external_scanner_destroy(void *state) { (void)state; }

unsigned tree_sitter_wave_external_scanner_serialize(void *state, char *buffer) {
  (void)state, (void)buffer;
  return 0;
}

void tree_sitter_wave_external_scanner_deserialize(void *state, const char *buffer, unsigned length) {
  (void)state, (void)buffer, (void)length;
}
