import type { Preset } from "./preset.ts";
import { rocketChat } from "./rocket-chat/preset.ts";

/** Used when no document is named. */
export const DEFAULT_PRESET: Preset = rocketChat;

export const PRESETS: readonly Preset[] = [rocketChat];

export function presetNamed(name: string): Preset | undefined {
  return PRESETS.find((preset) => preset.name === name);
}
