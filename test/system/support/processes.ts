import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { until } from "./until.ts";

const CLI = fileURLToPath(new URL("../../../dist/jobclock.js", import.meta.url));
const OUTPUT_CHARS_MAX = 64 * 2 ** 20;

const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** From below the range of outgoing connections, so that it is still free when a server restarts on it. */
export function freePort(): Promise<number> {
  return until(async () => {
    const port = randomInt(10_000, 32_000);
    const server = createServer().listen(port, "127.0.0.1");
    await once(server, "listening");
    await once(server.close(), "close");
    return port;
  });
}

/** Starts a program and gathers its output. `exited` gives the exit status, or the signal's name. */
export function start(program: string, args: string[], { env = {}, input = undefined, ...options } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, ...options });
  running.add(child);
  child.stdin.on("error", () => undefined).end(input);
  const started = {
    child,
    stdout: "",
    stderr: "",
    exited: once(child, "close").then(([code, signal]) => {
      running.delete(child);
      return code ?? signal;
    }),
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return started.exited;
    },
    /** Waits until either stream has shown this. */
    async says(pattern: RegExp) {
      const hasSaid = () => pattern.test(started.stdout + started.stderr);
      await until(() => hasSaid() || !running.has(child), `${pattern}`).catch(() => undefined);
      if (!hasSaid()) throw new Error(`${program} never said ${pattern}:\n${started.stderr.slice(-2000)}`);
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      if (started[stream].length < OUTPUT_CHARS_MAX) started[stream] += text;
    });
  }
  return started;
}

/** Runs a program to its end. */
export async function run(program: string, args: string[], options = {}) {
  const started = start(program, args, options);
  const status = await started.exited;
  return { status, stdout: started.stdout, stderr: started.stderr };
}

/** The built command. It never finds the cluster of whoever runs the tests: give it `kubeconfig`. */
const jobclockWith =
  (launch) =>
  (args: string[], { kubeconfig = "/dev/null", env = {}, ...options } = {}) =>
    launch(process.execPath, [CLI, ...args], {
      ...options,
      env: { KUBECONFIG: kubeconfig, KUBERNETES_SERVICE_HOST: "", ...env },
    });

export const startJobclock = jobclockWith(start);
export const runJobclock = jobclockWith(run);
