// A dispute, from the claim to the decision.

import { byId, numberIn, pageData } from "../dom.js";
import { followPage } from "../follow_page.js";
import { boardAfter } from "../game/sheet.js";
import { LiveGame } from "../live_game.js";
import { rememberForm } from "../memory.js";
import { guarded, showNoticeOnNextPage } from "../messages.js";
import { offerNames } from "../names.js";
import { Board } from "../shared/board.js";

const { number } = pageData;
const live = new LiveGame(pageData.game);
const board = new Board(byId("board"));
const [claim, reply, decision] = ["claim", "reply", "decision"].map(byId);
// The state of the game whose evidence is on the page. A decision is made on its receipt.
let shown = live.game;

const { key } = live.game.turns[number - 1];

// If the turn gets a different number, go to the page for that number.
live.addEventListener("change", () => {
  const now = live.turnWithKey(key);
  if (now?.number === number) return;
  document.querySelector("main").inert = true;
  const what = now ? `is now turn ${now.number}` : "was taken out";
  showNoticeOnNextPage(`The sheet has changed: turn ${number} ${what}.`);
  location.replace(now ? `${live.path}/turns/${now.number}/dispute` : live.path);
});

const disputes = () => shown.disputes.filter((each) => each.turn === number);
const openDispute = () => disputes().find((each) => each.open);
const latestDispute = () => openDispute() ?? disputes().at(-1);
const hasText = (form) => Boolean(form?.text.value);
let wantsAnotherClaim = false;

function redraw(game) {
  const turn = game.turns[number - 1];
  if (turn.key !== key) return;
  const wasOpen = openDispute();
  shown = game;
  byId("board").hidden = !turn.board_known;
  board.show(boardAfter(game, number));
  if (claim) {
    showForms();
    // The rules give no score for tiles that are missing, or that lie on a board that is not known.
    const isJudged = turn.board_known || ["swap", "pass"].includes(turn.kind);
    offerScore("rules", isJudged ? turn.score : null);
    offerScore("stands", turn.written_score);
  }
  const isWriting = !live.pending && [claim, reply, decision].some(hasText);
  if (wasOpen && !openDispute() && !isWriting)
    byId("verdict").lastElementChild.scrollIntoView({ block: "center" });
}

// Show the forms for what can be done next, and any other in which something has been typed.
function showForms() {
  const isOpen = Boolean(openDispute());
  const isDecided = !isOpen && disputes().length > 0;
  claim.hidden = !hasText(claim) && (isOpen || (isDecided && !wantsAnotherClaim));
  byId("another-claim").hidden = !isDecided || !claim.hidden;
  for (const form of [reply, decision]) form.hidden = !isOpen && !(isDecided && hasText(form));
}

// Show the score of one way to count the turn, or withdraw that way if the score is null.
function offerScore(way, score) {
  const choice = decision.querySelector(`[value=${way}]`);
  const label = choice.closest("label");
  label.querySelector("b").textContent = score ?? "";
  label.hidden = score === null;
  choice.disabled = score === null;
  if (score === null) choice.checked = false;
}

if (claim) {
  byId("another-claim").onclick = () => {
    wantsAnotherClaim = true;
    showForms();
    claim.text.focus();
  };
  const forget = [claim, reply, decision].map((form) =>
    rememberForm(form, `${form.id}:${live.game.id}:${key}`),
  );
  for (const form of [claim, reply, decision]) offerNames(form, [form.by]);
  const say = (form, change) =>
    live.save({ ...change, text: form.text.value }, shown.receipt, { by: form.by.value.trim() });
  claim.onsubmit = guarded(() => say(claim, { do: "claim", number }));
  reply.onsubmit = guarded(() => say(reply, { do: "reply", dispute: latestDispute().dispute }));
  decision.score.oninput = () => {
    decision.counts.value = "other";
  };
  decision.onsubmit = guarded(() => {
    const counts = decision.counts.value;
    decision.score.required = counts === "other";
    if (!decision.reportValidity()) return null;
    const scores = { nothing: 0, other: numberIn(decision.score) };
    const change = {
      do: "decide",
      dispute: latestDispute().dispute,
      text: decision.text.value.trim() || (counts === "stands" ? "It stands." : "Agreed."),
      score: scores[counts] ?? null,
      stands: counts === "stands",
      by_rules: counts === "rules",
    };
    const by = decision.by.value.trim();
    return live.confirm("Record this decision?", change, "Decide", shown.receipt, by);
  });
  decision.addEventListener("change", () => {
    decision.score.required = false;
  });
  live.onSaved = (change) => {
    const index = ["claim", "reply", "decide"].indexOf(change.do);
    forget[index]?.();
    [claim, reply, decision][index]?.reset();
    wantsAnotherClaim = false;
    showForms();
  };
}
followPage(live, redraw);
