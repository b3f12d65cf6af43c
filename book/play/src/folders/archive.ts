// A folder as one file or one link, and back.
//
//   #folder=DATA    a folder, packed as any other link is

import { strToU8, unzipSync, zipSync } from "fflate";
import * as v from "valibot";

import { MOST_FILE_BYTES, type TextFile, readTexts } from "../files";
import { notify } from "../shell/notices";
import { packLink, unpackLink } from "../state/link";
import { keep } from "../state/own";
import { Folder, type Script, plainName } from "../state/setup";

const MOST_BYTES = 16 << 20;
const MOST_FILES = 500;

const Link = v.object({ version: v.literal(1), folder: Folder });

/** Files that have been taken in, and the paths of those that could not be. */
export interface Taken {
  files: Script[];
  leftOut: string[];
}

/** Whether a path stays within its folder, and is one that every system allows. */
export function isSoundPath(path: string): boolean {
  return path.length <= 200 && path.split("/").every((part) => /^[^\\:*?"<>|\p{Cc}.][^\\:*?"<>|\p{Cc}]*$/u.test(part));
}

/** A zip that unpacks to the folder that `--house` or `--load` takes. */
export function zipped({ name, files }: Folder): TextFile {
  const entries = files.map(({ name: path, text }) => [`${name}/${path}`, strToU8(text)] as const);
  return { name: `${name}.zip`, type: "application/zip", text: new Uint8Array(zipSync(Object.fromEntries(entries))) };
}

/** Hidden files, and what a Mac adds to a zip. */
const isClutter = (path: string) => /(^|\/)(\.[^./]|__MACOSX\/)|\/$/.test(path);

/** Sorts files of bytes, each of which is undefined if it was too large to read. */
async function taken(all: [path: string, bytes: Blob | undefined][]): Promise<Taken> {
  const [found, wanted] = [{ files: [], leftOut: [] } as Taken, all.filter(([path]) => !isClutter(path))];
  const texts = await readTexts(wanted.map(([, bytes]) => bytes ?? new Blob()));
  wanted.forEach(([name, bytes], at) => {
    const text = bytes && isSoundPath(name) ? texts[at] : null;
    if (typeof text === "string") found.files.push({ name, text });
    else found.leftOut.push(name);
  });
  return found;
}

function checkSize(sizes: number[]): void {
  const bytes = sizes.reduce((sum, size) => sum + (size > MOST_FILE_BYTES ? 0 : size), 0);
  if (sizes.length > MOST_FILES || bytes > MOST_BYTES) {
    throw new RangeError(`it holds more than ${MOST_FILES} files or ${MOST_BYTES >> 20} MB`);
  }
}

/** Files from the device, by their names or by their paths in the folder that was picked. */
export async function fromDevice(picked: File[]): Promise<Taken> {
  const files = picked.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  const wanted = files.filter(({ path }) => !isClutter(path));
  checkSize(wanted.map(({ file }) => file.size));
  return taken(wanted.map(({ file, path }) => [path, file.size > MOST_FILE_BYTES ? undefined : file]));
}

export async function unzipped(file: File): Promise<Taken> {
  if (file.size > 4 * MOST_BYTES) throw new RangeError("it is too large");
  const [bytes, sizes] = [new Uint8Array(await file.arrayBuffer()), new Map<string, number>()];
  try {
    // The sizes are looked at before anything is inflated.
    unzipSync(bytes, { filter: ({ name, originalSize }) => !isClutter(name) && !sizes.set(name, originalSize) });
  } catch {
    throw new Error("it is not a zip file, or it is damaged");
  }
  checkSize([...sizes.values()]);
  const files = unzipSync(bytes, { filter: ({ name }) => (sizes.get(name) ?? Infinity) <= MOST_FILE_BYTES });
  // Windows may write its own slashes.
  return taken(
    [...sizes.keys()].map((name) => [
      name.replaceAll("\\", "/"),
      files[name] && new Blob([new Uint8Array(files[name])]),
    ]),
  );
}

export function tellOfLeftOut({ leftOut }: Taken): void {
  if (leftOut.length === 0) return;
  const some = leftOut.slice(0, 3).join(", ") + (leftOut.length > 3 ? ` and ${leftOut.length - 3} more` : "");
  notify({ words: `Left out, as too large, oddly named or not plain text: ${some}.` });
}

/** Keeps files as a folder beside the user's others, and gives its id. If they are all in one folder, it is that one. */
export async function keepFolder(found: Taken, name: string): Promise<string> {
  if (found.files.length === 0) throw new Error("it holds no plain text files");
  const top = found.files[0]?.name.split("/")[0] ?? "";
  const isWrapped = found.files.every((file) => file.name.startsWith(`${top}/`));
  const files = isWrapped ? found.files.map((it) => ({ ...it, name: it.name.slice(top.length + 1) })) : found.files;
  const id = await keep({ kind: "folder", name: plainName(isWrapped ? top : name, "folder"), files });
  tellOfLeftOut(found);
  return id;
}

export function folderLink({ name, files }: Folder): Promise<string> {
  return packLink("folder", { version: 1, folder: { name, files } });
}

export async function receiveFolder(parts: URLSearchParams): Promise<string[] | undefined> {
  const data = parts.get("folder");
  if (data === null) return undefined;
  const { name, files } = v.parse(Link, await unpackLink(data)).folder;
  const paths = new Set(files.map((file) => file.name).filter(isSoundPath));
  if (paths.size < files.length || files.length > MOST_FILES) throw new Error("the folder's paths are not sound");
  return ["workshop", "folders", await keep({ kind: "folder", name: plainName(name, "folder"), files })];
}
