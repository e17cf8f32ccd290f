// Building pages. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

// el("p.muted", { title: "…" }, children). A key with a hyphen is an attribute.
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

// Children that are false, null or empty are left out, so that each can have its condition.
export function fill(parent, ...children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...kept);
  if (focused) parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  return parent;
}

// `key` lets the keyboard's focus come back to a button that has been drawn again.
export function button(label, onclick, { kind = "", key = label, ...more } = {}) {
  const properties = { type: "button", onclick, "data-key": String(key), ...more };
  return el(kind ? `button.${kind}` : "button", properties, label);
}
