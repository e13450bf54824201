const kinds: [kind: string, pattern: RegExp][] = [
  ["computer", /^(localhost|127(\.\d+){3}|\[?::1]?)$/],
  ["network", /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|.+\.local)$/],
  ["address", /^[\d.]+$|:/],
  ["packages", /^(registry\.npmjs\.org|pypi\.org|files\.pythonhosted\.org|rubygems\.org|(index|static)\.crates\.io)$/],
];

/** Names the sentence, under `hosts`, that says what a host is. */
export function hostKind(host: string): string {
  return kinds.find(([, pattern]) => pattern.test(host))?.[0] ?? "site";
}
