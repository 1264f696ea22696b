// @ts-check
// Like front.js, for what the game page needs beyond it.

export const modules = () => [import("../match/main.js")];
