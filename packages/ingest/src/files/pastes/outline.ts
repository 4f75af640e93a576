import { formatInstant, instant } from "@jobclock/engine";

/** One line of `kubectl describe`, and the lines that are indented beneath it. */
export interface Entry {
  text: string;
  key?: string;
  value: string;
  children: Entry[];
}

const TAB_WIDTH = 8;
const NOTHING = /^<(none|unset|nil|unknown)>$/;

export function outlineOf(lines: string[]): Entry {
  const root: Entry = { text: "", value: "", children: [] };
  const open = [{ entry: root, indent: -1 }];
  for (const line of lines) {
    const text = line.trim();
    if (!text) continue;
    const indent = line.slice(0, line.indexOf(text)).replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
    const colon = text.search(/:(\s|$)/);
    const key = colon > 0 ? text.slice(0, colon) : undefined;
    const entry = { text, key, value: text.slice(colon + 1).trim(), children: [] };
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    open.at(-1)?.entry.children.push(entry);
    open.push({ entry, indent });
  }
  return root;
}

export const entryAt = (parent: Entry | undefined, key: string): Entry | undefined =>
  parent?.children.find((child) => child.key === key);

export function textAt(parent: Entry | undefined, key: string): string | undefined {
  const value = entryAt(parent, key)?.value;
  return value && !NOTHING.test(value) ? value : undefined;
}

export function numberAt(parent: Entry | undefined, key: string): number | undefined {
  const number = Number.parseInt(textAt(parent, key) ?? "", 10);
  return Number.isNaN(number) ? undefined : number;
}

/** kubectl writes `Mon, 04 Jan 2027 14:43:56 +0000`. */
export const RFC_1123 = /\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d [+-]\d{4}/;

export function timestampOf(text: string | undefined): string | undefined {
  const ms = instant(RFC_1123.exec(text ?? "")?.[0]);
  return ms === undefined ? undefined : formatInstant(ms);
}

export const timeAt = (parent: Entry | undefined, key: string) => timestampOf(textAt(parent, key));

/** A value that goes on over several lines, as labels and tolerations do. */
export function listAt(parent: Entry | undefined, key: string): string[] {
  const first = textAt(parent, key);
  return first ? [first, ...(entryAt(parent, key)?.children.map(({ text }) => text) ?? [])] : [];
}

/** Labels are `key=value`, and so were annotations before they became `key: value`. */
export function pairsAt(parent: Entry | undefined, key: string): Record<string, string> | undefined {
  const pairs = listAt(parent, key)
    .flatMap((text) => (/^[^\s,]+=[^\s,]*(,[^\s,]+=[^\s,]*)+$/.test(text) ? text.split(",") : text))
    .map((text) => /^([\w./-]+)(?:=|: +)(.*)/.exec(text)?.slice(1))
    .filter((pair) => pair !== undefined);
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

/** The `name: value` lines beneath a key, such as a container's limits. */
export function mapAt(parent: Entry | undefined, key: string): Record<string, string> | undefined {
  const children = entryAt(parent, key)?.children;
  return children && Object.fromEntries(children.map((child) => [child.key, child.value]));
}

export function metadataOf(outline: Entry) {
  const [kind, name] = (textAt(outline, "Controlled By") ?? textAt(outline, "Controllers"))?.split("/") ?? [];
  return {
    name: textAt(outline, "Name"),
    namespace: textAt(outline, "Namespace"),
    labels: pairsAt(outline, "Labels"),
    annotations: pairsAt(outline, "Annotations"),
    ownerReferences: kind && name ? [{ kind, name, controller: true }] : undefined,
  };
}
