// State that lives outside any component.

import { useLayoutEffect, useState } from "preact/hooks";

export class Signal<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private held: T) {}

  get value(): T {
    return this.held;
  }

  set(value: T): void {
    this.held = value;
    for (const listener of this.listeners) listener();
  }

  /** Calls back on each change, until the function returned is called. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

/** The signal's value. The component is drawn again when it changes. */
export function useSignal<T>(signal: Signal<T>): T {
  const [, redraw] = useState({});
  const { value } = signal;
  useLayoutEffect(() => {
    if (signal.value !== value) redraw({});
    return signal.listen(() => redraw({}));
  }, [signal]);
  return value;
}
