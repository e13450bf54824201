import type { ReactNode } from "react";

/**
 * A link that the shell hands to the system's browser; its tooltip says where it really leads.
 * Any address but a web or mail one stays plain text.
 */
export function ExternalLink({ href, children }: { href: string; children: ReactNode }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{children}</span>;
  return (
    <a
      href={href}
      title={href}
      draggable={false}
      className="rounded-xs text-accent-ink underline decoration-accent-ink/40 underline-offset-2 hover:decoration-accent-ink"
    >
      {children}
    </a>
  );
}
