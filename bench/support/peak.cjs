// Loaded into a measured process, to tell its peak memory in kB and its CPU time in µs. Both cover all its threads.
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    require("node:fs").writeSync(3, `${maxRSS} ${userCPUTime + systemCPUTime}`);
  });
}
