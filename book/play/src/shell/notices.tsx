// Short notices at the foot of the screen, which any module can raise.

import { useEffect, useRef } from "preact/hooks";

import { Signal, useSignal } from "../signal";

export interface Notice {
  words: string;
  action?: { label: string; run: () => unknown };
  isFault?: boolean;
}

/** One at a time, so that they never cover the page. */
const current = new Signal<Notice | undefined>(undefined);

/** Long enough for a slow reader. An offer that stood for ever could take back much that was done after it. */
const SHOWN_MS = 40_000;

export function notify(notice: Notice): void {
  current.set(notice);
}

/** Says what has just been deleted or replaced, with a button that puts it back. */
export function offerUndo(words: string, undo: () => unknown): void {
  notify({ words, action: { label: "Undo", run: undo } });
}

export function Notices() {
  const notice = useSignal(current);
  const close = () => current.set(undefined);
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      if (!notice?.isFault && !box.current?.matches(":focus-within")) close();
    }, SHOWN_MS);
    return () => clearInterval(timer);
  }, [notice]);
  const act = () => {
    close();
    notice?.action?.run();
  };
  return (
    <aside ref={box} class="toasts" aria-label="Notices" aria-live="polite">
      {notice && (
        <div class={notice.isFault ? "toast fault" : "toast"}>
          <p>{notice.words}</p>
          {notice.action && (
            <button type="button" onClick={act}>
              {notice.action.label}
            </button>
          )}
          <button type="button" class="close" aria-label="Close this notice" onClick={close}>
            ×
          </button>
        </div>
      )}
    </aside>
  );
}
