import type { Theme } from "@owlbear-rodeo/sdk";

export const THEMES: Record<Theme["mode"], Theme> = {
  DARK: {
    mode: "DARK",
    primary: { main: "#bb99ff", light: "#d2bdff", dark: "#826bb2", contrastText: "rgba(0, 0, 0, 0.87)" },
    secondary: { main: "#ee99ff", light: "#f1adff", dark: "#a66bb2", contrastText: "rgba(0, 0, 0, 0.87)" },
    background: { default: "#1e2231", paper: "#222639" },
    text: { primary: "#fff", secondary: "rgba(255, 255, 255, 0.7)", disabled: "rgba(255, 255, 255, 0.5)" },
  },
  LIGHT: {
    mode: "LIGHT",
    primary: { main: "#9966ff", light: "#ad84ff", dark: "#6b47b2", contrastText: "#fff" },
    secondary: { main: "#ee99ff", light: "#f1adff", dark: "#a66bb2", contrastText: "rgba(0, 0, 0, 0.87)" },
    background: { default: "#dde1ee", paper: "#f1f3f9" },
    text: {
      primary: "rgba(0, 0, 0, 0.87)",
      secondary: "rgba(0, 0, 0, 0.6)",
      disabled: "rgba(0, 0, 0, 0.38)",
    },
  },
};

export function paintPage(mode: Theme["mode"]): void {
  const { primary, background, text } = THEMES[mode];
  const { style } = document.documentElement;
  style.setProperty("--accent", mode === "DARK" ? primary.main : primary.dark);
  style.setProperty("--ground", background.default);
  style.setProperty("--paper", background.paper);
  style.setProperty("--text", text.primary);
  style.setProperty("--quiet", text.secondary);
}
