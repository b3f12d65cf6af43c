// The frame round every screen: the navigation, and whatever the user must be told.

import { useEffect, useState } from "preact/hooks";

import type { Bundle } from "./engine/protocol";
import { SCREENS } from "./screens";
import { Banners } from "./shell/banners";
import { Notices } from "./shell/notices";
import { follow, href, route } from "./shell/route";
import { Share } from "./shell/share";
import { ThemeSwitch } from "./shell/theme";
import { useSignal } from "./signal";
import { useOwn } from "./state/own";

export function App({ bundle }: { bundle: Bundle }) {
  const [parts, catalogue] = [useSignal(route), useOwn(bundle)];
  const [isDamaged, setDamaged] = useState(false);
  useEffect(() => {
    const arrive = async () => setDamaged(!(await follow(SCREENS)));
    addEventListener("hashchange", () => void arrive());
    void arrive();
  }, []);

  if (!parts || !catalogue) return null;
  const screen = SCREENS.find(({ name }) => name === parts[0]) ?? SCREENS[0];
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" /> linstock
        </h1>
        <nav aria-label="Screens">
          {SCREENS.map(({ name, label }) => (
            <a key={name} href={href(name)} aria-current={name === screen.name ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div class="row">
          <Share />
          <a class="quiet" href="../index.html">
            Manual
          </a>
          <ThemeSwitch />
        </div>
      </header>
      <Banners isDamaged={isDamaged} />
      <screen.View catalogue={catalogue} path={parts.slice(1)} />
      <Notices />
    </>
  );
}
