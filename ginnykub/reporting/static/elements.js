// Helpers for building elements. A string is always inserted as text, and never parsed as HTML.

export const byId = (id) => document.getElementById(id);

// Create an element, as in el("p.muted", { title: "…" }, children). A key with a hyphen, or `role`,
// sets an attribute, and any other key sets a property.
export function el(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  const hasProperties = parts[0]?.constructor === Object;
  for (const [key, value] of Object.entries(hasProperties ? parts.shift() : {})) {
    if (key.includes("-") || key === "role") made.setAttribute(key, value);
    else made[key] = value;
  }
  return fill(made, ...parts);
}

// Replace an element's children. Any that are false, null or empty are left out, so a child can be
// written as `condition && child`.
export function fill(parent, ...children) {
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present);
  if (focused) parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  return parent;
}

// Create a button. `key` identifies it, so that it gets the focus back after it is drawn again.
export function button(label, onclick, { kind = "", key = label, ...more } = {}) {
  const properties = { type: "button", onclick, "data-key": String(key), ...more };
  return el(kind ? `button.${kind}` : "button", properties, label);
}
