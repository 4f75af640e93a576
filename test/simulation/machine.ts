import fsPromises from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import zlib from "node:zlib";

const atOnce = (work) => (bytes, options, done) => done(null, work(bytes, options));

/**
 * Puts the simulated clock, chance and disk under everything in this process, also under code that is given no clock.
 * Gives the function that undoes it.
 */
export function takeOverMachine({ clock, random, disk }): () => void {
  const replacements = [
    [Date, { now: clock.wallMs }],
    [performance, { now: clock.monotonicMs }],
    [Math, { random: random.next }],
    [fsPromises, disk.promises],
    [zlib, { brotliCompress: atOnce(zlib.brotliCompressSync), brotliDecompress: atOnce(zlib.brotliDecompressSync) }],
  ];
  const originals = replacements.map(([owner, parts]) => [
    owner,
    Object.fromEntries(Object.keys(parts).map((name) => [name, owner[name]])),
  ]);
  const install = (list) => {
    for (const [owner, parts] of list) Object.assign(owner, parts);
    syncBuiltinESMExports();
  };
  install(replacements);
  return () => install(originals);
}
