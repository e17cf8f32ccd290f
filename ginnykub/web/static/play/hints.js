// The engine's best turns, with its reason.

import { resultOf } from "../api.js";
import { tileRow } from "../cards.js";
import { button, el } from "../dom.js";
import { dialog, tell } from "../messages.js";

const A_WAIT = 15; // looks, after which the person is told why it is slow

// The option that the player wants to see on their board, or null.
export async function chooseFromHint(api) {
  let looks = 0;
  const hint = await resultOf(`${api}/hints`, {}, () => {
    looks += 1;
    if (looks === A_WAIT)
      tell("The engine is busy or starting. The first time, that takes a minute.");
  });
  tell();
  const keys = hint.options.map((option, at) => {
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
  const content = [el("p", hint.reason), keys, el("p.muted", `${sure} Tap one to try it.`)];
  const answer = await dialog("The best turns", content, {}, "Close");
  return hint.options[answer.replace("option-", "")] ?? null;
}
