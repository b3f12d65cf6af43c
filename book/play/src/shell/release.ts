// The service workers that keep the page and the manual for use offline, and word of a new release.

import { Signal } from "../signal";

/** Whether a newer release than the one running has been fetched, so that a reload would open it. */
export const isOutdated = new Signal(false);

/** The workers are set to work after `loaded`, so that they find the engine in the browser's cache and do not fetch it too. */
export function keepOffline(loaded: Promise<void>): void {
  // Browsers offer this only over HTTPS and on localhost. The page works without it, though not offline.
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let serving = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (serving && serving.scriptURL === workers.controller?.scriptURL) isOutdated.set(true);
    serving = workers.controller;
  });
  const register = async () => {
    await loaded.catch(() => undefined);
    const page = await workers.register("offline.js");
    // A page on a phone's home screen can stay open for weeks.
    const look = () => void (document.hidden || page.update().catch(() => undefined));
    document.addEventListener("visibilitychange", look);
    addEventListener("online", look);
    await workers.register("../offline.js");
  };
  register().catch(console.warn);
}
