// Short notices at the foot of the screen, which any module can raise.

import { Signal, useSignal } from "../signal";

export interface Notice {
  words: string;
  action?: { label: string; run: () => unknown };
  isFault?: boolean;
}

/** One at a time, so that they never cover the page. It stays until it is closed, as a slow reader needs it to. */
const current = new Signal<Notice | undefined>(undefined);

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
  const act = () => {
    close();
    notice?.action?.run();
  };
  return (
    <aside class="toasts" aria-label="Notices" aria-live="polite">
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
