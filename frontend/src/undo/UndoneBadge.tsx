import { useTranslation } from "react-i18next";
import { Badge } from "@/ui";

/** Says how many of some changes have been taken back, if any have. */
export function UndoneBadge({ undone = 1, total = 1 }: { undone?: number; total?: number }) {
  const { t } = useTranslation("undo");
  if (undone === 0) return null;
  return (
    <Badge className="tabular-nums">{t(undone < total ? "turn.undone" : "turn.allUndone", { count: undone })}</Badge>
  );
}
