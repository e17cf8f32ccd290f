// Notices and dialogs.

import { Refusal } from "./api.js";
import { button, byId, el, field, fill, name } from "./dom.js";
import { ignoreTapsBriefly } from "./double_taps.js";
import { recall, remember } from "./memory.js";

// Show a notice until it is closed or replaced. With no text, clear the present notice.
export function showNotice(text = "", ...actions) {
  const close = button("×", () => showNotice(), {
    kind: "quiet",
    "aria-label": "Close this message",
  });
  fill(byId("notice"), text && [el("p", text), actions.some(Boolean) ? actions : close]);
}

export const showNoticeOnNextPage = (text) => remember("notice", text);
if (recall("notice")) showNotice(recall("notice"));
remember("notice", null);

// Wrap a button's handler so that it runs only once at a time, and shows any `Refusal` as a notice.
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
      showNotice(error.message);
    } finally {
      isBusy = false;
    }
  };
}

// When a dialog closes, Chrome gives the focus back to a field but may leave the caret behind. The
// field then looks ready and ignores every key.
function restoreCaret() {
  const field = document.activeElement;
  if (!field?.matches("input, textarea")) return;
  field.blur();
  field.focus({ preventScroll: true });
}

// Show a modal dialog, and return the answer that is chosen, or "" if it is cancelled. `choices`
// maps each answer to the label of its button, and the last one is the main button.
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
  // Focusing the title, and not a field, keeps a phone's keyboard from opening.
  if (!box.querySelector("[autofocus]")) box.querySelector("h2").focus();
  addEventListener("popstate", leave);
  ignoreTapsBriefly();
  return new Promise((answer) => {
    box.onclose = () => {
      removeEventListener("popstate", leave);
      ignoreTapsBriefly();
      box.remove();
      restoreCaret();
      answer(box.returnValue);
    };
  });
}

// Show a dialog, and run `attempt` when the user confirms it. If that throws a `Refusal`, show the
// dialog again as it was left, with the reason. Return true on success, and false if cancelled.
export async function dialogUntilAccepted(title, content, label, attempt) {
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

// Return the name that signs this phone's corrections, asking for it if it is not known or if
// `again` is true. Return "" if the user cancels.
export async function askName(players, again = false) {
  if (signer && !again) return signer;
  const input = el("input", { required: true, maxLength: 100, value: signer, autocomplete: "off" });
  const choose = (player) => () => {
    input.value = player;
    input.form.querySelector(".main").click();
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
