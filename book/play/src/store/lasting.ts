// Asking the browser not to clear the store, and clearing out what was deleted long ago.

import * as v from "valibot";

import { kinds } from "./kind";
import { changes, entries } from "./rows";
import { setSetting, setting } from "./settings";

const DAY_MS = 24 * 60 * 60 * 1000;
export const DAYS_IN_BIN = 30;
const ASKED = "asked-to-last";

/** Browsers have this only over HTTPS and on localhost. */
const manager = () => navigator.storage as Partial<StorageManager> | undefined;

export async function isLasting(): Promise<boolean> {
  return (
    (await manager()
      ?.persisted?.()
      .catch(() => false)) ?? false
  );
}

export async function askToLast(): Promise<boolean> {
  setSetting(ASKED, Date.now());
  return (
    (await manager()
      ?.persist?.()
      .catch(() => false)) ?? false
  );
}

/** Asks once there is something to lose. Firefox puts the question to the user, so it is not asked more than weekly. */
export async function lookAfterStore(): Promise<void> {
  const stop = changes.listen(() => {
    if (!changes.value.isOurs) return;
    stop();
    if (Date.now() - (setting(ASKED, v.number()) ?? 0) > 7 * DAY_MS) void askToLast();
  });
  for (const { kind, id, binned } of await entries()) {
    if (binned && Date.now() - binned > DAYS_IN_BIN * DAY_MS) await kinds.get(kind)?.erase(id);
  }
}
