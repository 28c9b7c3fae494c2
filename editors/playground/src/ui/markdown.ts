// Builds elements from Markdown's tokens. Nothing is parsed as HTML, and nothing can be loaded or linked from outside.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";

import type { Engine } from "../engine/engine";
import { type Child, el, fill } from "./dom";
import { run } from "./notices";

export interface MarkdownOptions {
  /** Colours the code. */
  engine: Engine;
  /** What a click on a link does. Without that, the link is plain text. */
  follow?: (href: string) => (() => void) | undefined;
  /** Gives a block of code a frame. */
  frame?: (block: HTMLElement, code: Tokens.Code) => HTMLElement;
}

export function markdown(text: string, options: MarkdownOptions): HTMLElement {
  return el("div", { className: "markdown" }, ...render(Lexer.lex(text), options));
}

function render(tokens: Token[], options: MarkdownOptions): Child[] {
  const hasChart = tokens.some((it) => it.raw.startsWith("!["));
  return (tokens as MarkedToken[]).flatMap((token): Child | Child[] => {
    switch (token.type) {
      case "heading":
        return el(token.depth > 2 ? "h3" : "h2", { tabIndex: -1 }, ...render(token.tokens, options));
      case "paragraph":
        return el("p", {}, ...render(token.tokens, options));
      case "strong":
      case "em":
        return el(token.type, {}, ...render(token.tokens, options));
      case "list": {
        const items = token.items.map((item) => el("li", {}, ...render(item.tokens, options)));
        return token.start === "" ? el("ul", {}, ...items) : el("ol", { start: token.start }, ...items);
      }
      case "blockquote":
        return el("blockquote", {}, ...render(token.tokens, options));
      case "text":
        // Hovers pad their cells for VS Code.
        return token.tokens ? render(token.tokens, options) : token.text.replaceAll("&emsp;", "");
      case "escape":
        return token.text;
      case "codespan":
        return el("code", {}, token.text);
      case "code":
        // A hover draws its chart a second time in text, for terminals.
        return hasChart && token.lang === "text" && /[▁-█]/.test(token.text) ? [] : codeBlock(token, options);
      case "table":
        return table(token, options);
      case "image":
        return token.href.startsWith("data:image/svg+xml;")
          ? el("img", { src: token.href, alt: token.text })
          : token.text;
      case "link":
        return link(token, options);
      case "br":
      case "hr":
        return el(token.type);
      default:
        return token.raw;
    }
  });
}

function link({ href, tokens }: Tokens.Link, options: MarkdownOptions): Child | Child[] {
  const follow = options.follow?.(href);
  const onclick = (event: Event): void => {
    event.preventDefault();
    follow?.();
  };
  return follow ? el("a", { href: "#", onclick }, ...render(tokens, options)) : render(tokens, options);
}

function table({ header, rows }: Tokens.Table, options: MarkdownOptions): HTMLElement {
  const row = (cells: Tokens.TableCell[]): HTMLElement =>
    el("tr", {}, ...cells.map((cell) => el(cell.header ? "th" : "td", {}, ...render(cell.tokens, options))));
  return el("table", {}, el("thead", {}, row(header)), el("tbody", {}, ...rows.map(row)));
}

function codeBlock(token: Tokens.Code, { engine, frame }: MarkdownOptions): HTMLElement {
  const { text } = token;
  const code = el("code", {}, text);
  if (token.lang?.startsWith("wave")) {
    const colour = async (): Promise<void> => {
      let end = 0;
      const pieces = (await engine.ask("editor.colourSample", { text })).flatMap(([from, to, name]) => {
        const before = text.slice(end, from);
        end = to;
        return [before, el("span", { className: `token-${name}` }, text.slice(from, to))];
      });
      fill(code, ...pieces, text.slice(end));
    };
    run(colour());
  }
  const block = el("pre", {}, code);
  return frame?.(block, token) ?? block;
}
