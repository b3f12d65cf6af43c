// A slow device, to bring out races. With LAG_MS=400, the page's storage and engine each answer up to that much late.

const LAG_MS = Number(process.env.LAG_MS ?? 0);

/** Runs in the page. Each source's events keep their order. */
function lag(most: number): void {
  const turns = new WeakMap<object, Promise<void>>();
  const late = (source: object, act: () => void) => {
    const due = new Promise((resolve) => setTimeout(resolve, Math.random() ** 2 * most));
    turns.set(source, Promise.all([turns.get(source), due]).then(act));
  };
  IDBTransaction.prototype.addEventListener = function (this: IDBTransaction, type: string, hear: EventListener) {
    EventTarget.prototype.addEventListener.call(this, type, (event) => late(this.db, () => hear(event)));
  };
  window.Worker = class extends Worker {
    override postMessage(message: unknown) {
      late(this, () => super.postMessage(message));
    }
  };
}

/** A file of the book, as a slow device would run it. */
export function lagging(path: string, content: string | Buffer): string | Buffer {
  return LAG_MS > 0 && path === "play/page.js" ? `(${String(lag)})(${LAG_MS});${String(content)}` : content;
}
