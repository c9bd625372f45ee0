import type { Scene } from "../engine/scene.js";

const EXCERPT_REACH = 24;

/** A scene laid out for reading: a line for each key, and one for each material or listed thing. */
export function formatScene(scene: Scene): string {
  const block = (open: string, lines: string[], close: string) =>
    lines.length > 0 ? `${open}\n    ${lines.join(",\n    ")}\n  ${close}` : open + close;
  const member = (key: string, text: string) => `${JSON.stringify(key)}: ${text}`;
  const layOut = (key: string, value: unknown) => {
    if (key === "materials") {
      const lines = Object.entries(value as object).map(([name, material]) =>
        member(name, JSON.stringify(material)),
      );
      return block("{", lines, "}");
    }
    if (!Array.isArray(value) || typeof value[0] !== "object") return JSON.stringify(value);
    return block(
      "[",
      value.map((item) => JSON.stringify(item)),
      "]",
    );
  };
  const { version, title, description, size } = scene;
  const members = Object.entries(Object.assign({ version, title, description, size }, scene))
    .filter(([, value]) => value !== undefined && value.length !== 0)
    .map(([key, value]) => member(key, layOut(key, value)));
  return `{\n  ${members.join(",\n  ")}\n}\n`;
}

/** The part of a line around a fault, with a caret under it. Lines and columns count from 1. */
export function excerpt(text: string, line: number, column = 1): string | undefined {
  const source = text.split(/\r\n|\r|\n/, line)[line - 1];
  if (!source?.trim()) return undefined;
  const caret = Math.min(Math.max(column - 1, 0), source.length);
  const start = Math.max(0, caret - EXCERPT_REACH);
  const label = `${line} | `;
  const shown = source.slice(start, caret + EXCERPT_REACH).replace(/\t/g, " ");
  return `${label}${shown}\n${" ".repeat(label.length + caret - start)}^`;
}
