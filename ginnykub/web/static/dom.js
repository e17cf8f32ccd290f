// The data that the server embedded in the page, and the elements that many screens use.

import { byId, el } from "./shared/elements.js";

export { button, byId, el, fill } from "./shared/elements.js";
export const pageData = JSON.parse(byId("data")?.textContent ?? "{}");
export const canWrite = document.body.dataset.canWrite === "yes";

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
