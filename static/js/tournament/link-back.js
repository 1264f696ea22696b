// @ts-check

import { setUpInvite } from "../match/invite.js";

setUpInvite(document);
