/** A notification turns `[text](target)` into a link, which text from a workspace must not become. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
