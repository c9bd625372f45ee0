// The full page: everything that an embed does without.
import type { App } from "../app/app.js";
import { Panel } from "./panel.js";

/** Opens the first scene with `openAddress`, and puts the controls around it. */
export async function openPage(app: App, openAddress: () => Promise<void>): Promise<void> {
  await openAddress();
  const panel = new Panel();
  panel.floating = app.address.embed;
}
