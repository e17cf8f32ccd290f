// Taking the seat that a link offers.

import { askOnce } from "../api.js";
import { byId, pageData } from "../dom.js";
import { guarded } from "../messages.js";

byId("sit").onclick = guarded(async () => {
  location.replace((await askOnce(`/invitations/${pageData.secret}`)).path);
});
