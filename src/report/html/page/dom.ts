import { splitCode } from "../../view/phrases.js";

export type Child = Node | string | false | null | undefined | Child[];

type Attributes = Record<string, string | number | false | undefined | ((event: Event) => void)>;

function nodesOf(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child || []));
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children));
}

/** An element. A function among the attributes listens to the event of that name; a text is never parsed. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

export const code = (content: string): HTMLElement => h("code", {}, content);

export const muted = (...children: Child[]): HTMLElement => h("span", { class: "muted" }, children);

export const prose = (sentence: string): Child[] =>
  splitCode(sentence).map((part, index) => (index % 2 ? code(part) : part));

export function readData<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}
