export { listen, type Listener } from "./http/listen.ts";
export { embeddedFile } from "./on-demand.ts";
export { openRegistry, type Registry } from "./registry.ts";
export type { Caller, Service, Settings } from "./service.ts";
export { serveRegistry } from "./serving/serve.ts";
