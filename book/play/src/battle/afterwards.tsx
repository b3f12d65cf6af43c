// What a battle leaves behind: its report, and its survivors.

import { Faults } from "../controls";
import { saveFile } from "../files";
import { Bar } from "./game";
import { fileName } from "./kept";
import { keepScenario } from "./scenarios";
import { type Session, useAdvice } from "./session";

export function Afterwards({ session, back }: { session: Session; back: string }) {
  const { title, standing } = session.view;
  const report = useAdvice(session, { to: "report" });
  const survivors = useAdvice(session, { to: "survivors" });
  const [written, next] = [report.answer, survivors.answer];
  return (
    <main class="game report">
      <Bar back={back} title={`Report: ${title}`} caption={standing} />
      <div class="chips">
        {written && (
          <>
            <button type="button" onClick={() => saveFile({ name: fileName(title, "html"), text: written.html })}>
              Save as a page
            </button>
            <button type="button" onClick={() => saveFile({ name: fileName(title, "md"), text: written.markdown })}>
              Save as Markdown
            </button>
          </>
        )}
        {next && (
          <>
            <button
              type="button"
              onClick={() => saveFile({ name: fileName(`${title} survivors`, "yaml"), text: next })}
            >
              Save the survivors
            </button>
            <button
              type="button"
              class="primary"
              onClick={() =>
                void keepScenario(
                  { name: fileName(`${title} survivors`, "yaml"), text: next, setup: session.battle.setup },
                  "new",
                )
              }
            >
              Fight on with them
            </button>
          </>
        )}
        {[report.fault, survivors.fault].map((fault) => fault && <Faults key={fault.message} fault={fault} />)}
      </div>
      {written && <iframe title="The report" sandbox="" srcdoc={written.html} />}
    </main>
  );
}
