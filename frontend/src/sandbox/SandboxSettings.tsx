/** The Sandbox section of Settings. */
export function SandboxSettings() {
  return null;
}
