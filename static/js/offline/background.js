// @ts-check
// The work that every page begins once it is usable.

import { cacheSite } from "./caching.js";
import { sync } from "./sync.js";

addEventListener("online", sync);
navigator.serviceWorker?.addEventListener("controllerchange", sync);
sync();
cacheSite();
