/**
 * V8 shares the machine code of a module among a process's threads, for as long
 * as one of them holds it. Held here, QuickJS is compiled and optimised once,
 * though each test starts threads of its own.
 */
import { engineModule } from "./runtime/sandbox/engine.ts";

engineModule();
