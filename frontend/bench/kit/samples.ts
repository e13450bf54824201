/** The flags of `go run ./build bench`. */
export const settings = {
  seed: Number(process.env.BENCH_SEED ?? 1),
  size: Number(process.env.BENCH_SIZE ?? 1),
  runs: Number(process.env.BENCH_RUNS ?? 5),
  all: process.env.BENCH_ALL === "true",
  soakMs: Number(process.env.BENCH_SOAK_MS ?? 0),
};

/** Scales an amount of data by the size flag. */
export const sized = (amount: number) => Math.max(2, Math.round(amount * settings.size));

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export const middle = (values: number[]) => percentile(values, 0.5);

/** Takes samples one after another. */
export async function samples<T>(take: (run: number) => Promise<T>, runs = settings.runs) {
  const values: T[] = [];
  for (let run = 0; run < runs; run++) values.push(await take(run));
  return values;
}

export const median = async (take: (run: number) => Promise<number>, runs?: number) =>
  middle(await samples(take, runs));

/** Milliseconds that `work` takes, on this side of the window. */
export async function elapsed(work: () => unknown) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
