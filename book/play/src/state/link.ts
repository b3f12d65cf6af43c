// Links. Everything is after the #, so nothing in a link reaches the server.
//
//   #share=DATA               a whole situation: JSON, deflated with a checksum, in URL-safe base 64
//   #script=TEXT&name=NAME    a script for the workshop, as the book writes them

import * as v from "valibot";

import { openDraft } from "./drafts";
import { receiveQuestion } from "./questions";
import { Play, freshPlay } from "./setup";
import { receive } from "./table";

/** The engine takes no script over 1 MiB, and a small link can inflate to far more. */
const MOST_BYTES = 2 << 20;

const Link = v.object({ version: v.literal(1), tab: v.picklist(["table", "workshop", "dice"]), play: Play });
type Link = v.InferOutput<typeof Link>;

export function writeLink(tab: Link["tab"], { setup, dice }: Play): Promise<string> {
  return packLink("share", { version: 1, tab, play: { setup, dice } } satisfies Link);
}

let arrivedWithDice = false;

/** True once after a link with dice is opened, so that its result is brought into view. */
export function hasJustArrived(): boolean {
  const arrived = arrivedWithDice;
  arrivedWithDice = false;
  return arrived;
}

/** Keeps what either kind of link holds, beside the user's own work, and gives the route that shows it. */
export async function receiveLink(parts: URLSearchParams): Promise<string[] | undefined> {
  const [data, text] = [parts.get("share"), parts.get("script")];
  if (data !== null) {
    const { tab, play } = v.parse(Link, await unpackLink(data));
    arrivedWithDice = play.dice !== null;
    if (tab === "table") return ["table", await receive(play)];
    if (tab === "dice") return ["workshop", "dice", await receiveQuestion(play)];
    if (play.setup.script) await openDraft(play, play.setup.script);
  } else if (text !== null) {
    await openDraft(freshPlay({}), { name: parts.get("name") ?? "example", text });
  } else return undefined;
  return ["workshop"];
}

/** The address `#KEY=DATA`, which holds any JSON. */
export async function packLink(key: string, content: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(content)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${key}=${data}`, location.href).href;
}

/** The JSON in a link's DATA. It throws if that is damaged. */
export async function unpackLink(data: string): Promise<unknown> {
  // A link at the end of a sentence often picks up its full stop or bracket.
  const base64 = data
    .replace(/[.,;:!?)]{1,3}$/, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new RangeError("the link holds too much");
      stream.enqueue(chunk);
    },
  });
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
}
