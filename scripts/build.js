import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";

/** Names this build of the engine and of what stores its results, so that a cache written by another one is rebuilt. */
function engineBuild(root) {
  const files = ["engine/src", "log/src", "projections/src", "store/src"]
    .map((folder) => join(root, "packages", folder))
    .flatMap((source) => readdirSync(source, { recursive: true }).map((file) => join(source, file)))
    .filter((file) => /(?<!\.test)\.ts$/.test(file));
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

/** One script and one style sheet with the font inside, which the command puts into each page that it writes or serves. */
const buildPage = (root) =>
  esbuild.build({
    absWorkingDir: root,
    entryPoints: [
      { in: "packages/web/src/main.tsx", out: "page" },
      { in: "packages/web/src/styles/page.css", out: "page" },
    ],
    outdir: "dist",
    bundle: true,
    minify: true,
    format: "esm",
    loader: { ".woff2": "dataurl" },
    metafile: true,
    logLevel: "warning",
  });

/** The bundles hold other people's code, whose licences ask to be passed on with it. */
function licensesOf(root, builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (file) => readFileSync(join(root, folder, file), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(join(root, folder)).filter((file) => /^(licen[sc]e|notice)/i.test(file));
    return [`== ${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
  });
  return notices.join("\n\n");
}

/** Node can import only fp-ts's CommonJS build, which a bundle has to take whole. That would slow every command's start. */
const FP_TS_AS_MODULES = {
  name: "fp-ts as modules",
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^fp-ts\/lib\// }, ({ path, kind, resolveDir }) =>
      resolve(path.replace("/lib/", "/es6/"), { kind, resolveDir }),
    );
  },
};

export async function build(root) {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  rmSync(join(root, "dist"), { recursive: true, force: true });
  const page = await buildPage(root);
  const command = await esbuild.build({
    absWorkingDir: root,
    entryPoints: {
      jobclock: "packages/cli/src/main.ts",
      library: "packages/cli/src/library.ts",
      "parse-worker": "packages/ingest/src/files/threads/parse-worker.ts",
      "store-worker": "packages/store/src/threads/store-worker.ts",
    },
    outdir: "dist",
    bundle: true,
    // Each command loads only its own chunks, which keeps `audit` quick to start.
    splitting: true,
    // Less to read at each start. Names stay, for stack traces and profiles.
    minifyWhitespace: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node26",
    plugins: [FP_TS_AS_MODULES],
    define: {
      JOBCLOCK_VERSION: JSON.stringify(manifest.version),
      JOBCLOCK_ENGINE_BUILD: JSON.stringify(engineBuild(root)),
      "process.env.NODE_ENV": '"production"',
    },
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync(join(root, "dist/licenses.txt"), licensesOf(root, [page, command]));
}
