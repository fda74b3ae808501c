export { openRegistry, type Registry } from "./registry.ts";
export type { Caller, Service } from "./service.ts";
export { serveRegistry } from "./serving/serve.ts";
