/** Seeded choices, so that a failure can be run again. */
export function generator(seed) {
  const below = (count) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  return { below, pick: (list) => list[below(list.length)] };
}
