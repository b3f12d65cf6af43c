// CodeMirror as a component. Unless it takes a suggestion, Tab moves the focus, so that the keyboard is never trapped.
// Nothing is put in that was not asked for, so a script copied key by key from the book comes out as it is there.

import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyField, historyKeymap, redo, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { type Command, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { remedy } from "../controls";
import type { Fault, Form } from "../engine/protocol";
import { complete, functions, rhai, yaml } from "./rhai";

/** On a change that came from another tab, and so need not be reported. */
const fromOutside = Annotation.define<boolean>();

/** Each script's selection and history, kept while another script or screen is open. */
const resting = new Map<string, unknown>();
const FIELDS = { history: historyField };

/** Enter takes a suggestion only once an arrow key has picked it. Tab takes that one, or else the first. */
const takeSuggestion: Command = (view) =>
  acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

export interface Props {
  /** Tells this script from others, for its history. */
  id?: string;
  text: string;
  isYaml?: boolean;
  /** The faults in the text, or undefined while they are being looked for. */
  faults: Fault[] | undefined;
  /** Whether they are only warnings. */
  mild: boolean;
  definitions: string;
  form: Form | undefined;
  onChange: (text: string) => void;
}

export function CodeMirror(props: Props) {
  const [parent, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(props)];
  latest.current = props;

  useLayoutEffect(() => {
    const known = functions(props.definitions);
    const config = {
      doc: props.text,
      extensions: [
        [
          props.isYaml ? yaml : rhai,
          lintGutter(),
          lineNumbers(),
          highlightActiveLine(),
          history(),
          EditorView.lineWrapping,
        ],
        [indentUnit.of(props.isYaml ? "  " : "    "), indentOnInput(), bracketMatching()],
        autocompletion({
          icons: false,
          selectOnOpen: false,
          interactionDelay: 0,
          override: props.isYaml ? [] : [(context) => complete(context, known, latest.current.form)],
        }),
        keymap.of([{ key: "Tab", run: takeSuggestion }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": props.isYaml ? "Text" : "Script", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((it) => it.annotation(fromOutside))) {
            latest.current.onChange(state.doc.toString());
          }
        }),
      ],
    };
    const rested = props.id === undefined ? undefined : resting.get(props.id);
    const state = rested ? EditorState.fromJSON(rested, config, FIELDS) : EditorState.create(config);
    const editor = new EditorView({ parent: parent.current ?? undefined, state });
    view.current = editor;
    return () => {
      if (props.id !== undefined) resting.set(props.id, editor.state.toJSON(FIELDS));
      editor.destroy();
    };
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

  // A phone has no keys for these.
  const key = (label: string, command: Command) => (
    <button type="button" class="quiet" onClick={() => view.current && command(view.current)}>
      {label}
    </button>
  );
  return (
    <div>
      <div class="editor" ref={parent} />
      <div class="row editing">
        {key("Undo typing", undo)}
        {key("Redo", redo)}
      </div>
    </div>
  );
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
