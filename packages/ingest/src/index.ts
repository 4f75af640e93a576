export { Anonymizer } from "./redact/anonymizer.ts";
export { slim } from "./redact/slim.ts";
