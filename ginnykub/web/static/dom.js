// The page's data, and the elements that many screens have.

import { byId, el } from "./shared/elements.js";

export { button, byId, el, fill } from "./shared/elements.js";
export const pageData = JSON.parse(byId("data")?.textContent ?? "{}");
export const canWrite = document.body.dataset.canWrite === "yes";

export const link = (label, href, kind = "") =>
  el(`a.button${kind && `.${kind}`}`, { href }, label);
export const field = (label, ...controls) => el("label.field", el("span", label), controls);

// A player's name, kept apart from the text around it, whichever way it is written.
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
