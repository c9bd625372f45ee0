// The processor's real clock, which virtual machines do not report and boosting changes.

const ROUNDS = 2e7;
/** On x86, three shifts and three exclusive ors, each waiting for the one before. */
const CYCLES_A_ROUND = 6;

function xorshift(seed) {
  let x = seed | 0;
  for (let round = 0; round < ROUNDS; round++) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
  }
  return x;
}

export function measureGigahertz() {
  let [best, seed] = [Infinity, 1];
  for (let trial = 0; trial < 10; trial++) {
    const start = performance.now();
    seed = xorshift(seed);
    best = Math.min(best, performance.now() - start);
  }
  return (ROUNDS * CYCLES_A_ROUND) / (best * 1e6);
}
