// The data that the server embedded in the page, what to do when that may be out of date, and the
// elements that many screens use.

import { byId, el } from "./shared/elements.js";

export { button, byId, el, fill } from "./shared/elements.js";
export const pageData = JSON.parse(byId("data")?.textContent ?? "{}");
export const canWrite = document.body.dataset.canWrite === "yes";

// On Back, Safari shows a page as it was left, even though the server forbids storing it. Such a
// page is loaded again, unless it has said how it can catch up by itself.
let catchUp = () => location.reload();
addEventListener("pageshow", (event) => event.persisted && catchUp());

export function whenRestored(action) {
  catchUp = action;
}

export const link = (label, href, kind = "") =>
  el(`a.button${kind && `.${kind}`}`, { href }, label);
export const field = (label, ...controls) => el("label.field", el("span", label), controls);

// Wrap a player's name so that, if it is right-to-left, it cannot reorder the text around it.
export const name = (text) => el("bdi", text);

export function numberInput(value, more = {}) {
  const limits = { min: 0, max: 100000 };
  return el("input", {
    type: "number",
    inputMode: "numeric",
    value: value ?? "",
    ...limits,
    ...more,
  });
}

export const numberIn = (input) => (input.value === "" ? null : Number(input.value));
