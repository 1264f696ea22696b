/** Like Math.random, but a seed repeats it. */
export function seeded(seed) {
  const MODULUS = 2 ** 31 - 1;
  let value = (seed % (MODULUS - 1)) + 1;
  const random = () => (value = (value * 48271) % MODULUS) / MODULUS;
  // Small seeds begin with small numbers.
  for (let round = 0; round < 3; round++) random();
  return random;
}
