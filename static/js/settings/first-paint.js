// @ts-check
// Applies the chosen board and pieces before anything is drawn. base.html has this inline, so it imports nothing.

try {
  const { dataset } = document.documentElement;
  dataset.boardTheme = JSON.parse(localStorage.getItem("board") ?? '""');
  dataset.pieceSet = JSON.parse(localStorage.getItem("pieces") ?? '""');
} catch {
  // The browser refuses storage, so nothing was chosen.
}
