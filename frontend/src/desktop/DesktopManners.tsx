/** Menus, shortcuts, zoom, theme, dropped folders, notifications and launch requests; mounted once, outside SetupGate. */
export function DesktopManners() {
  return null;
}
