// Runs in a worker. It is sent the compiled engine and a request, and sends back the reply.

import init, { answer } from "linstock-web";

export interface Job {
  module: WebAssembly.Module;
  request: string;
}

/** After a crash the engine's memory cannot be trusted, and the worker must be replaced. */
export type Outcome = { reply: string } | { crash: string };

async function work({ module, request }: Job): Promise<Outcome> {
  try {
    await init({ module_or_path: module });
    return { reply: answer(request) };
  } catch (error) {
    return { crash: String(error) };
  }
}

addEventListener("message", (event: MessageEvent<Job>) => {
  void work(event.data).then((outcome) => {
    postMessage(outcome);
  });
});
