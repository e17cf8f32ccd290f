// A new game against a bot, from a position of another game.

import { askOnce } from "../api.js";
import { byId, pageData } from "../dom.js";
import { guarded } from "../messages.js";

const form = byId("play-on");
form.onsubmit = guarded(async () => {
  const fork = { number: pageData.number, bot: form.bot.value };
  const { id } = await askOnce(`/games/${pageData.id}/forks`, fork);
  form.inert = true;
  location.replace(`/games/${id}/play`);
});
