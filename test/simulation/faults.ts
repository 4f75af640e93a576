const MINUTE_MS = 60_000;
const SKEWS_MS = [700, 3000, 10 * MINUTE_MS, 180 * MINUTE_MS, 1440 * MINUTE_MS, 365 * 1440 * MINUTE_MS];
const WATCHED = ["pods", "jobs", "events"];

export const someSkewMs = (random) => random.pick(SKEWS_MS) * random.pick([1, -1]);

/** Keeps the service down until the function that it gives is called. */
function holdDown(world) {
  world.holds++;
  return () => world.holds--;
}

/** Each begins a fault, and gives the function that ends it. */
export const FAULTS = {
  "the machine's clock steps"({ clock, random }) {
    clock.skewMs = someSkewMs(random);
    return () => (clock.skewMs = 0);
  },

  "one watch freezes"({ server, random, trace }) {
    const plural = random.pick(WATCHED);
    trace(`fault: of ${plural}`);
    server.freeze(plural);
    return () => server.thaw(plural);
  },

  "a right is lost"({ server, random, trace }) {
    const plural = random.pick([...WATCHED, "nodes"]);
    trace(`fault: to ${plural}`);
    server.forbidden.add(plural);
    return () => server.forbidden.delete(plural);
  },

  "every request fails"({ server, random }) {
    server.failWith = random.pick([401, 429, 503]);
    return () => (server.failWith = undefined);
  },

  "versions expire"({ server }) {
    server.expireVersions();
    server.dropConnections();
    return () => server.expireVersions();
  },

  "the API server restarts"({ server }) {
    server.failWith = 0;
    server.dropConnections();
    return () => {
      server.expireVersions();
      server.failWith = undefined;
    };
  },

  "the disk is full"({ disk }) {
    disk.isFull = true;
    return () => (disk.isFull = false);
  },

  "the service is stopped"(world) {
    world.service.stop();
    return holdDown(world);
  },

  "the service crashes"(world) {
    world.service.crash();
    return holdDown(world);
  },

  "the service crashes within an append"({ disk, service, random }) {
    let stepsLeft = random.between(1, 6);
    disk.onStep = () => --stepsLeft === 0 && service.crash();
    return () => (disk.onStep = () => {});
  },

  "the service crashes just after a write to the cluster"(world) {
    world.crashesAfterWrite = true;
    return () => (world.crashesAfterWrite = false);
  },
};
