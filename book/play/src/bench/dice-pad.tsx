// Where a player's own dice are tapped or typed in, a handful at a time.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Mark } from "../controls";
import type { Handful } from "../engine/protocol";
import { offerUndo } from "../shell/notices";
import { capitalised, spaced } from "../words";
import { Faces } from "./explanation";
import { NumberKeys } from "./number-keys";

/** Beyond this many, the dice still to come are counted and not drawn. */
const MOST_BLANKS = 30;

interface Props {
  /** What the engine made of `faces`. If the last handful is short, the pad asks for the rest of it. */
  handfuls: Handful[];
  /** The dice given so far, as the engine reads them: `6 4 =8`. */
  faces: string;
  onChange: (faces: string) => void;
  /** Whether typing is reported key by key. Otherwise it waits for Enter, as it must if the last die settles something. */
  live?: boolean;
}

/** Each face or total in a text. */
export function given(faces: string): string[] {
  return faces.split(/[\s,;]+/).filter(Boolean);
}

export function DicePad({ handfuls, faces, onChange, live }: Props) {
  const [text, setText] = useAhead(faces);
  const send = (faces: string) => {
    setText(faces);
    onChange(faces);
  };
  // The space at the end keeps whatever is typed next from running into the last face.
  const sendAll = (all: string[]) => send(all.map((face) => `${face} `).join(""));
  const last = handfuls.at(-1);
  const wanted = last && !last.is_total && last.faces.length < last.count ? last : undefined;
  const clear = () => {
    if (live && given(text).length > 0) offerUndo("Your dice were cleared.", () => onChange(text));
    send("");
  };
  return (
    <div class="pad">
      {wanted && <Tray key={handfuls.length} wanted={wanted} onGive={(face) => sendAll([...given(text), face])} />}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          sendAll(given(text));
        }}
      >
        <input
          type="text"
          aria-label="Faces rolled"
          placeholder="or type: 6 4 3"
          autocomplete="off"
          enterkeyhint="done"
          value={text}
          onFocus={() => /\d$/.test(text) && setText(`${text} `)}
          onInput={(event) => (live ? send : setText)(event.currentTarget.value)}
        />
        <button type="button" disabled={!text} onClick={() => sendAll(given(text).slice(0, -1))}>
          Take back
        </button>
        <button type="button" disabled={!text} onClick={clear}>
          Clear
        </button>
      </form>
      {wanted && <SoFar handfuls={handfuls.slice(0, -1)} />}
    </div>
  );
}

export function SoFar({ handfuls }: { handfuls: Handful[] }) {
  return handfuls.length === 0 ? null : (
    <ul class="handfuls" aria-label="Rolled so far">
      {handfuls.map(({ dice, purpose, who, faces, is_total }, at) => (
        <li key={at}>
          {`${dice} ${purpose}`.trim()}
          {who && ` (${who})`}: {is_total ? `${faces.join()} in all` : <Faces faces={faces} />}
        </li>
      ))}
    </ul>
  );
}

/** A text that may run ahead of its owner's, so that a quick tap is not lost while the engine answers the one before. */
function useAhead(owned: string): [string, (text: string) => void] {
  const state = useRef({ owned, text: owned, sent: [] as string[] }).current;
  const [, redraw] = useState({});
  if (owned !== state.owned) {
    const echoed = state.sent.indexOf(owned);
    if (echoed < 0) state.text = owned;
    state.sent = echoed < 0 || owned === state.text ? [] : state.sent.slice(echoed + 1);
    state.owned = owned;
  }
  const set = (text: string) => {
    state.sent.push((state.text = text));
    redraw({});
  };
  return [state.text, set];
}

export function Tray({ wanted, onGive }: { wanted: Handful; onGive: (face: string) => void }) {
  const [isTotal, setTotal] = useState(false);
  const isChoice = wanted.verb === "choose";
  const lacking = isChoice ? 0 : wanted.count - wanted.faces.length;
  const totals = wanted.faces.length === 0 ? wanted.totals : null;
  useLayoutEffect(() => setTotal(false), [totals?.join()]);
  return (
    <div class="tray">
      <p class="prompt" role="status">
        <strong>
          {wanted.who ? `${wanted.who}: ${wanted.verb}` : capitalised(wanted.verb)} {wanted.dice}
          {isChoice && wanted.purpose && ","} {wanted.purpose}
        </strong>
        <small>
          {wanted.house && <Mark label="house">{wanted.house}</Mark>}
          {spaced(wanted.step)} step{!isChoice && `, ${isTotal ? "give the total" : `${lacking} to go`}`}
        </small>
      </p>
      {wanted.names ? (
        <div class="keys names" role="group" aria-label={isChoice ? "Options" : "Faces"}>
          {wanted.names.map(String).map((name) => (
            <button type="button" key={name} onClick={() => onGive(name.trim().replace(/[\s,;]+/g, "-"))}>
              {name}
            </button>
          ))}
        </div>
      ) : isTotal && totals ? (
        <NumberKeys key="totals" label="Totals" range={totals} onPick={(total) => onGive(`=${total}`)} />
      ) : (
        <NumberKeys label="Faces" range={wanted.range} only={wanted.buttons} onPick={(face) => onGive(String(face))} />
      )}
      <div class="row held">
        <span>
          <Faces faces={wanted.faces} />
          {Array.from({ length: Math.min(lacking, MOST_BLANKS) }, (_, at) => (
            <span class="die blank" key={at} />
          ))}
        </span>
        {totals && (
          <button type="button" class="quiet" onClick={() => setTotal(!isTotal)}>
            {isTotal ? "Give each die" : "Give the total"}
          </button>
        )}
      </div>
    </div>
  );
}
