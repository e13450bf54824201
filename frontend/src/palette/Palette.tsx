/** The command palette; mounted once. */
export function Palette() {
  return null;
}
