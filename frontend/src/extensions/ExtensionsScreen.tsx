/** The Extensions screen. */
export function ExtensionsScreen() {
  return null;
}
