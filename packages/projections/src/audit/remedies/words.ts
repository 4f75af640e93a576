import type { Cause, Ledger, LostWork } from "@jobclock/engine";
import { type Advice, shellWord } from "../capture.ts";

/** The parts of a command, each safe to paste into a shell. */
export interface Words {
  ns: string;
  /** The first culprit of a kind. */
  named(kind: string): string | undefined;
  pod: string;
}

/** Its text has no full stop. */
export type Remedy<Subject> = (subject: Subject, words: Words) => Advice | undefined;

export const describe = (resource: string, name: string | undefined, ns?: string) =>
  name && `kubectl describe ${resource} ${name}${ns ? ` -n ${ns}` : ""}`;

export function wordsFor({ namespace, slots }: Ledger, { by, detail }: Cause | LostWork): Words {
  return {
    ns: shellWord(namespace, "NAMESPACE"),
    pod: shellWord(detail?.pod ?? slots[0]?.pod ?? "", "POD"),
    named(kind) {
      const name = by.find((culprit) => culprit.kind === kind)?.name;
      return name && shellWord(name, "NAME");
    },
  };
}
