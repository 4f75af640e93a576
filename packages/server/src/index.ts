export { serve } from "./serve.ts";
export type * from "./settings.ts";
