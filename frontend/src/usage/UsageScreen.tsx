/** The Usage screen. */
export function UsageScreen() {
  return null;
}
