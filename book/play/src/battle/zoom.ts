// Panning and zooming a board. The browser scrolls it; this sets its size, and keeps a point under the fingers.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** The size on screen of a square: the least that a board starts at, and the most. */
const [THUMB_PX, LARGEST_PX] = [46, 150];
/** A mouse that has moved this far is dragging, not clicking. */
const DRAG_PX = 6;

export interface Size {
  width: number;
  height: number;
  square: number;
}

export function useZoom({ width, height, square }: Size, isDraggable: boolean, startsWhole = false) {
  const mayDrag = useRef(true);
  mayDrag.current = isDraggable;
  const [pane, picture] = [useRef<HTMLDivElement>(null), useRef<SVGSVGElement>(null)];
  const scale = useRef(0);
  const [isWhole, setWhole] = useState(true);
  const whole = () => {
    const { clientWidth = width, clientHeight = height } = pane.current ?? {};
    return Math.min(clientWidth / width, clientHeight / height, LARGEST_PX / square);
  };

  /** Sets the scale, about a point of the screen or else the middle of the pane. */
  const zoomTo = (wanted: number, about?: { x: number; y: number }) => {
    if (!pane.current || !picture.current) return;
    const [frame, before] = [pane.current.getBoundingClientRect(), picture.current.getBoundingClientRect()];
    const { x, y } = about ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const [across, down] = [(x - before.x) / before.width, (y - before.y) / before.height];
    scale.current = Math.min(Math.max(wanted, whole()), LARGEST_PX / square);
    picture.current.style.width = `${Math.floor(width * scale.current)}px`;
    const after = picture.current.getBoundingClientRect();
    pane.current.scrollBy(after.x + across * after.width - x, after.y + down * after.height - y);
    setWhole(scale.current <= whole());
  };
  const zoomBy = (factor: number, about?: { x: number; y: number }) => zoomTo(scale.current * factor, about);

  useLayoutEffect(
    () => zoomTo(!startsWhole && whole() * square < THUMB_PX * 0.8 ? THUMB_PX / square : 0),
    [width, height],
  );
  useEffect(() => {
    const frame = pane.current;
    if (!frame) return;
    const stop = new AbortController();
    const options = { signal: stop.signal, passive: false };
    const on = <K extends keyof HTMLElementEventMap>(type: K, heed: (event: HTMLElementEventMap[K]) => void) =>
      frame.addEventListener(type, heed, { ...options, capture: true });
    let [spread, dragged] = [0, 0];
    const pinch = (event: TouchEvent) => {
      const [one, other] = event.touches;
      const now = one && other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
      if (one && other && spread > 0 && event.type === "touchmove") {
        if (event.cancelable) event.preventDefault();
        zoomBy(now / spread, { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 });
      }
      spread = now;
    };
    on("touchstart", pinch);
    on("touchmove", pinch);
    on("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), { x: event.clientX, y: event.clientY });
    });
    on("pointerdown", () => (dragged = 0));
    on("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
      if (pointerType !== "mouse" || buttons !== 1 || !mayDrag.current) return;
      dragged += Math.hypot(movementX, movementY);
      if (dragged > DRAG_PX) frame.scrollBy(-movementX, -movementY);
    });
    on("click", (event) => dragged > DRAG_PX && event.stopPropagation());
    // A board that was shown whole stays whole when its pane changes.
    let fitted = whole();
    const watcher = new ResizeObserver(() => {
      zoomTo(scale.current <= fitted ? 0 : scale.current);
      fitted = whole();
    });
    watcher.observe(frame);
    return () => {
      stop.abort();
      watcher.disconnect();
    };
  }, [width, height]);

  /** Scrolls until a point of the picture is well inside the pane. */
  const reveal = (x: number, y: number, behavior: ScrollBehavior) => {
    if (!pane.current) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = pane.current;
    const needed = (at: number, from: number, room: number) => {
      const edge = Math.min(1.5 * square * scale.current, room / 2);
      return at < from + edge || at > from + room - edge ? at - room / 2 : from;
    };
    const [left, top] = [
      needed(x * scale.current, scrollLeft, clientWidth),
      needed(y * scale.current, scrollTop, clientHeight),
    ];
    pane.current.scrollTo({ left, top, behavior });
  };
  return { pane, picture, isWhole, zoomBy, showWhole: () => zoomTo(0), reveal };
}
