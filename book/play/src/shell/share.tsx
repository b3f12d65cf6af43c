// A button that makes a link to what is on the page.

import { useEffect, useRef, useState } from "preact/hooks";

import { Signal, useSignal } from "../signal";

interface Shared {
  /** What the link holds, as in "the whole situation". */
  holds: string;
  link: () => Promise<string>;
}

const offered = new Signal<{ current: Shared } | undefined>(undefined);

/** Puts Share in the masthead for as long as the component is on show. */
export function useShare(holds: string, link: Shared["link"]): void {
  const latest = useRef({ holds, link });
  latest.current = { holds, link };
  useEffect(() => {
    offered.set(latest);
    return () => {
      if (offered.value === latest) offered.set(undefined);
    };
  }, []);
}

export function Share() {
  const shared = useSignal(offered);
  const dialog = useRef<HTMLDialogElement>(null);
  const [link, setLink] = useState("");
  const [copied, setCopied] = useState(false);

  const copy = async (link: string) => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  };
  if (!shared) return null;
  const open = async () => {
    const link = await shared.current.link();
    setLink(link);
    await copy(link);
    dialog.current?.showModal();
  };
  return (
    <>
      <button type="button" class="quiet" onClick={() => void open()}>
        Share
      </button>
      <dialog ref={dialog} class="card" aria-label="Share">
        <h2>{copied ? "Link copied" : "Copy this link"}</h2>
        <p class="aside">It holds {shared.current.holds}. Nothing is stored on a server.</p>
        <input type="text" readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
        <form method="dialog" class="row">
          {"share" in navigator && (
            <button type="button" onClick={() => void navigator.share({ url: link }).catch(() => copy(link))}>
              Send…
            </button>
          )}
          <button class="primary">Done</button>
        </form>
      </dialog>
    </>
  );
}
