export { isSelected } from "./selection.ts";
