/**
 * Returns a function that runs its steps one after another, since calls can otherwise overtake each
 * other. A step with none ahead of it starts at once, so that its call leaves before the page redraws.
 */
export function inTurn() {
  let last: Promise<unknown> | undefined;
  return <Result>(step: () => Promise<Result>): Promise<Result> => {
    const result = last ? last.then(step, step) : step();
    const end = () => {
      if (last === result) last = undefined;
    };
    last = result;
    result.then(end, end);
    return result;
  };
}
