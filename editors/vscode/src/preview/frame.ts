import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** What the panel holds before there is a report. */
export const BLANK = "<!doctype html><html><head></head><body></body></html>";

/** Fits a report for a webview: adds the panel's style and script, and forbids it the network. */
export function frame(report: string, extensionFolder: string): string {
  const asset = (path: string): string => readFileSync(join(extensionFolder, path), "utf8");
  const nonce = randomUUID();
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'`;
  // The report escapes every `<` that comes from a level, so these tags are its own.
  return report
    .replace(/<meta[^>]*Content-Security-Policy[^>]*>/i, "")
    .replaceAll("<script", `<script nonce="${nonce}"`)
    .replace("<head>", () => `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`)
    .replace("</head>", () => `<style>${asset("media/preview.css")}</style></head>`)
    .replace("</body>", () => `<script nonce="${nonce}">${asset("dist/preview/page.js")}</script></body>`);
}
