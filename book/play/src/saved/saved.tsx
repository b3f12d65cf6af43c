// Everything that is kept on this device, how safe it is, and its backup.

import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";

import { canSendFiles, openFile, saveFile, sendFile } from "../files";
import { type Restored, backUp, restore } from "../store/backup";
import { askToLast, isLasting } from "../store/lasting";
import { setSetting, setting } from "../store/settings";
import { when } from "../words";
import { Things } from "./things";

const BACKED_UP = "backed-up";

export function Saved() {
  return (
    <main class="bench saved">
      <div class="setup">
        <Backup />
        <Safety />
      </div>
      <div class="setup">
        <Things />
      </div>
    </main>
  );
}

function Backup() {
  const [last, setLast] = useState(() => setting(BACKED_UP, v.number()));
  const [restored, setRestored] = useState<Restored>();
  const save = async (deliver: typeof saveFile | typeof sendFile) => {
    await deliver(await backUp());
    setSetting(BACKED_UP, Date.now());
    setLast(Date.now());
  };
  const open = async () => {
    const file = await openFile();
    if (file) setRestored(await restore(file));
  };
  return (
    <section class="card" aria-label="Backup">
      <header>
        <h2>Backup</h2>
        <small>{last ? `Last made ${when(last)}` : "None made yet"}</small>
      </header>
      <p>
        Your work is only in this browser. One file holds all of it, to keep or to take to another device. Restoring
        adds to what you have, and replaces nothing.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => void save(saveFile)}>
          Save a backup
        </button>
        {canSendFiles() && (
          <button type="button" onClick={() => void save(sendFile)}>
            Send…
          </button>
        )}
        <button type="button" onClick={() => void open()}>
          Restore…
        </button>
      </div>
      {restored && (
        <p class={restored.isFault ? "notice fault" : "notice sound"} role={restored.isFault ? "alert" : "status"}>
          {restored.words}
        </p>
      )}
    </section>
  );
}

function Safety() {
  const [lasting, setLasting] = useState<boolean>();
  const [wasRefused, setRefused] = useState(false);
  useEffect(() => void isLasting().then(setLasting), []);
  const ask = async () => {
    const agreed = await askToLast();
    setLasting(agreed);
    setRefused(!agreed);
  };
  return (
    <section class="card" aria-label="When it may be cleared">
      <header>
        <h2>When it may be cleared</h2>
      </header>
      <ul>
        {lasting !== undefined && (
          <li>
            {lasting
              ? "This browser has agreed to keep your work even when the device is short of room."
              : "This browser may clear your work when the device is short of room."}
          </li>
        )}
        <li>
          Safari, and any browser on an iPhone or iPad, clears it after seven days of use without a visit here, unless
          this page is on your home screen. The page starts empty there, so restore a backup into it.
        </li>
        <li>Clearing your browsing data clears it, and so does closing a private window.</li>
      </ul>
      {lasting === false && (
        <div class="row">
          <button type="button" onClick={() => void ask()}>
            Ask the browser to keep it
          </button>
        </div>
      )}
      {wasRefused && (
        <p class="notice warning" role="status">
          The browser said no. Most agree once the page is on your home screen or among your bookmarks.
        </p>
      )}
    </section>
  );
}
