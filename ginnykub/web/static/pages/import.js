// A score sheet, typed in or uploaded. What was understood is shown before anything is stored.

import { ask, Refusal } from "../api.js";
import { button, byId, el, field, fill, link, name } from "../dom.js";
import { sheetRows, totals } from "../game/sheet.js";
import { columnMenus } from "../import/columns.js";
import { forgetTyped, form, typedSheet } from "../import/typed_sheet.js";
import { rememberForm } from "../memory.js";
import { askName, guarded, knownName, showNotice, showNoticeOnNextPage } from "../messages.js";

const TIMEOUT = 180000; // milliseconds
const MOST_BYTES = 2 * 2 ** 20;
const STATUS = {
  new: "A new game",
  known: "Stored already",
  extended: "A stored game, with more turns",
  amended: "Changes a stored game",
  merged: "Merged with a stored game",
  conflict: "Differs from the stored copy",
  damaged: "The stored copy is damaged",
};
const WHEN_STORED = {
  new: "stored",
  known: "stored already",
  extended: "brought up to date",
  amended: "changed",
  merged: "merged",
};
const versus = (players) => players.map((player, seat) => [seat > 0 && " v ", name(player)]);
const ALPHABETS = {
  "Western European": "cp1252",
  "Central European": "cp1250",
  Cyrillic: "cp1251",
  Greek: "cp1253",
  Turkish: "cp1254",
  Hebrew: "cp1255",
  Arabic: "cp1256",
  Japanese: "cp932",
  Chinese: "gb18030",
  Korean: "cp949",
};
const [playedWith, pasted, result] = [byId("played-with"), byId("pasted"), byId("understood")];
// The menus stay in place while the games below them are drawn again.
const [heading, menus, outcome] = [el("div"), el("div"), el("div")];
result.append(heading, menus, outcome);

// The sheet that is shown: the `path` and `body` of its request, and an `onStored` callback.
let sheet = null;
let reading = new AbortController();

function withoutName(message) {
  const fileName = sheet.body.name;
  const lines = message.split("\n").map((line) => {
    if (!line.startsWith(`${fileName}:`)) return line;
    const [, number, rest] = /^:(?:(\d+):)? ?(.*)/.exec(line.slice(fileName.length));
    return number ? `Line ${number}: ${rest}` : rest;
  });
  return lines.join("\n");
}

// Return a notice with each game id in it replaced by a link to that game.
function withLinks(notice, games) {
  return notice.split(/\b([0-9a-f]{12})\b/).map((part, at) => {
    if (at % 2 === 0) return part;
    if (games.length === 1 && games[0].id === part) return "This";
    return el("a", { href: `/games/${part}` }, "a stored game");
  });
}

