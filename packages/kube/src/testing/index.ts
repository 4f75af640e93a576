export { FakeApiServer } from "./fake-api-server.ts";
export { VirtualClock } from "./virtual-clock.ts";
