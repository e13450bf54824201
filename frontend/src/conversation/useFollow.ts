import { type RefObject, useLayoutEffect, useState } from "react";

/** This close to the end, in pixels, counts as being there. */
const slack = 8;
/** From this far away, in pixels, the user is offered a way back. */
const farAway = 80;

function createFollower(scroller: RefObject<HTMLElement | null>, onAway: (away: boolean) => void) {
  let on = true;
  let possible = true;
  let lastTop = 0;
  let lastSize = "";

  /** Notes where the view is. If the user `scrolled`, a move up ends the following and a move to the end resumes it. */
  function look(scrolled: boolean) {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientWidth, clientHeight } = scroller.current;
    // A view that changes size moves by itself.
    const size = `${clientWidth}x${clientHeight}`;
    const byUser = scrolled && size === lastSize;
    lastSize = size;
    const distance = scrollHeight - scrollTop - clientHeight;
    if (byUser && distance <= slack && scrollTop > lastTop) on = possible;
    if (byUser && distance > slack && scrollTop < lastTop) on = false;
    lastTop = scrollTop;
    onAway(!on && distance > farAway);
  }

  function pin() {
    if (on && scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
    look(false);
  }

  return {
    onScroll: () => look(true),
    isOn: () => on,
    allow(allowed: boolean) {
      possible = allowed;
      on &&= allowed;
    },
    /**
     * Stays at the end, if the user is there. Call it once rows are measured: by then the frame's
     * scroll events are over, so any further move is the list's own.
     */
    keep: pin,
    release() {
      on = false;
    },
    resume() {
      if (on) return; // Looking would lay the page out ahead of its frame.
      on = true;
      pin();
    },
  };
}

/** Keeps a scrolling element at its end as it grows, until the user scrolls up or unfolds something. */
export function useFollow(scroller: RefObject<HTMLElement | null>, possible: boolean) {
  const [away, setAway] = useState(false);
  const [follower] = useState(() => createFollower(scroller, setAway));
  useLayoutEffect(() => follower.allow(possible), [follower, possible]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    const scrolls = () => element.scrollHeight > element.clientHeight;
    const unfolds = (target: EventTarget | null) => target instanceof Element && target.closest("[data-fold]");
    element.addEventListener("scroll", follower.onScroll, options);
    element.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && scrolls() && follower.release(), options);
    element.addEventListener("click", ({ target }) => unfolds(target) && scrolls() && follower.release(), options);
    return () => listening.abort();
  }, [scroller, follower]);

  return { ...follower, away };
}
