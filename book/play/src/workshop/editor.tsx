// CodeMirror as a component. Tab is left to move the focus, so that the keyboard is never trapped.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { remedy } from "../controls";
import type { Fault, Form } from "../engine/protocol";
import { complete, functions, rhai } from "./rhai";

/** On a change that came from another tab, and so need not be reported. */
const fromOutside = Annotation.define<boolean>();

interface Props {
  text: string;
  /** The faults in the text, or undefined while they are being looked for. */
  faults: Fault[] | undefined;
  /** Whether they are only warnings. */
  mild: boolean;
  definitions: string;
  form: Form | undefined;
  onChange: (text: string) => void;
}

export function Editor(props: Props) {
  const [parent, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(props)];
  latest.current = props;

  useLayoutEffect(() => {
    const known = functions(props.definitions);
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: props.text,
      extensions: [
        [rhai, lintGutter(), lineNumbers(), highlightActiveLine(), history(), EditorView.lineWrapping],
        [indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets()],
        autocompletion({ icons: false, override: [(context) => complete(context, known, latest.current.form)] }),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Script" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((it) => it.annotation(fromOutside))) {
            latest.current.onChange(state.doc.toString());
          }
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.eq(editor.state.toText(props.text))) return;
    const changes = { from: 0, to: editor.state.doc.length, insert: props.text };
    editor.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [props.text]);

  useEffect(() => {
    const editor = view.current;
    const marks = editor && props.faults?.flatMap((fault) => marked(editor.state.doc, fault, props.mild));
    if (marks) editor.dispatch(setDiagnostics(editor.state, marks));
  }, [JSON.stringify(props.faults)]);

  return <div class="editor" ref={parent} />;
}

/** From a fault's place to the end of its line, or the whole line if that would mark nothing. */
function marked(doc: Text, { place, message, hint }: Fault, mild: boolean): Diagnostic[] {
  if (!place) return [];
  const line = doc.line(Math.min(place.line, doc.lines));
  const from = line.from + place.column - 1;
  const said = hint ? `${message}\n${remedy(hint)}` : message;
  return [
    { from: from < line.to ? from : line.from, to: line.to, severity: mild ? "warning" : "error", message: said },
  ];
}
