import { Monitor, Moon, Sun } from "lucide-react";
import { createSavedStore } from "../ui/store";

export const THEMES = [
  { value: "system", label: "Same as the system", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

export const theme = createSavedStore<(typeof THEMES)[number]["value"]>("theme", "system");

export function applyTheme() {
  document.documentElement.dataset.theme = theme.get();
}

theme.subscribe(applyTheme);
