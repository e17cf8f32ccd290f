// The dialog for a hint: what to do and why, and the other turns that are worth a look.

import { resultOf } from "../api.js";
import { tileRow } from "../cards.js";
import { button, el } from "../dom.js";
import { dialog, showNotice } from "../messages.js";

const POLLS_BEFORE_NOTICE = 15; // after this many, the user is told why the hint is slow

// Ask for a hint and show it. Return the option that the player wants to try, or null.
export async function chooseFromHint(api, canLay) {
  let polls = 0;
  const hint = await resultOf(`${api}/hints`, {}, () => {
    polls += 1;
    if (polls === POLLS_BEFORE_NOTICE)
      showNotice("The engine is busy or starting. The first time, that takes a minute.");
  });
  showNotice();
  const [best, ...others] = hint.options.map(optionButton);
  const content = [
    el("p", !canLay && "None of your tiles can be laid. ", el("b", hint.advice)),
    el("p", hint.why),
    best,
    others.length > 0 && [el("p.muted", "Or tap one of these to try it:"), others],
    el("details", el("summary", "More detail"), el("p", hint.detail)),
  ];
  const answer = await dialog("A hint", content, {}, "Close");
  return hint.options[answer.replace("option-", "")] ?? null;
}

function optionButton({ words, tiles, score, note }, at) {
  const laid = Object.values(tiles);
  const where = laid.length > 0 && el("small", `On ${Object.keys(tiles).join(", ")}`);
  const label = [
    laid.length > 0 && el("b.points", score),
    el("span", laid.length ? tileRow(laid) : words, where, el("small", note)),
  ];
  const choose = (event) => event.target.closest("dialog").close(`option-${at}`);
  return button(label, choose, { kind: "choice.option", key: at });
}
