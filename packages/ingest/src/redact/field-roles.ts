import { CONTEXT_KINDS, KINDS, POD_SHAPE, type Shape } from "@jobclock/engine";

function* fieldsIn(shape: Shape): Generator<[string, Shape]> {
  if (typeof shape !== "object") return;
  for (const [name, inner] of Object.entries(shape) as [string, Shape][]) {
    yield [name, inner];
    yield* fieldsIn(inner);
  }
}

const STORED = [POD_SHAPE, ...[...KINDS, ...CONTEXT_KINDS].map(({ keep }) => keep as Shape)].flatMap((shape) => [
  ...fieldsIn(shape),
]);
const valuesOf = (shape: Shape) => (shape as Record<string, Shape>)["*"];
const namesOf = (isMeant: (shape: Shape) => unknown) => STORED.flatMap(([name, shape]) => (isMeant(shape) ? name : []));

/** Labels, and what selects by them. */
export const LABEL_MAPS = new Set(["labels", ...namesOf((shape) => valuesOf(shape) === "string")]);

/** The stored fields whose keys come from the cluster, and so may be names. */
export const MAPS = new Set([...LABEL_MAPS, "annotations", ...namesOf(valuesOf)]);

/** Those that hold a quantity, or a map of quantities. */
export const QUANTITIES = new Set(namesOf((shape) => (valuesOf(shape) ?? shape) === "scalar"));
