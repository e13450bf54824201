import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "./Dialog";

interface EnlargeableProps {
  name: string;
  source?: string;
  className?: string;
  /** The small picture. */
  children: ReactNode;
}

/** A picture that a click shows as large as the window allows. */
export function Enlargeable({ name, source, className, children }: EnlargeableProps) {
  const { t } = useTranslation("ui");
  const [enlarged, setEnlarged] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label={t("enlarge", { name })}
        onClick={() => setEnlarged(true)}
        className={clsx("max-w-full cursor-zoom-in", className)}
      >
        {children}
      </button>
      <Dialog open={enlarged} title={name} size="xl" onClose={() => setEnlarged(false)}>
        <img src={source} alt={name} className="mx-auto max-h-[calc(100vh-9rem)] rounded-lg border bg-paper" />
      </Dialog>
    </>
  );
}
