import type { Priority } from "../../types/common.js";
import type { Label } from "../../wording/terms.js";
import { type Child, h } from "./dom.js";
import type { Page } from "./page.js";

export const priorityBadge = (priority: Priority): HTMLElement => h("span", { class: `badge ${priority}` }, priority);

export const labelTag = ({ say }: Page, label: Label): HTMLElement =>
  h("span", { class: `tag ${label}` }, say.term.label(label));

export const card = (id: string, title: Child, ...children: Child[]): HTMLElement =>
  h(
    "section",
    { id, class: "card", "aria-labelledby": `${id}-title` },
    h("h2", { id: `${id}-title` }, title),
    children,
  );

export function commandBox({ ui }: Page, command: string): HTMLElement {
  // A line may break between words, never after the dashes of a flag.
  const line = h(
    "code",
    { tabindex: 0 },
    command.split(/(?<= )/).map((word) => h("span", {}, word)),
  );
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = ui.copied;
      setTimeout(() => button.replaceChildren(ui.copy), 1500);
    } catch {
      // Browsers keep the clipboard from a page that is served without TLS.
      getSelection()?.selectAllChildren(line);
    }
  };
  const button = h("button", { class: "plain", "aria-live": "polite", click: copy }, ui.copy);
  return h("div", { class: "command" }, line, button);
}
