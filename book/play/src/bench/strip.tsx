// The headline odds in one line, which a phone keeps in view while the situation is set.

import type { Output } from "../engine/protocol";
import { spaced } from "../words";

/** As many chances as can be read across 320 pixels. Words need more room than numbers. */
const [MOST_NUMBERS, MOST_WORDS] = [7, 4];

/** It repeats the chart below it, so screen readers are spared it. */
export function Strip({ output: { labels, sides, is_numeric } }: { output: Output }) {
  const all = (sides.at(-1)?.bars ?? []).map((bar, at) => ({ ...bar, label: spaced(labels[at] ?? "") }));
  const likeliest = [...all].sort((a, b) => b.p - a.p);
  const tallest = likeliest[0]?.p ?? 1;
  const isLong = all.some(({ label }) => label.length > 5);
  const isCrowded = is_numeric && all.length > (isLong ? MOST_WORDS : MOST_NUMBERS);
  const bars = is_numeric ? all : all.filter((bar) => likeliest.indexOf(bar) < (isLong ? MOST_WORDS : MOST_NUMBERS));
  return (
    <div class={isCrowded ? "strip crowded" : "strip"} aria-hidden="true">
      {isCrowded && <b>{all[0]?.label}</b>}
      {bars.map(({ p, chance, label }, at) => (
        <div key={at} style={{ "--height": `${(100 * p) / tallest}%` }}>
          {!isCrowded && (
            <>
              <b>{label}</b>
              <span>{chance}</span>
            </>
          )}
        </div>
      ))}
      {isCrowded && <b>{all.at(-1)?.label}</b>}
      {bars.length < all.length && <b>+{all.length - bars.length}</b>}
    </div>
  );
}
