// Telling the person something, and asking them.

import { Refusal } from "./api.js";
import { button, byId, el, field, fill, name } from "./dom.js";
import { ignoreTapsBriefly } from "./double_taps.js";
import { recall, remember } from "./memory.js";

// It stays until it is closed or replaced. With no text, it clears the last one.
export function tell(text = "", ...actions) {
  const close = button("×", () => tell(), { kind: "quiet", "aria-label": "Close this message" });
  fill(byId("notice"), text && [el("p", text), actions.some(Boolean) ? actions : close]);
}

export const tellOnNextPage = (text) => remember("notice", text);
if (recall("notice")) tell(recall("notice"));
remember("notice", null);

// Runs a button's work: once at a time, and with any refusal shown.
export function guarded(work) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault?.();
    if (isBusy) return;
    isBusy = true;
    try {
      await work(event);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message);
    } finally {
      isBusy = false;
    }
  };
}

// `choices` has each button's label by its answer, the main one last. Cancelling answers "".
export function dialog(title, content, choices, cancel = "Cancel") {
  const entries = Object.entries(choices);
  const buttons = entries.map(([value, label], index) =>
    el(index === entries.length - 1 ? "button.main" : "button", { value }, label),
  );
  const back = cancel && button(cancel, () => box.close(""));
  const body = el("div.dialog-body", content);
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", { tabIndex: -1 }, title),
    body,
    el("div.actions", back, buttons),
  );
  const box = el("dialog", { "aria-label": title }, form);
  const leave = () => box.close("");
  document.body.append(box);
  box.showModal();
  if (!box.querySelector("[autofocus]")) box.querySelector("h2").focus(); // and so no keyboard
  addEventListener("popstate", leave);
  ignoreTapsBriefly();
  return new Promise((answer) => {
    box.onclose = () => {
      removeEventListener("popstate", leave);
      ignoreTapsBriefly();
      box.remove();
      answer(box.returnValue);
    };
  });
}

// A dialog that comes back as it was left, with the reason, for as long as `attempt` is refused.
// Answers whether it was accepted.
export async function insistentDialog(title, content, label, attempt) {
  let reason = null;
  while (await dialog(title, [reason, content], { yes: label })) {
    try {
      await attempt();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = el("p.finding", { role: "alert" }, error.message);
    }
  }
  return false;
}

let signer = recall("name", "");
export const knownName = () => signer;

// The name that signs this phone's corrections. It is "" if they will not say.
export async function askName(players, again = false) {
  if (signer && !again) return signer;
  const input = el("input", { required: true, maxLength: 100, value: signer, autocomplete: "off" });
  const choose = (player) => () => {
    input.value = player;
    input.form.requestSubmit(input.form.querySelector(".main"));
  };
  const content = [
    el("p.muted", "Corrections and notes carry the name of whoever makes them."),
    el(
      "div.chips",
      players.map((player) => button(name(player), choose(player), { key: player })),
    ),
    field("Or another name", input),
  ];
  if (!(await dialog("Who are you?", content, { yes: "That is me" }))) return "";
  signer = input.value.trim();
  remember("name", signer);
  return signer;
}
