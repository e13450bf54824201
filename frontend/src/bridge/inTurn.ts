/** Returns a function that runs its steps one after another, since calls can otherwise overtake each other. */
export function inTurn() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(step: () => Promise<Result>): Promise<Result> => {
    const result = last.then(step, step);
    last = result;
    return result;
  };
}
