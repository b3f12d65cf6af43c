// The scenario editor: the field as it will start, beside the tools that change it.

import { useEffect, useRef, useState } from "preact/hooks";

import { Bar, Steps, TheField } from "../battle/game";
import { fileName } from "../battle/kept";
import type { Pointer } from "../battle/pointing";
import { type Scenario, scenarios } from "../battle/scenarios";
import { WholeRules } from "../bench/own-rules";
import { Faults, Message, Warnings } from "../controls";
import type { Drafted } from "../engine/generated";
import type { Catalogue } from "../engine/protocol";
import { canSendFiles, saveFile, sendFile } from "../files";
import { href } from "../shell/route";
import { rulesOf } from "../state/own";
import { useKept } from "../store/hooks";
import { capitalised, counted } from "../words";
import { Editor } from "../workshop/editor";
import { type Draft, useDraft } from "./draft";
import { Forecast } from "./forecast";
import { Keys } from "./keys";
import { type Brush, MapTools, Pieces } from "./tools";

const TABS = ["Map", "Units", "Terms", "Text", "Forecast"] as const;
type Tab = (typeof TABS)[number];

export function ScenarioEditor({ catalogue, id }: { catalogue: Catalogue; id: string }) {
  const { value, loading } = useKept(scenarios, id);
  if (value) return <Editing catalogue={catalogue} id={id} scenario={value} />;
  return (
    <main class="battles">{!loading && <p class="notice fault">There is no such scenario on this device.</p>}</main>
  );
}

