// The shapes of the HTTP API, shared by the service and the page. Everything here runs in a browser.
export * from "./filter.ts";
export * from "./health.ts";
export * from "./responses.ts";
export * from "./search.ts";
