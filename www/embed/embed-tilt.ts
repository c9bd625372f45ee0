import type { App } from "../app/app.js";
import { attachArrowKeys, createDial } from "../phone/dial.js";
import { createEnableButton, createExplanation } from "../phone/prompt.js";
import { Tilt } from "../phone/tilt.js";
import type { ArticleLink } from "./article-link.js";
import "../phone/tilt.css";

export function addTilt(
  app: App,
  article: ArticleLink,
  bar: HTMLElement,
  overlay: HTMLElement,
): void {
  const tilt = new Tilt(app);
  const { sensors } = tilt;
  attachArrowKeys(tilt);
  bar.lastElementChild?.before(createDial(tilt));
  overlay.prepend(createExplanation(tilt), createEnableButton(tilt));

  let wanted = false;
  const askForRelay = () => {
    const value = tilt.enabled && !sensors.direct && /running|paused/.test(app.state);
    if (value !== wanted) article.report({ jostle: "wants-tilt", value });
    wanted = value;
  };
  article.onTilt = (orientation, motion) => {
    sensors.relay(orientation, motion);
    askForRelay();
  };
  tilt.on("change", askForRelay);
  app.on("state", askForRelay);
  askForRelay();
}
