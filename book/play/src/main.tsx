// Loads the engine, and then shows the page.

import "./styles/base.css";
import "./styles/layout.css";
import "./styles/shell.css";
import "./styles/form.css";
import "./styles/odds.css";
import "./styles/dice.css";
import "./styles/editor.css";
import "./styles/saved.css";

import { render } from "preact";

import { App } from "./app";
import { Faults } from "./controls";
import { loadEngine } from "./engine/client";
import { type Bundle, ownFault } from "./engine/protocol";
import { keepOffline } from "./shell/release";
import { restoreTheme } from "./shell/theme";
import { bringInReleased } from "./state/released";
import { lookAfterStore } from "./store/lasting";
import { bringInUnwritten } from "./store/parting";

/** The engine's reply to `catalogue`, which the build fills in. */
declare const CATALOGUE: { answer: Bundle };

async function page() {
  const [broughtIn, loaded] = [bringInUnwritten().then(bringInReleased), loadEngine()];
  keepOffline(loaded);
  try {
    await loaded;
  } catch (error) {
    const hint =
      location.protocol === "file:"
        ? "the page cannot run from a file: serve it with `book/build --serve`"
        : "check your connection, and reload the page";
    return <Faults fault={ownFault(`the engine could not be loaded: ${String(error)}`, hint)} />;
  }
  await broughtIn;
  void lookAfterStore();
  return <App bundle={CATALOGUE.answer} />;
}

restoreTheme();
void page().then((content) => {
  document.body.replaceChildren();
  render(content, document.body);
});
