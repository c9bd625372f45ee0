export type Theme = "light" | "dark";

/** Calls `apply` now and on each change. Returns the setter: null follows the system. */
export function followTheme(apply: (theme: Theme) => void): (choice: Theme | null) => void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let chosen: Theme | null = null;
  const update = () => {
    const theme = chosen ?? (system.matches ? "dark" : "light");
    root.dataset.theme = theme;
    const background = theme === "dark" ? "#0b0e14" : "#eef0f4";
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", background);
    apply(theme);
  };
  system.addEventListener("change", update);
  update();
  return (choice) => {
    chosen = choice;
    update();
  };
}
