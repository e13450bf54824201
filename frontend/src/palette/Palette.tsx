import { useState } from "react";
import { useAction } from "@/state/actions";
import { deferred } from "@/ui";

const PaletteDialog = deferred(async () => (await import("./PaletteDialog")).PaletteDialog, null);

/** The command palette; mounted once. */
export function Palette() {
  const [open, setOpen] = useState(false);
  useAction({ id: "palette.open", label: "palette:title", shortcut: "mod+k", hidden: true, run: () => setOpen(true) });
  return open ? <PaletteDialog onClose={() => setOpen(false)} /> : null;
}
