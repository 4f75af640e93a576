// Pure views of one ledger. They run in a browser too.
export { adviceFor } from "./audit/advice.ts";
export type { Advice } from "./audit/capture.ts";
export type { Share } from "./audit/shares.ts";
export { gpuSecondsOf, type LedgerJson, ledgerToJson } from "./audit/to-json.ts";
export { verdictOf } from "./audit/verdict.ts";
export { lossSentence, lossTotalsOf, presentCauseOf } from "./audit/why.ts";
export { worstFirst } from "./audit/worst-first.ts";
