/** npm runs this after it installs, and before it packs. */
import { setUp } from "./set-up.js";

await setUp({ forNpm: true });
