// Light or dark. The page follows the device unless the reader has picked the other.

import { useState } from "preact/hooks";
import * as v from "valibot";

import { setSetting, setting } from "../store/settings";

const KEY = "theme";
const Theme = v.picklist(["light", "dark"]);

function deviceTheme() {
  return matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
}

export function restoreTheme(): void {
  document.documentElement.style.colorScheme = setting(KEY, Theme) ?? "";
}

export function ThemeSwitch() {
  const [theme, setTheme] = useState(() => setting(KEY, Theme) ?? deviceTheme());
  const other = theme === "dark" ? "light" : "dark";
  const flip = () => {
    const picked = other === deviceTheme() ? undefined : other;
    setSetting(KEY, picked);
    document.documentElement.style.colorScheme = picked ?? "";
    setTheme(other);
  };
  return (
    <button
      type="button"
      class="quiet"
      aria-label={`Use the ${other} theme`}
      title={`Use the ${other} theme`}
      onClick={flip}
    >
      <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="2" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
