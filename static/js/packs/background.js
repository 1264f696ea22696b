// @ts-check
// Like front.js, for what every page imports once it has loaded.

export const modules = () => [import("../offline/background.js")];
