// The page follows the system's theme until the user chooses the other one.
import { setSetting, setting } from "../project/storage";
import { byId } from "./dom";

export type Theme = "light" | "dark";

const system = matchMedia("(prefers-color-scheme: dark)");
const listeners: (() => void)[] = [];
let chosen = setting("theme");

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function systemTheme(): Theme {
  return system.matches ? "dark" : "light";
}

function otherTheme(): Theme {
  return theme() === "dark" ? "light" : "dark";
}

export function theme(): Theme {
  return chosen === "light" || chosen === "dark" ? chosen : systemTheme();
}

export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
}

export function setUpTheme(): void {
  const toggle = byId("theme");
  const apply = (): void => {
    document.documentElement.dataset.theme = theme();
    toggle.title = toggle.ariaLabel = `Switch to the ${otherTheme()} theme`;
    listeners.forEach((listener) => listener());
  };
  toggle.onclick = () => {
    chosen = otherTheme() === systemTheme() ? "system" : otherTheme();
    setSetting("theme", chosen);
    apply();
  };
  system.onchange = apply;
  apply();
}
