/** What an open project needs of Monaco. Import it through loading.ts. */
export { Document } from "./document.ts";
export { Libraries } from "./libraries.ts";
export { monaco } from "./monaco.ts";
export { loadSandboxTypes, recheckTypes } from "./sandbox-types.ts";
