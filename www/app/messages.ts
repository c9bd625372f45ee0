import { el } from "../ui/dom.js";

export interface NoticeAction {
  label: string;
  run(): void;
}

let hideTimer = 0;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hideNotice(): void {
  clearTimeout(hideTimer);
  document.getElementById("notices")?.replaceChildren();
}

/** Shows a passing message, in place of the last one, for long enough to read and act on. */
export function showNotice(text: string, action?: NoticeAction): void {
  const notice = el("div", { className: "notice card" }, el("span", {}, text));
  if (action) {
    const onclick = () => {
      hideNotice();
      action.run();
    };
    notice.append(el("button", { className: "button primary", onclick }, action.label));
  }
  hideNotice();
  document.getElementById("notices")?.append(notice);
  hideTimer = window.setTimeout(hideNotice, (action ? 8000 : 1500) + 50 * text.length);
}

export function hideFailure(): void {
  document.getElementById("failure")?.remove();
}

/** Covers the page with the reason why nothing can run. */
export function showFailure(error: unknown): void {
  const failure = el(
    "div",
    { id: "failure" },
    el("h1", {}, "This simulation cannot run"),
    el("p", {}, messageOf(error)),
  );
  failure.setAttribute("role", "alert");
  if (location.search || location.hash) {
    const target = window.parent === window ? "_self" : "_blank";
    failure.append(el("p", {}, el("a", { href: location.pathname, target }, "Open Jostle afresh")));
  }
  hideFailure();
  document.querySelector("main")?.append(failure);
}
