// @ts-check
// What a player draws on the board. A shape's path is one square for a circle, or two for an arrow.

/** @typedef {{path: number[], colour?: string}} Shape */

export const MOST_SHAPES = 32;

/**
 * Drawing a shape again removes it. Beyond the limit, the oldest goes.
 * @param {Shape[]} shapes
 * @param {number[]} path
 */
export function toggleShape(shapes, path) {
  const others = shapes.filter((shape) => String(shape.path) !== String(path));
  return others.length < shapes.length ? others : [...shapes, { path }].slice(-MOST_SHAPES);
}
