import type { Cause, Culprit, Side } from "../../model/causes.ts";
import { sumOf } from "../../model/collections.ts";
import { HOLDERS_MAX } from "../../model/limits.ts";
import { lengthOf } from "../../model/spans.ts";
import { withMessage } from "./naming.ts";
import { isCurrent, type Piece, type Scene, type Why } from "./why.ts";

type Explained = Piece & { why: Why };

/** The key with the most time. */
function longest<Key>(pieces: Explained[], keyOf: (piece: Explained) => Key): Explained[] {
  return [...Map.groupBy(pieces, keyOf).values()].reduce((a, b) => (sumOf(b, lengthOf) > sumOf(a, lengthOf) ? b : a));
}

/** Those of the telling piece first. While a wait lasts, those who held earlier are listed but not said to hold. */
function culpritsOf(telling: Explained, pieces: Explained[], isOngoing: boolean): Culprit[] {
  const culprits = new Map<string, Culprit>();
  for (const piece of [telling, ...pieces]) {
    for (const culprit of piece.why.by) {
      const key = `${culprit.kind} ${culprit.namespace} ${culprit.name || (piece === telling && culprits.size)}`;
      if (
        culprits.has(key) ||
        (!culprit.name && piece !== telling) ||
        (piece !== telling && culprits.size >= HOLDERS_MAX)
      )
        continue;
      culprits.set(key, isOngoing && piece !== telling ? { ...culprit, holds: undefined } : culprit);
    }
  }
  return [...culprits.values()];
}

/** Each code's total, longest first, in the words of the wait that lasts or else of the longest. */
export function totalsOf(scene: Scene, pieces: Piece[]): Cause[] {
  const explained = pieces.filter((piece): piece is Explained => piece.why !== undefined);
  if (!explained.length) return [];
  const causes = [...Map.groupBy(explained, ({ why }) => why.code).values()].map((own) => {
    const last = own.at(-1) as Explained;
    const isOngoing = isCurrent(scene, last);
    const onOneSide = longest(own, ({ why }): Side => why.side);
    const telling = isOngoing ? last : (longest(onOneSide, ({ why }) => why.summary)[0] as Explained);
    const { code, summary, detail, side } = telling.why;
    const by = culpritsOf(telling, own, isOngoing);
    return withMessage({
      code,
      side,
      ms: sumOf(own, lengthOf),
      summary,
      by,
      detail,
      nowMs: isOngoing ? scene.nowMs : undefined,
    });
  });
  return causes.sort((a, b) => b.ms - a.ms);
}
