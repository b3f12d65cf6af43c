// The page: its two tabs, and the links that lead into them.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Catalogue } from "./engine/protocol";
import { Share } from "./share";
import { useDrafts } from "./state/drafts";
import { type Tab, readLink } from "./state/link";
import type { Play } from "./state/setup";
import { useTable } from "./state/table";
import { AtTheTable } from "./table";
import { ThemeSwitch } from "./theme";
import { FIRST_HOUSE } from "./workshop/shelf";
import { Workshop } from "./workshop/workshop";

const TABS: [Tab, string][] = [
  ["table", "At the table"],
  ["workshop", "Workshop"],
];

export function App({ catalogue }: { catalogue: Catalogue }) {
  const [table, drafts] = [useTable(catalogue), useDrafts(FIRST_HOUSE)];
  const [tab, setTab] = useState<Tab>();
  const [isDamaged, setDamaged] = useState(false);

  const open = (tab: Tab, play: Play) => {
    if (tab === "table") table.change(play);
    else drafts.open(play);
    // A link is used up, so that a reload keeps what has been changed since.
    history.replaceState(null, "", `#${tab}`);
    setTab(tab);
  };
  const latestOpen = useRef(open);
  latestOpen.current = open;

  useEffect(() => {
    const follow = async () => {
      const link = await readLink(location.hash).catch(() => null);
      setDamaged(link === null);
      if (link) latestOpen.current(link.tab, link.play);
      else setTab(location.hash === "#workshop" ? "workshop" : "table");
    };
    addEventListener("hashchange", () => void follow());
    void follow();
  }, []);

  if (!tab) return null;
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" /> linstock
        </h1>
        <nav aria-label="Tabs">
          {TABS.map(([name, label]) => (
            <a key={name} href={`#${name}`} aria-current={name === tab ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div class="row">
          <a class="quiet" href="../index.html">
            Manual
          </a>
          <Share tab={tab} play={tab === "table" ? table.play : drafts.current.play} />
          <ThemeSwitch />
        </div>
      </header>
      {isDamaged && (
        <p class="notice fault banner" role="alert">
          This link is damaged, so it could not be opened. It may have been cut short: ask for it again. Your own
          settings and drafts are as you left them.
        </p>
      )}
      {tab === "table" ? (
        <AtTheTable catalogue={catalogue} table={table} onEdit={(play) => open("workshop", play)} />
      ) : (
        <Workshop catalogue={catalogue} drafts={drafts} onUse={(play) => open("table", play)} />
      )}
    </>
  );
}
