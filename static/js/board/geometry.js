export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/** A square's row and column on screen, from the top left, with `bottom`'s side nearest. */
export function place(square, bottom = "red") {
  const index = (bottom === "red" ? 33 - square : square) - 1;
  const row = Math.floor(index / 4);
  return { row, column: 2 * (index % 4) + 1 - (row % 2) };
}

/** The square there, or null for a light one or outside the board. */
export function squareAt(row, column, bottom = "red") {
  if (row < 0 || row > 7 || column < 0 || column > 7 || (row + column) % 2 === 0) return null;
  const number = 4 * row + Math.floor(column / 2) + 1;
  return bottom === "red" ? 33 - number : number;
}

export function squaresBetween(from, to) {
  const [start, end] = [place(from), place(to)];
  const [down, right] = [Math.sign(end.row - start.row), Math.sign(end.column - start.column)];
  return Array.from({ length: Math.abs(end.row - start.row) - 1 }, (_, step) =>
    squareAt(start.row + down * (step + 1), start.column + right * (step + 1)),
  );
}
