// @ts-check
// collectstatic replaces this file with these modules and all that they import. See site_config/packs.py.

export const modules = () => [import("../site.js"), import("../setup/front.js"), import("../offline/games/store.js")];
