// Links. Everything is after the #, so nothing in a link reaches the server.
//
//   #share=DATA               a whole situation: JSON, deflated with a checksum, in URL-safe base 64
//   #script=TEXT&name=NAME    a script for the workshop, as the book writes them

import * as v from "valibot";

import { Play, freshPlay } from "./setup";

/** The engine takes no script over 1 MiB, and a small link can inflate to far more. */
const MOST_BYTES = 2 << 20;

const Link = v.object({ version: v.literal(1), tab: v.picklist(["table", "workshop"]), play: Play });
export type Link = v.InferOutput<typeof Link>;
export type Tab = Link["tab"];

export async function writeLink(tab: Tab, play: Play): Promise<string> {
  const json = new Blob([JSON.stringify({ version: 1, tab, play } satisfies Link)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#share=${data}`, location.href).href;
}

/** What an address's hash holds, if it is more than the name of a tab. It throws if that is damaged. */
export async function readLink(hash: string): Promise<Link | undefined> {
  const parts = new URLSearchParams(hash.slice(1));
  const [data, text] = [parts.get("share"), parts.get("script")];
  if (data !== null) return v.parse(Link, JSON.parse(await unpack(data)));
  if (text === null) {
    v.parse(v.picklist(["", "#table", "#workshop"]), hash);
    return undefined;
  }
  return { version: 1, tab: "workshop", play: freshPlay({ script: { name: parts.get("name") ?? "example", text } }) };
}

async function unpack(data: string): Promise<string> {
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
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
}
