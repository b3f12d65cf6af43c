// Rhai for the editor: its colours, and completion of linstock's functions and a procedure's names.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { yaml as yamlMode } from "@codemirror/legacy-modes/mode/yaml";
import { tags } from "@lezer/highlight";

import type { Form } from "../engine/protocol";

const KEYWORDS =
  /(?:let|const|if|else|switch|while|loop|do|until|for|in|break|continue|return|fn|throw|try|catch|this)\b/;

const mode = simpleMode({
  start: [
    { regex: /\/\/!.*/, token: "docComment" },
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"?|'(?:[^\\']|\\.)'/, token: "string" },
    { regex: /`/, token: "string", next: "template" },
    { regex: KEYWORDS, token: "keyword" },
    { regex: /(?:true|false)\b|\d[\d_]*(?:\.\d+)?/, token: "number" },
    { regex: /\w+(?=\()/, token: "call" },
    { regex: /\w+/, token: "variableName" },
    { regex: /\{/, indent: true },
    { regex: /\}/, dedent: true },
  ],
  comment: [
    { regex: /.*?\*\//, token: "comment", next: "start" },
    { regex: /.+/, token: "comment" },
  ],
  template: [
    { regex: /[^`]*`/, token: "string", next: "start" },
    { regex: /.+/, token: "string" },
  ],
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
});

const colours = HighlightStyle.define([
  { tag: tags.docComment, color: "var(--ruling)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.keyword, color: "var(--house)" },
  { tag: tags.number, color: "var(--accent)" },
  { tag: [tags.function(tags.variableName), tags.atom], color: "var(--bar)" },
]);

export const rhai = [
  StreamLanguage.define({ ...mode, tokenTable: { call: tags.function(tags.variableName) } }),
  syntaxHighlighting(colours),
];

export const yaml = [StreamLanguage.define(yamlMode), syntaxHighlighting(colours)];

/** The first form of each function in a Rhai definition file, with the comment above it. */
export function functions(definitions: string): Completion[] {
  return [...definitions.matchAll(/((?:^\/\/\/.*\n)+)fn (\w+)\((.*)\)/gm)].map(
    ([, comment = "", label = "", parameters = ""]) => ({
      label,
      type: "function",
      detail: `(${parameters.replace(/: [\w?]+/g, "")})`,
      info: comment.replace(/\/\/\/ |`/g, "").replaceAll("\n", " "),
    }),
  );
}

export function complete(context: CompletionContext, known: Completion[], form?: Form): CompletionResult | null {
  const word = context.matchBefore(/[\w-]*/);
  const offer = (options: Completion[], pattern = /\w*/) => {
    return { from: context.matchBefore(pattern)?.from ?? context.pos, options };
  };
  const names = (named: { name: string; about: string }[], type: string) =>
    named.map(({ name, about }) => ({ label: name, type, info: about, boost: 1 }));

  if (context.matchBefore(/\.(?:before|after|instead)\("[\w-]*/))
    return offer(names(form?.steps ?? [], "enum"), /[\w-]*/);
  if (/comment|string/i.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  if (form && context.matchBefore(/[a-z_]\.\w*/i)) {
    return offer([...names([...form.inputs, ...form.working, ...form.outputs], "property"), ...known]);
  }
  return context.explicit || (word && /^[a-z]\w/i.test(word.text)) ? offer(known) : null;
}
