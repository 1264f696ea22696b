// @ts-check
// Like front.js, for what the game page shares with the study pages or with the background. They then need no game.js.

export const modules = () => [
  import("../board/shapes.js"),
  import("../match/draws.js"),
  import("../rules/rules.js"),
  import("../sharing/share.js"),
  import("../socket.js"),
  import("../table/celebrate.js"),
  import("../table/flip.js"),
  import("../table/status.js"),
  import("../table/tools.js"),
];
