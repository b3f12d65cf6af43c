// Keys for a number: one for each where there are few, and otherwise a pad of digits. The keyboard's digits work too.

import { useLayoutEffect, useState } from "preact/hooks";

const MOST_KEYS = 20;
const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

interface Props {
  label: string;
  range: [least: number, most: number];
  /** The only numbers in the range that will do, if they are known. */
  only?: number[];
  onPick: (number: number) => void;
}

export function NumberKeys({ label, range: [least, most], only = [], onPick }: Props) {
  const [digits, setDigits] = useState("");
  const count = most - least + 1;
  const keys = only.length > 0 || count > MOST_KEYS ? only : Array.from({ length: count }, (_, at) => least + at);
  /** A D10 shows 0 for 10, and a D100 shows 00 for 100. */
  const read = (digits: string) => (least === 1 && `1${digits}` === String(most) && !Number(digits) ? most : +digits);
  const fits = (digits: string) =>
    /\d/.test(digits) &&
    (keys.length > 0 ? keys.includes(read(digits)) : least <= read(digits) && read(digits) <= most);
  const pick = (number: number) => {
    setDigits("");
    onPick(number);
  };
  // A number is taken as soon as no further digit could be part of it.
  const type = (digit: string) => {
    const next = digits + digit;
    const bound = next.startsWith("-") ? -least : most;
    const width = String(bound).length - Number(least === 1 && /^10+$/.test(String(most)));
    const mayBeMost = width > 1 && `${next}0` === String(most);
    const isWhole = Math.abs(+next) * 10 > bound || (next.replace("-", "").length >= width && !mayBeMost);
    if (!isWhole) setDigits(next);
    else if (fits(next)) pick(read(next));
    else setDigits("");
  };
  const enter = () => fits(digits) && pick(read(digits));

  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const { key, target, ctrlKey, altKey, metaKey } = event;
      const isTyping = target instanceof Element && target.closest("input, select, textarea, [contenteditable]");
      if (isTyping || ctrlKey || altKey || metaKey) return;
      if (DIGITS.includes(key)) type(key);
      else if (key === "-" && least < 0) setDigits("-");
      else if (digits && key === "Backspace") setDigits(digits.slice(0, -1));
      else if (digits && (key === "Enter" || key === " ")) enter();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const key = (text: string, onClick: () => void, name?: string) => (
    <button type="button" key={text} aria-label={name} onClick={onClick}>
      {text}
    </button>
  );
  const isPad = keys.length === 0;
  return (
    <div class={isPad || keys.length % 5 === 0 ? "keys fives" : "keys"} role="group" aria-label={label}>
      {keys.map((number) => key(String(number), () => pick(number)))}
      {isPad && DIGITS.map((digit) => key(digit, () => type(digit)))}
      {(isPad || digits) && (
        <div class="row entry">
          {least < 0 && key("−", () => setDigits("-"), "Minus")}
          <output aria-label="Number so far">{digits || <small>{`${least} to ${most}`}</small>}</output>
          {key("⌫", () => setDigits(digits.slice(0, -1)), "Rub out a digit")}
          <button type="button" disabled={!fits(digits)} onClick={enter}>
            Enter
          </button>
        </div>
      )}
    </div>
  );
}
