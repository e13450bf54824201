const controls = 'button, summary, a[href], [role^="menuitem"], [role="option"]';
const partsOfClick = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] as const;

/**
 * Many people double-click everything. The second click would run a command twice, or land on what
 * the first one opened. A control that is meant to be clicked again and again has `data-repeats`.
 */
export function takeDoubleClicksAsOne(): void {
  let onControl = false;
  function screen(event: MouseEvent) {
    // Only WebKit counts clicks in pointer events, and only they reach a disabled button.
    if (event.type.endsWith("down") && event.detail === 1) onControl = isControl(event.target);
    if (event.detail !== 2 || !onControl) return;
    // Cancelling a pointer event would hold back the mouse event whose cancelling keeps the focus in place.
    if (!event.type.startsWith("pointer")) event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of partsOfClick) addEventListener(type, screen, { capture: true });
}

function isControl(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest(controls)?.hasAttribute("data-repeats") === false;
}
