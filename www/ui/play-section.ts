import type { App } from "../app/app.js";
import { presentMoment } from "../app/scene-to-share.js";
import type { Editor } from "../editor/editor.js";
import { materialChips } from "../editor/material-chips.js";
import type { Commands } from "./commands.js";
import { el } from "./dom.js";
import { button, choice, heading, labelled } from "./fields.js";
import { MINUS, PLUS, SLIDERS, STOP } from "./icons.js";
import type { Panel } from "./panel.js";
import { commandButton } from "./shortcuts.js";
import { settingSlider } from "./slider.js";

const SPEEDS = { "0.05": "1/20", "0.1": "1/10", "0.25": "1/4", "0.5": "1/2", "1.0": "Full" };

export function mountPlaySection(app: App, panel: Panel, commands: Commands, editor: Editor): void {
  const speed = choice("Slow motion", SPEEDS, (value) => {
    app.timeScale = Number(value);
  });
  speed.set("1.0");

  const restore = button("Restore settings", () =>
    app.attempt(() => {
      // One restitution has replaced each material's own, and only a load brings those back.
      const moment = presentMoment(app);
      app.settings.forget();
      return app.load(moment, { name: app.name, reason: "edit", start: app.scene });
    }),
  );
  const showRestore = () => {
    restore.disabled = !app.settings.changed;
  };
  app.on("settings", showRestore);
  showRestore();

  panel
    .addSection({ id: "play", title: "Physics", icon: SLIDERS })
    .append(
      settingSlider(app, "gravity"),
      settingSlider(app, "restitution"),
      settingSlider(app, "drag"),
      speed.element,
      heading("Pouring"),
      materialChips(app, editor),
      settingSlider(app, "pourRate"),
      settingSlider(app, "pourSpeed"),
      labelled(
        "Particles",
        commandButton(commands.remove, MINUS),
        commandButton(commands.add, PLUS),
      ),
      labelled(
        "Particle size",
        commandButton(commands.smaller, MINUS),
        commandButton(commands.larger, PLUS),
      ),
      el("div", { className: "row even" }, restore, button("Quit", commands.quit.run, STOP)),
    );
}
