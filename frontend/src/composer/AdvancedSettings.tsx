/** The Advanced section of Settings. */
export function AdvancedSettings() {
  return null;
}
