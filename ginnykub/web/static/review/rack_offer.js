// Reminds a player, on a served game's report, that their phone has racks that the review lacks.

import { ADD_RACKS, gameAwaitingRacks } from "../own_racks.js";
import { byId, el } from "../shared/elements.js";

const game = await gameAwaitingRacks(byId("rack-offer").dataset.game);
if (game) {
  const link = el("a", { href: `/games/${game.id}#rack` }, ADD_RACKS);
  byId("headline").before(el("p.card", "This review lacks the racks on this phone. ", link));
}
