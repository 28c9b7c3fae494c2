/** As a stopwatch shows it: `1:32.5`. */
export function stamp(seconds: number, decimals: number): string {
  const rounded = Math.round(seconds * 10 ** decimals) / 10 ** decimals;
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0")}`;
}
