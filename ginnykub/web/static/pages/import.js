// A score sheet, typed in or uploaded. What was understood is shown before anything is stored.

import { ask } from "../api.js";
import { button, byId, el, field, fill, link, name, numberInput } from "../dom.js";
import { sheetRows, totals } from "../game/sheet.js";
import { keepForm, recall } from "../memory.js";
import { askName, guarded, knownName, tell } from "../messages.js";
import { offerNames } from "../names.js";

const PATIENCE = 120000; // milliseconds
const TYPED = "The sheet";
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
const [form, pasted, result] = [byId("typed"), byId("pasted"), byId("understood")];
const seats = [...form.querySelectorAll("[data-seat]")];
const rounds = [];

function addRound() {
  const round = rounds.length + 1;
  const cells = seats.map((_, seat) => numberInput(null, { name: `score-${round}-${seat}` }));
  rounds.push(cells);
  byId("rounds").append(el("div.score-row", el("span.muted", round), cells));
}

// There is a column for each name, and always an empty round to go on in.
function arrange() {
  while (rounds.length < 4 || rounds.at(-1).some((cell) => cell.value)) addRound();
  for (const row of form.querySelectorAll(".score-row")) {
    const [label, ...cells] = row.children;
    for (const [seat, cell] of cells.entries()) {
      const player = seats[seat].value.trim();
      cell.hidden = seat > 1 && !player;
      if (cell.tagName === "BDI") cell.textContent = player || `Player ${seat + 1}`;
      else
        cell.setAttribute("aria-label", `${player || `Player ${seat + 1}`}, ${label.textContent}`);
    }
  }
}

// As a spreadsheet would save the sheet, which the server knows how to read.
function typedSheet() {
  const used = seats.flatMap((seat, at) => (seat.value.trim() ? [at] : []));
  const line = (label, cell) =>
    [label, ...used.map(cell)].map((text) => `"${text.replaceAll('"', '""')}"`);
  const own = (label, key) => line(label, (seat) => form[`${key}-${seat}`].value);
  const rows = [
    ...rounds.map((cells, at) => line(`${at + 1}`, (seat) => cells[seat].value)),
    own("Left", "left"),
    own("Total", "total"),
  ].filter((row) => row.slice(1).some((cell) => cell !== '""'));
  const heading = line("Round", (seat) => seats[seat].value.trim());
  const date = form.date.value ? [`Date: ${form.date.value}`] : [];
  const values = new FormData(form);
  const rules = `Rules: ${values.getAll("rule").join(" ") || "none"}`;
  return [...date, `Board: ${values.get("board")}`, rules, heading, ...rows].join("\n");
}

// A typed sheet has no lines that its writer has seen.
function withoutName(message, fileName) {
  const lines = message.split("\n").map((line) => {
    if (!line.startsWith(`${fileName}:`)) return line;
    const [, number, rest] = /^:(?:(\d+):)? ?(.*)/.exec(line.slice(fileName.length));
    return number && fileName !== TYPED ? `Line ${number}: ${rest}` : rest;
  });
  return lines.join("\n");
}

// A stored game's id becomes a link to it.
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

async function read(blob, fileName, onStored = () => {}) {
  if (blob.size > MOST_BYTES) return tell("A file may have at most 2 MB.");
  await preview({ name: fileName.slice(-100), data: await base64Of(blob), read_as: [] }, onStored);
}

