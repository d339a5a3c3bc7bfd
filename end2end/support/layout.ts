/** In CSS pixels. */
export type Least = { text: number; control: number; mainAction: number; apart: number };

/** Runs in the page. Answers, in words, whatever on stage is too small, overlaps or is cut off. */
export function layoutFaults(least: Least): string[] {
  const CONTROLS = "button, a[href], input, select, textarea";
  const MAIN_ACTIONS = ".primary:not(.window-close)";
  const DESTRUCTIVE =
    /forfeit|dismantle|unsocket|forget|overwrite|give-up|quit|take-out|decline|reset|delete|devour-go|sweep-go/;
  /** These come and go over whatever lies there. */
  const PASSING =
    ".unseen, .tooltip, .notices, .lesson, .floats, .name-plate, .window-note, .trophy-toast, .account-notice";
  /** Creatures wander past one another. */
  const ROAMING = ".roamer";
  /** In stage pixels: rounding, and a line's box standing out past its letters. */
  const SLACK = 3;

  type Box = { left: number; top: number; right: number; bottom: number };
  const stage = document.getElementById("stage");
  if (!stage) return ["there is no stage"];
  const scale = stage.getBoundingClientRect().width / stage.offsetWidth;
  const slack = SLACK * scale;
  const faults = new Set<string>();

  const name = (element: Element): string => {
    const words = (element.getAttribute("aria-label") ?? element.textContent ?? "").trim().slice(0, 30);
    const owner = element.closest("[class]")?.classList;
    return `${element.localName}(.${owner?.[owner.length - 1]}) "${words}"`;
  };
  const gap = (a: Box, b: Box): number =>
    Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  const meet = (a: Box, b: Box): Box => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isEmpty = (box: Box): boolean => box.right - box.left < 1 || box.bottom - box.top < 1;
  const isShown = (element: Element): boolean =>
    !element.closest("[inert], .unseen, option") &&
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** The part of a box that is in view. It may be scrolled away, or cut short where a tip has it whole. */
  function inView(element: Element, whole: Box, isText: boolean): Box {
    let box = whole;
    for (let outer = isText ? element : element.parentElement; outer; outer = outer.parentElement) {
      const [style, frame] = [getComputedStyle(outer), outer.getBoundingClientRect()];
      const sideways = box.left < frame.left - slack || box.right > frame.right + slack;
      const upOrDown = box.top < frame.top - slack || box.bottom > frame.bottom + slack;
      if (style.overflowY !== "visible" || style.overflowX !== "visible") {
        const isShortened = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
        const isExcused = isShortened && outer.closest("[data-tip]") !== null;
        if (!isExcused && (sideways || (upOrDown && style.overflowY !== "auto"))) {
          faults.add(`${name(element)} is cut off by ${name(outer).split(" ")[0]}`);
        }
        box = meet(box, frame);
      } else if (isText && outer.matches("button.button, .toggle, .window") && (sideways || upOrDown)) {
        if (!element.closest(".lock-tag, .window-title, .window-close, .window-help")) {
          faults.add(`${name(element)} spills out of ${name(outer).split(" ")[0]}`);
        }
      }
      if (outer === stage || isEmpty(box)) break;
    }
    return box;
  }

  const lines: { element: Element; box: Box }[] = [];
  const texts = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const element = text.parentElement;
    if (!element || !text.textContent?.trim() || !isShown(element)) continue;
    const zoom = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? scale) : scale;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * zoom;
    if (size < least.text) faults.add(`${name(element)} has text of ${size.toFixed(1)} px`);
    const range = new Range();
    range.selectNode(text);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // The height of the letters themselves, without the room above and below them.
      const middle = (top + bottom) / 2;
      const box = inView(
        element,
        { left, right, top: middle - size * 0.35, bottom: middle + size * 0.35 },
        true,
      );
      if (!isEmpty(box) && !element.closest(`${PASSING}, [aria-hidden]`)) lines.push({ element, box });
    }
  }

  const controls: typeof lines = [];
  for (const element of [...stage.querySelectorAll(CONTROLS)].filter(isShown)) {
    const whole = element.getBoundingClientRect();
    const [size, floor] = [
      Math.min(whole.width, whole.height),
      element.matches(MAIN_ACTIONS) ? least.mainAction : least.control,
    ];
    if (size < floor - 0.05)
      faults.add(`${name(element)} is a control of ${size.toFixed(1)} px, not ${floor}`);
    if (element.closest(`${ROAMING}, .account-notice`)) continue;
    const box = inView(element, whole, false);
    if (!isEmpty(box)) controls.push({ element, box });
  }

  const isNested = (a: Element, b: Element): boolean => a.contains(b) || b.contains(a);
  for (const [index, one] of lines.entries()) {
    for (const other of lines.slice(index + 1)) {
      if (one.element !== other.element && gap(one.box, other.box) < -slack) {
        faults.add(`${name(one.element)} is written over ${name(other.element)}`);
      }
    }
    // A unit's button covers its whole figure, and is not drawn.
    for (const control of controls.filter(({ element }) => !element.matches(".unit-press"))) {
      if (!one.element.closest(CONTROLS) && gap(one.box, control.box) < -slack) {
        faults.add(`${name(control.element)} lies over ${name(one.element)}`);
      }
    }
  }
  for (const one of controls) {
    for (const other of controls.filter(({ element }) => !isNested(element, one.element))) {
      const distance = gap(one.box, other.box);
      const isFirst = one.element.compareDocumentPosition(other.element) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (distance < -slack && isFirst) faults.add(`${name(one.element)} overlaps ${name(other.element)}`);
      const destroys = DESTRUCTIVE.test(other.element.getAttribute("data-anchor") ?? "");
      if (one.element.matches(MAIN_ACTIONS) && destroys && distance < least.apart) {
        faults.add(`${name(one.element)} is ${distance.toFixed(1)} px from ${name(other.element)}`);
      }
    }
  }
  return [...faults];
}
