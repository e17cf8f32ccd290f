// Taking the seat that a link offers.

import { ask } from "../api.js";
import { byId, pageData } from "../dom.js";
import { guarded } from "../messages.js";

byId("sit").onclick = guarded(async () => {
  location.replace((await ask(`/invitations/${pageData.secret}`, {})).path);
});