async function preview(request, onStored) {
  const again = (more) => guarded(() => preview({ ...request, ...more }, onStored));
  tell();
  fill(result, el("p.muted", "Reading…"));
  result.hidden = false;
  try {
    const found = await ask("/imports", request, PATIENCE);
    fill(
      result,
      understood(found),
      actionsFor(found, again, () => store(request, found, onStored)),
    );
  } catch (error) {
    fill(
      result,
      el("h2", "Nothing was stored"),
      el("p.finding.lines", withoutName(error.question ?? error.message, request.name)),
    );
    for (const [word, meaning] of Object.entries(error.choices ?? {})) {
      result.append(
        button(meaning, again({ read_as: [...request.read_as, word] }), { kind: "choice" }),
      );
    }
    if (error.code === "encoding-needed") {
      const options = Object.entries(ALPHABETS).map(([label, code]) => new Option(label, code));
      const alphabet = el("select", new Option("Choose…", ""), options);
      alphabet.onchange = () => again({ encoding: alphabet.value })();
      result.append(field("Its alphabet", alphabet));
    }
  }
  result.scrollIntoView({ block: "start" });
  result.focus({ preventScroll: true });
}

function understood({ games, count, notices, sheet }, title = "What was understood") {
  const list = (lines) =>
    lines.length > 0 &&
    el(
      "ul",
      lines.map((line) => el("li", line)),
    );
  return [
    el("h2", title),
    games.map((game) => [
      el(
        "p",
        el("b", name(game.name || game.players.join(" v "))),
        " ",
        el("span.tag", STATUS[game.status]),
      ),
      el("p", game.understood),
      list([...game.changes, ...game.only_there, ...game.clashes]),
    ]),
    count > games.length && el("p", `And ${count - games.length} more games.`),
    notices.map((notice) => el("p.muted", withLinks(notice, games))),
    sheet &&
      el("p.muted", `Board: ${sheet.board}. House rules: ${sheet.rules.join(", ") || "none"}.`),
    sheet && [el("div.totals", totals(sheet)), el("div.sheet", sheetRows(sheet, null, false))],
  ];
}

function actionsFor({ statuses, games, count }, again, save) {
  const has = (...some) => some.some((status) => statuses.includes(status));
  return el(
    "div.actions.sticky",
    has("amended", "conflict") && button("It is another game", again({ new: true, merge: false })),
    has("conflict") && button("Merge the copies", again({ merge: true, new: false })),
    count === 1 && has("known") && link("Open it", `/games/${games[0].id}`, "main"),
    has("new", "extended", "amended", "merged") && button("Store", guarded(save), { kind: "main" }),
  );
}

async function store(request, found, onStored) {
  const isSigned = found.statuses.some((status) => ["amended", "merged"].includes(status));
  if (isSigned && !(await askName(found.games[0].players))) return;
  const stored = await ask("/imports", { ...request, store: true, by: knownName() }, PATIENCE);
  if (stored.statuses.some((status) => ["conflict", "damaged"].includes(status))) {
    fill(result, understood(stored, "Not all of it was stored"));
    return;
  }
  onStored();
  location.assign(stored.count === 1 ? `/games/${stored.games[0].id}` : "/");
}

const keptRounds = Object.keys(recall("typed-sheet", {})).map(
  (key) => /^score-(\d+)-/.exec(key)?.[1] ?? 0,
);
while (rounds.length < Math.max(...keptRounds)) addRound();
const [forgetTyped, forgetPasted] = [
  keepForm(form, "typed-sheet"),
  keepForm(pasted, "pasted-sheet"),
];
offerNames(form, seats);
form.addEventListener("input", arrange);
arrange();
document.addEventListener("input", (event) => {
  if (!result.contains(event.target)) result.hidden = true; // it would no longer be what is typed
});
form.onsubmit = guarded(() => {
  const names = seats.map((seat) => seat.value.trim()).filter(Boolean);
  if (names.length < 2) return tell("Name at least two players.");
  if (!names.every((each) => /\p{L}/u.test(each))) return tell("Each name needs a letter in it.");
  return read(new Blob([typedSheet()]), TYPED, forgetTyped);
});
pasted.onsubmit = guarded(() => read(new Blob([pasted.text.value]), "The text", forgetPasted));
byId("file").onchange = guarded(async ({ target }) => {
  const [file] = target.files;
  if (file) await read(file, file.name);
  target.value = "";
});
