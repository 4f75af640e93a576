import { setFlagsFromString } from "node:v8";
import { HEAP_GROWTH_PERCENT } from "../limits.ts";

/** Collecting often would otherwise discard the compiled code for objects of which none happens to be alive. */
const KEEP_COMPILED_CODE = "--retain-maps-for-n-gc=1000";

/**
 * V8 lets its heap grow to as much as four times what is in use before it collects, by how fast the machine has been
 * lately. The kernel kills by resident size, so a process that runs for months needs a bound that does not wander.
 */
export const boundHeapGrowth = (percent = HEAP_GROWTH_PERCENT): void =>
  setFlagsFromString(`--heap-growing-percent=${percent} ${KEEP_COMPILED_CODE}`);
