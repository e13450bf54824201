/** Forces "light" or "dark"; any other choice follows the system. */
export function setTheme(choice: string): void {
  document.documentElement.dataset.theme = choice;
}
