export { documentFor } from "./document.ts";
