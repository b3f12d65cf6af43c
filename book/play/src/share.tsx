// A button that makes a link to what is on the page.

import { useRef, useState } from "preact/hooks";

import { type Tab, writeLink } from "./state/link";
import type { Play } from "./state/setup";

export function Share({ tab, play }: { tab: Tab; play: Play }) {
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
  const open = async () => {
    const link = await writeLink(tab, play);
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
        <p class="aside">It holds the whole situation, with any script and dice. Nothing is stored on a server.</p>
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
