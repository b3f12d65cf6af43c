// Files in and out of the page.

import { askOnce } from "./engine/client";
import type { Upload } from "./engine/protocol";

/** The engine reads no larger script, table or scenario. */
export const MOST_FILE_BYTES = 1 << 20;

export interface TextFile {
  name: string;
  /** Its media type. Plain text if left out. */
  type?: string;
  text: string | Uint8Array<ArrayBuffer>;
}

function asFile({ name, type = "text/plain", text }: TextFile): File {
  return new File([text], name, { type });
}

/** Saves a file to the device. */
export function saveFile(file: TextFile): void {
  const link = document.createElement("a");
  link.download = file.name;
  // Some browsers add `.txt` to the name of whatever is called plain text.
  link.href = URL.createObjectURL(asFile({ type: "application/octet-stream", ...file }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves CSV. Excel garbles accents unless a byte-order mark comes first. */
export function saveSpreadsheet(name: string, csv: string): void {
  saveFile({ name: `${name}.csv`, type: "text/csv", text: /^\p{ASCII}*$/u.test(csv) ? csv : `\ufeff${csv}` });
}

/** Whether the device has a share sheet for files. */
export function canSendFiles(): boolean {
  return "canShare" in navigator && navigator.canShare({ files: [asFile({ name: "a.txt", text: "" })] });
}

/** Offers a file to the device's share sheet. If there is none, or it will not take this file, saves it. */
export async function sendFile(file: TextFile): Promise<void> {
  try {
    await navigator.share({ files: [asFile(file)] });
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) saveFile(file);
  }
}

/**
 * Asks for files, and gives none if the user cancels. Call it from a tap.
 * An iPhone greys out files whose endings it does not know, so give `accept` only for well-known kinds.
 */
export function openFiles(options: { accept?: string; multiple?: boolean; folder?: boolean } = {}): Promise<File[]> {
  const { accept = "", multiple = false, folder = false } = options;
  const input = document.createElement("input");
  Object.assign(input, { type: "file", hidden: true, accept, multiple, webkitdirectory: folder });
  // Safari may forget an input that is not in the document before its files come.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.click();
  });
}

export async function openFile(accept?: string): Promise<File | undefined> {
  return (await openFiles({ accept }))[0];
}

/** A file's bytes, as the engine takes them. */
export function upload(name: string, bytes: Blob): Promise<Upload> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes], { type: "application/octet-stream" }));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve({ name, data: (reader.result as string).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${name} cannot be read`));
  });
}

/** The text of each, as the command line would read it. There is none for one that is not plain text. */
export async function readTexts(all: Blob[]): Promise<(string | null)[]> {
  const { answer, fault } = await askOnce({ ask: "texts", files: await Promise.all(all.map((it) => upload("", it))) });
  if (fault) throw new Error(fault.message);
  return answer;
}

/** A file's text, unless it has more than so many bytes or is not plain text. */
export async function readText(file: File, mostBytes: number): Promise<string | undefined> {
  return file.size > mostBytes ? undefined : ((await readTexts([file]))[0] ?? undefined);
}
