import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { editors, emptyHome, fixture, repository, scratch } from "./support/files.js";

const grammar = join(editors, "tree-sitter-wave");
const env = emptyHome();

function treeSitter(...args) {
  const { status, stdout, stderr, error } = spawnSync("tree-sitter", args, { cwd: grammar, env, encoding: "utf8" });
  assert.equal(status, 0, error ?? stdout + stderr);
}

function matching(...patterns) {
  return patterns.flatMap((pattern) => {
    const paths = globSync(pattern, { cwd: repository });
    assert.notEqual(paths.length, 0, `nothing matches ${pattern}`);
    return paths.map((path) => join(repository, path));
  });
}

const parse = (paths) => treeSitter("parse", "--quiet", ...paths);
const parseText = (text) => parse([join(scratch({ "text.wave": text }), "text.wave")]);

test("the committed parser is what grammar.js generates", () => {
  const fresh = scratch();
  treeSitter("generate", "--output", fresh);
  const [generated, committed] = [fresh, join(grammar, "src")].map((folder) => readFileSync(join(folder, "parser.c")));
  assert.ok(generated.equals(committed), "run `tree-sitter generate` in editors/tree-sitter-wave");
});

test("trees and highlights are as test/ says", () => treeSitter("test"));

test("every example and conformance case parses without an error node", () => {
  parse(matching("examples/**/*.wave", "tests/conformance/*.wave", "crates/syntax/tests/samples/*.wave"));
});

test("every correct example of the manual parses without an error node", () => {
  const pages = matching("README.md", "docs/**/*.md", "crates/compiler/explain/*.md").map((page) => readFileSync(page, "utf8"));
  const examples = [...pages.join("\n").matchAll(/^```wave\n([^]*?)^```/gm)].map(([, text], i) => [`${i}.wave`, text]);
  assert.notEqual(examples.length, 0);
  const folder = scratch(Object.fromEntries(examples));
  parse(examples.map(([name]) => join(folder, name)));
});

test("CRLF and a byte order mark parse", () => parseText("\uFEFF" + fixture("level.wave").replaceAll("\n", "\r\n")));

test("a broken level is noticed", () => assert.throws(() => parseText("phase p { rate: -> }"), /ERROR|MISSING/));
