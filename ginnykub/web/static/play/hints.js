// The dialog for a hint: the engine's best turns, and its reason.

import { resultOf } from "../api.js";
import { tileRow } from "../cards.js";
import { button, el } from "../dom.js";
import { dialog, showNotice } from "../messages.js";

const POLLS_BEFORE_NOTICE = 15; // after this many, the user is told why the hint is slow

// Ask for a hint and show it. Return the option that the player wants to try, or null.
export async function chooseFromHint(api) {
  let polls = 0;
  const hint = await resultOf(`${api}/hints`, {}, () => {
    polls += 1;
    if (polls === POLLS_BEFORE_NOTICE)
      showNotice("The engine is busy or starting. The first time, that takes a minute.");
  });
  showNotice();
  const buttons = hint.options.map((option, at) => {
    const laid = Object.values(option.tiles);
    const label = [
      laid.length > 0 && el("b.points", option.score),
      el(
        "span",
        laid.length ? tileRow(laid) : option.words,
        el("small", laid.length > 0 && `${option.words}; `, option.worth),
      ),
    ];
    const choose = (event) => event.target.closest("dialog").close(`option-${at}`);
    return button(label, choose, { kind: "choice.option", key: at });
  });
  const sure = hint.certainty === "proven" ? "These are proven." : "These are estimates.";
  const content = [el("p", hint.reason), buttons, el("p.muted", `${sure} Tap one to try it.`)];
  const answer = await dialog("The best turns", content, {}, "Close");
  return hint.options[answer.replace("option-", "")] ?? null;
}
