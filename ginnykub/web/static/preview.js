// Shows what a change would do before it is stored. If it can be stored in several ways, each way
// has its own preview, with its own button under it.

import { el } from "./dom.js";
import { dialog } from "./messages.js";

const LABELS = {
  shift: { false: "Leave the players", true: "Put them in order" },
  keep_total: { false: "Change the total too", true: "Keep the total" },
};
const ABOUT_TOTAL = {
  false: "The table added up what was written before, so the total was wrong too.",
  true: "The sheet was copied wrongly, and its total is right.",
};

// Show a proposal, and return the change that the user chose with their reason, or null.
export async function askToStore(title, change, { choices, shift_offer, is_signed }, yes) {
  const why = el("input", { maxLength: 500, placeholder: "Why? (optional)", "aria-label": "Why" });
  const isOnly = choices.length === 1;
  // Enter would press the first button, and so make the choice for the person.
  if (!isOnly) why.onkeydown = (event) => event.key !== "Enter";
  const content = isOnly
    ? [onlyPreview(change, choices[0]), is_signed && why]
    : [shift_offer && el("p.finding", shift_offer), is_signed && why, choices.map(choicePreview)];
  const answer = await dialog(title, content, isOnly ? { 0: yes } : {});
  return answer ? { change: { ...change, ...choices[answer].flags }, why: why.value } : null;
}

const listOf = (lines) =>
  el(
    "ul",
    lines.map((line) => el("li", line)),
  );

function onlyPreview(change, { lines, outcome, totals }) {
  return [
    change.do === "choose" && el("p", el("b", `${totals}: ${outcome}.`)),
    change.do === "end" && el("p", el("b", `${outcome}.`)),
    change.do === "stop" && el("p", "Every rack is then subtracted. This cannot be undone."),
    el("p.muted", "If you go on, the history will say:"),
    listOf(lines),
  ];
}

function choicePreview({ flags, lines, outcome, totals }, index) {
  const label = Object.entries(flags).map(([flag, value]) => LABELS[flag][value]);
  return el(
    "section.way",
    "keep_total" in flags && el("p", ABOUT_TOTAL[flags.keep_total]),
    el("p", el("b", `${totals}: ${outcome}.`)),
    el("div.actions", el("button.main", { value: String(index) }, label.join(" · "))),
    el("details", el("summary", "What the history will say"), listOf(lines)),
  );
}
