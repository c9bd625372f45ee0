/** Whether a key press belongs to the focused control, an open dialog or the browser, and so is not a shortcut. */
export function takesKeys(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  return controlTakesKey(event);
}

/** Like `takesKeys`, for shortcuts that have a modifier of their own. */
export function controlTakesKey({ target, key }: KeyboardEvent): boolean {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("input[type=range], input[type=radio]"))
    return /^(Arrow|Page|Home$|End$| $)/.test(key);
  if (target.matches("button, summary, a, input[type=checkbox], input[type=color]")) {
    return key === " " || key === "Enter";
  }
  return target.matches("input, select, textarea");
}
