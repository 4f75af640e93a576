// Apart from the package's index, so that an audit of files does not load SQLite.
export { PackingFold } from "./packing-fold.ts";
