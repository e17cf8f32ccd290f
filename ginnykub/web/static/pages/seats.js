// Handing out the seats of a game that the program deals.

import { ask, askOnce } from "../api.js";
import { button, byId, el, fill, link, name, pageData } from "../dom.js";
import { dialog, guarded } from "../messages.js";

const LOOK_AGAIN = 2000; // milliseconds
const path = `/games/${pageData.id}/seats`;
let shown = "";

const sit = guarded(async (secret) => {
  const taken = await askOnce(`/invitations/${secret}`);
  const now = await ask(path);
  if (now.seats.some((seat) => seat.secret)) draw(now);
  else location.replace(taken.path);
});

const free = guarded(async (number) => {
  const text = "The phone that has this seat is turned out, and told so. The seat gets a new link.";
  if (await dialog("Free this seat?", el("p", text), { yes: "Free it" })) {
    draw(await ask(`${path}/${number}/free`, {}));
  }
});

function card(seat, number) {
  const title = (state) => el("h2", name(seat.player), " ", el("span.tag", state));
  const made = (...parts) => el("section.card", { "data-seat": number }, parts);
  if (seat.bot) return made(title("bot"));
  const freeButton = button("Free the seat", () => free(number), { key: `free-${number}` });
  if (seat.is_mine) {
    const toGame = link("To the game", `${path}/${number}`, "main");
    return made(title("this phone"), el("div.actions", freeButton, toGame));
  }
  if (!seat.secret) {
    const held = el("p.muted", "Another phone holds this seat, and can see its tiles.");
    return made(title("seated"), held, el("div.actions", freeButton));
  }
  const code = { src: `/seat/${seat.secret}/code.svg`, alt: "A QR code of the link below" };
  return made(
    title("free"),
    el("p", "Are you ", name(seat.player), "? Whoever sits here sees this player's tiles."),
    el(
      "div.actions",
      button("Sit here", () => sit(seat.secret), { key: `sit-${number}` }),
    ),
    pageData.is_shared && [
      el("p.muted", "Or they scan this, or open the link:"),
      el("img.code.small", code),
      el("p", el("code.link", seat.link)),
    ],
  );
}

function draw({ seats }) {
  if (JSON.stringify(seats) === shown) return;
  shown = JSON.stringify(seats);
  fill(byId("seats"), seats.map(card));
}

draw(pageData);
setInterval(() => document.hidden || ask(path).then(draw, () => {}), LOOK_AGAIN);
