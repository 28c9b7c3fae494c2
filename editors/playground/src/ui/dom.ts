export type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== null && child !== undefined));
}

export function button(
  label: Child,
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return el("button", { type: "button", onclick, ...properties }, label);
}

/** An element of index.html. */
export function byId<T extends Element = HTMLElement>(id: string, type?: new () => T): T {
  const element: Element | null = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) {
    throw new Error(`the page has no #${id}`);
  }
  return element as T;
}

/** Leaves the element alone if it has that text already, so that a selection in it lasts. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** A message of the compiler's, in which backticks mark code. */
export function prose(message: string): Child[] {
  return message.split("`").map((part, index) => (index % 2 === 1 ? el("code", {}, part) : part));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An error's message, as a sentence. */
export function sentence(error: unknown): string {
  return `${capitalised(error instanceof Error ? error.message : String(error))}.`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
