import { Damage, TOO_DEEP } from "./damage.ts";
import { ALIASED_VALUES_MAX, NESTING_MAX } from "./limits.ts";

/** Refuses a value that is too deep to walk, or that has grown by aliases far past the `bytes` it was written in. */
export function checkExtent(value: unknown, bytes = Number.POSITIVE_INFINITY): void {
  let left = bytes + ALIASED_VALUES_MAX;
  function visit(inner: unknown, depth: number): void {
    if (left-- < 0) throw new Damage(`YAML aliases expand past the limit of ${ALIASED_VALUES_MAX} values`);
    if (typeof inner !== "object" || inner === null) return;
    if (depth === NESTING_MAX) throw new Damage(TOO_DEEP);
    for (const child of Object.values(inner)) visit(child, depth + 1);
  }
  visit(value, 0);
}