function base64Of(blob) {
  return new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

function send(more = {}, stop = undefined) {
  const values = new FormData(playedWith);
  const table = { board: values.get("board"), rules: values.getAll("rule") };
  return ask(sheet.path, { ...table, ...sheet.body, ...more }, TIMEOUT, stop);
}

async function upload(blob, fileName, onStored = () => {}) {
  if (blob.size > MOST_BYTES) return showNotice("A file may have at most 2 MB.");
  const body = { name: fileName.slice(-100), data: await base64Of(blob), read_as: [] };
  begin({ path: "/imports", body, onStored });
}

function begin(next) {
  sheet = next;
  fill(heading);
  fill(menus);
  result.hidden = false;
  result.scrollIntoView({ block: "start" });
  result.focus({ preventScroll: true });
  return preview();
}

// Preview the file with other options. That gives different games, so the user's decisions about
// the earlier games are dropped.
function readAgain(how) {
  return preview({ separate: [], merge: false, ...how });
}

// Show what would be stored. This cancels any earlier preview, and the server then stops reading
// for that one.
async function preview(changes = {}) {
  Object.assign(sheet.body, changes);
  reading.abort();
  reading = new AbortController();
  const stop = reading;
  showNotice();
  fill(outcome, el("p.muted", "Reading…"));
  try {
    showGames(await send({}, stop));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (stop === reading) await showRefusal(error, stop);
  }
}

function showMenus(table) {
  if (!menus.hasChildNodes()) fill(menus, columnMenus(table, readAgain));
}

function showGames(found) {
  const open = () => {
    offer.remove();
    showMenus(found.table);
    result.scrollIntoView({ block: "start" });
  };
  const offer = found.table && !menus.hasChildNodes() && button("Change the columns", open);
  fill(
    outcome,
    el("h2", "What was understood"),
    found.is_remembered &&
      el("p", "The columns are read as you confirmed them before. You can change them here."),
    offer,
    understood(found, true),
    actionsFor(found),
  );
}

async function showRefusal(error, stop) {
  const answer = (word) => () => {
    // An answer about a sheet whose columns were only proposed replaces that proposal.
    const how = isUnconfirmed ? { columns: [], rows: "" } : {};
    fill(heading);
    fill(menus);
    return readAgain({ ...how, read_as: [...sheet.body.read_as, word] });
  };
  const isUnconfirmed = error.code === "unclear" && error.table && !sheet.body.columns?.length;
  const said = [
    el("h2", error.code === "unclear" ? "How should this be read?" : "Nothing was stored"),
    el("p.finding.lines", withoutName(error.question ?? error.message)),
    Object.entries(error.choices ?? {}).map(([word, meaning]) =>
      button(meaning, answer(word), { kind: "choice" }),
    ),
    error.code === "encoding-needed" && alphabetMenu(),
  ];
  if (error.table) showMenus(error.table);
  if (!isUnconfirmed) return fill(outcome, said);
  fill(heading, said);
  await showProposal(error.table.proposal, stop);
}

// Show the games that the proposed columns give. Storing them confirms that proposal.
async function showProposal(proposal, stop) {
  try {
    const found = await send(proposal, stop);
    Object.assign(sheet.body, proposal);
    showGames(found);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (stop === reading) fill(outcome, el("p.muted", "The games will be shown here."));
  }
}

function alphabetMenu() {
  const options = Object.entries(ALPHABETS).map(([label, code]) => new Option(label, code));
  const alphabet = el("select", new Option("Choose…", ""), options);
  alphabet.onchange = () => readAgain({ encoding: alphabet.value });
  return field("Its alphabet", alphabet);
}

function understood({ games, count, notices, sheet: only }, canDecide) {
  const list = (lines) =>
    lines.length > 0 &&
    el(
      "ul",
      lines.map((line) => el("li", line)),
    );
  return [
    games.map((game) => [
      el(
        "p",
        el("b", game.name ? name(game.name) : versus(game.players)),
        " ",
        el("span.tag", STATUS[game.status]),
      ),
      el("p", game.understood),
      list([...game.changes, ...game.only_there, ...game.clashes]),
      canDecide && decisionAbout(game),
    ]),
    count > games.length && el("p", `And ${count - games.length} more games.`),
    notices.map((notice) => el("p.muted", withLinks(notice, games))),
    only && el("p.muted", `Board: ${only.board}. House rules: ${only.rules.join(", ") || "none"}.`),
    only && [el("div.totals", totals(only)), el("div.sheet", sheetRows(only, null, false))],
  ];
}

function decisionAbout({ place: index, status }) {
  const separate = sheet.body.separate ?? [];
  if (separate.includes(index)) {
    const others = separate.filter((each) => each !== index);
    return button("It is the stored game after all", () => preview({ separate: others }));
  }
  return (
    ["amended", "conflict"].includes(status) &&
    button("It is another game", () => preview({ separate: [...separate, index] }))
  );
}

const hasAny = (found, ...statuses) => statuses.some((status) => status in found.statuses);

function actionsFor(found) {
  const isKnown = found.statuses.known === found.count;
  const save = guarded(() => store(found));
  // If a question is shown, the button stays below the games, so that no guess is stored unseen.
  return el(
    heading.hasChildNodes() ? "div.actions" : "div.actions.sticky",
    hasAny(found, "conflict") && button("Merge the copies", () => preview({ merge: true })),
    isKnown && sheet.body.columns?.length > 0 && button("Remember these columns", save),
    isKnown && found.count === 1 && link("Open it", `/games/${found.games[0].id}`, "main"),
    hasAny(found, "new", "extended", "amended", "merged") &&
      button("Store", save, { kind: "main" }),
  );
}

function confirmation({ statuses }) {
  const sentences = Object.entries(WHEN_STORED)
    .filter(([status]) => status in statuses)
    .map(([status, words]) => {
      const count = statuses[status];
      return `${count} ${count === 1 ? "game was" : "games were"} ${words}.`;
    });
  return sentences.join(" ");
}

async function store(found) {
  if (hasAny(found, "amended", "merged") && !(await askName(found.games[0].players))) return;
  const stored = await send({ store: true, by: knownName() });
  if (hasAny(stored, "conflict", "damaged")) {
    fill(outcome, el("h2", "Not all of it was stored"), understood(stored, false));
    return;
  }
  sheet.onStored();
  forgetPlayedWith();
  const lines = [stored.count > 1 && confirmation(stored), stored.remembering];
  showNoticeOnNextPage(lines.filter(Boolean).join(" ") || null);
  location.assign(stored.count === 1 ? `/games/${stored.games[0].id}` : "/");
}

const forgetPlayedWith = rememberForm(playedWith, "sheet-played-with");
const forgetPasted = rememberForm(pasted, "pasted-sheet");
playedWith.onchange = () => result.hidden || readAgain();
for (const each of [form, pasted]) {
  each.addEventListener("input", () => {
    result.hidden = true; // the preview no longer matches what is typed
  });
}
form.onsubmit = guarded(() => {
  const body = typedSheet();
  if (!body.players.every((each) => !each || /\p{L}/u.test(each))) {
    return showNotice("Each name needs a letter in it.");
  }
  begin({ path: "/imports/form", body, onStored: forgetTyped });
});
pasted.onsubmit = guarded(() => upload(new Blob([pasted.text.value]), "The text", forgetPasted));
byId("file").onchange = guarded(async ({ target }) => {
  const [file] = target.files;
  if (file) await upload(file, file.name);
  target.value = "";
});
