/** The whole left column, from New chat down to the links to other screens. */
export function Sidebar() {
  return null;
}
