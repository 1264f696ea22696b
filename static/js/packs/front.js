// @ts-check
// collectstatic replaces this file with these modules and all that they import. See site_config/packs.py.
// The last three are here because both of the other packs need them.

export const modules = () => [import("../site.js"), import("../setup/front.js"), import("../offline/games/store.js"), import("../socket.js"), import("../table/buttons.js")];