function Editing({ catalogue, id, scenario }: { catalogue: Catalogue; id: string; scenario: Scenario }) {
  const draft = useDraft(catalogue, id, scenario);
  const [wanted, setTab] = useState<Tab>("Units");
  const [part, setPart] = useState<number>();
  const [brush, setBrush] = useState<Brush>({ terrain: 0 });
  // Some faults leave no picture, and the last one is better than none.
  const drawn = useRef<Drafted["field"]>(null);
  const field = (drawn.current = draft.drafted?.field ?? drawn.current);
  const drafted = draft.fault ? undefined : draft.drafted;
  const tabs = TABS.filter(
    (tab) => (tab !== "Map" || field?.board) && (!draft.fault || ["Terms", "Text"].includes(tab)),
  );
  const tab = tabs.includes(wanted) ? wanted : "Text";
  useEffect(() => setTab(tab), [tab]);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current?.scrollTo(0, 0), [tab, part]);

  const faults = draft.fault ? [draft.fault, ...draft.fault.others] : (drafted?.faults.map(({ fault }) => fault) ?? []);
  const warnings = drafted?.warnings.map(({ fault }) => fault) ?? [];
  const isSound = drafted !== undefined && faults.length === 0 && !draft.busy;
  const verdict =
    faults.length > 0
      ? counted(faults.length, "fault")
      : warnings.length > 0
        ? counted(warnings.length, "warning")
        : "No faults";
  const pick = (part?: number) => {
    setPart(part);
    setTab(part === 0 ? "Terms" : "Units");
  };
  const title = drafted?.parts[0]?.keys.find(([{ name }]) => name === "title")?.[1] ?? "";
  const file = { name: fileName(title || "scenario", "yaml"), text: draft.text };
  const start = { scenario: { name: scenario.name, text: draft.text }, rules: rulesOf(draft.setup), seed: "1" };
  const isOnField = field && (tab === "Map" || tab === "Units");

  return (
    <main
      class={["game editing-scenario", field?.board && "on-board", !isOnField && "off-field"].filter(Boolean).join(" ")}
    >
      <Bar
        back={href("battles")}
        title={title || scenario.name}
        caption={drafted || draft.fault ? verdict : "Reading…"}
      >
        <Steps undo={draft.undo} redo={draft.redo} />
        <a class="quiet play" href={href("battles", "new", id)}>
          Play
        </a>
      </Bar>
      {field && drafted ? (
        <TheField
          startsWhole
          field={field}
          pointer={pointerFor(draft, { ...drafted, field }, tab === "Map" ? brush : part, pick)}
        />
      ) : (
        <div class="field-of-battle" />
      )}
      <section class="panel" aria-label="Tools">
        <div class="scroller" ref={scroller} tabIndex={0}>
          {tab !== "Text" && drafted && (
            <Blames
              drafted={drafted}
              part={tab === "Terms" ? 0 : tab === "Units" ? part : undefined}
              onPick={pick}
              onText={() => setTab("Text")}
            />
          )}
          {tab === "Terms" && draft.fault && <Faults fault={draft.fault} />}
          {tab === "Map" && drafted && field?.board && (
            <MapTools {...{ draft, drafted, brush }} board={field.board} onBrush={setBrush} />
          )}
          {tab === "Units" && drafted && (
            <Pieces {...{ draft, drafted }} part={part === 0 ? undefined : part} onPick={pick} />
          )}
          {tab === "Terms" && (
            <>
              {drafted && <Keys {...{ draft, drafted }} part={0} />}
              <Warnings warnings={warnings} />
              <WholeRules catalogue={catalogue} setup={draft.setup} onChange={draft.choose} />
              <div class="chips">
                <button type="button" onClick={() => saveFile(file)}>
                  Save as a file
                </button>
                {canSendFiles() && (
                  <button type="button" onClick={() => void sendFile(file)}>
                    Send
                  </button>
                )}
              </div>
            </>
          )}
          {tab === "Text" && (
            <>
              <Editor
                isYaml
                text={draft.text}
                faults={
                  draft.busy
                    ? undefined
                    : (faults.length > 0 ? faults : warnings).filter(({ place }) => place?.file === scenario.name)
                }
                mild={faults.length === 0}
                definitions=""
                form={undefined}
                onChange={draft.type}
              />
              {faults[0] ? (
                <Faults fault={{ ...faults[0], others: faults.slice(1) }} />
              ) : (
                <Warnings warnings={warnings} />
              )}
              <a class="quiet" href="../players/scenarios.html">
                All that a scenario can say ›
              </a>
            </>
          )}
          <div hidden={tab !== "Forecast"}>{field && <Forecast of={{ start }} field={field} isSound={isSound} />}</div>
        </div>
        <footer class="row tabs">
          {tabs.map((name) => (
            <button key={name} type="button" class="quiet" aria-pressed={name === tab} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </footer>
      </section>
    </main>
  );
}

/** With a brush, a tap paints. Otherwise it takes a unit in hand, or puts down the part that is. */
function pointerFor(
  draft: Draft,
  { parts, field }: Drafted,
  held: Brush | number | undefined,
  pick: (part?: number) => void,
): Pointer {
  const nameOf = (square: number) => field?.board?.squares[square]?.name ?? "";
  const tapUnit = (unit?: number) => {
    const part = parts.findIndex(({ sort, name }) => sort === "unit" && name === field?.units[unit ?? -1]?.name);
    pick(part < 0 || part === held ? undefined : part);
  };
  const common = { offers: [], point: () => undefined, tapUnit };
  if (typeof held === "object") {
    if ("feature" in held) {
      return {
        ...common,
        tapSquare: (at, side) => side && void draft.edit({ do: "toggle", ...held, square: nameOf(at), side }),
      };
    }
    const sweep = (squares: number[]) => void draft.edit({ do: "paint", ...held, squares: squares.map(nameOf) });
    return { ...common, sweep, tapSquare: (at) => sweep([at]) };
  }
  const chosen = parts[held ?? -1];
  const unit = field?.units.findIndex(({ name }) => chosen?.sort === "unit" && name === chosen.name) ?? -1;
  const tapSquare = (square: number) => {
    const there = field?.units.findIndex(({ at }) => at === square) ?? -1;
    if (held !== undefined && (chosen?.sort === "objective" || (chosen?.sort === "unit" && there < 0))) {
      void draft.edit({ do: "set", part: held, key: "at", text: nameOf(square) });
    } else tapUnit(there);
  };
  return { ...common, tapSquare, unit: unit < 0 ? undefined : unit };
}

interface BlamesProps {
  drafted: Drafted;
  /** The part on show, whose own keys show their faults. */
  part?: number;
  onPick: (part: number) => void;
  onText: () => void;
}

/** Each fault, as a button that leads to where it can be mended. */
function Blames({ drafted: { faults, parts }, part: shown, onPick, onText }: BlamesProps) {
  const listed = faults.filter(({ part, key }) => (shown ? part === shown : true) && !(key && part === shown));
  return listed.length === 0 ? null : (
    <ul class="notice fault blames" aria-label="Faults">
      {listed.map(({ fault: { message, hint }, part, key }, at) => (
        <li key={at}>
          <button
            type="button"
            class="link"
            onClick={() => (part !== null && (part > 0 || key) ? onPick(part) : onText())}
          >
            {part ? `${parts[part]?.name}: ` : ""}
            <Message
              text={message === "`at` is missing" ? "it needs a square" : part ? message : capitalised(message)}
            />
            {hint && (
              <small>
                <Message text={capitalised(hint)} />
              </small>
            )}
          </button>
        </li>
      ))}
    </ul>
  );
}
