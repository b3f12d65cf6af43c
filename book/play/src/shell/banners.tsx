// What the user must know whichever screen is open.

import { saveFile } from "../files";
import { useSignal } from "../signal";
import { backUp } from "../store/backup";
import { retry, settled, trouble } from "../store/rows";
import { isOutdated } from "./release";

export function Banners({ isDamaged }: { isDamaged: boolean }) {
  const [unstored, outdated] = [useSignal(trouble), useSignal(isOutdated)];
  return (
    <aside class="banners" aria-label="Warnings about the page">
      {unstored && (
        <div class="notice fault row">
          <p role="alert">
            <strong>Your latest work is not saved.</strong> This browser will not store it, because {unstored}.
          </p>
          <button type="button" onClick={() => void backUp().then(saveFile)}>
            Save a backup
          </button>
          <button type="button" onClick={() => void retry()}>
            Try again
          </button>
        </div>
      )}
      {outdated && (
        <div class="notice sound row">
          <p role="status">A new version of linstock is ready.</p>
          <button type="button" onClick={() => void settled().then(() => location.reload())}>
            Reload
          </button>
        </div>
      )}
      {isDamaged && (
        <p class="notice fault" role="alert">
          This link is damaged, so it could not be opened. It may have been cut short: ask for it again. Your own
          settings and drafts are as you left them.
        </p>
      )}
    </aside>
  );
}
