export { explanationIn } from "./signals.ts";
