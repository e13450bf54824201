import { useState } from "react";

const step = 10;

/** Draws a long list a screenful at a time. Put `end` on an element that follows it. */
export function useGrowingList<Row>(rows: readonly Row[]) {
  const [count, setCount] = useState(step);

  // Observing anew on every render notices an end that is still in sight.
  function end(element: HTMLElement | null) {
    if (!element || count >= rows.length) return;
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && setCount(count + 3 * step));
    observer.observe(element);
    return () => observer.disconnect();
  }

  return { shown: rows.slice(0, count), end };
}
