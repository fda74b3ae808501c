/** A run that was turned away or cancelled has nothing to profile. One that timed out reports no fuel, yet ran. */
export function hasProfile(fuel: number | null, outcome: string): boolean {
  return fuel !== 0 || outcome === "timeout";
}
