import {
  AppWindow,
  CircleStop,
  Clock,
  CloudDownload,
  CloudUpload,
  Cog,
  Eye,
  FolderInput,
  GitBranch,
  Globe,
  Info,
  KeyRound,
  LockKeyhole,
  type LucideIcon,
  PackageMinus,
  PackagePlus,
  Pencil,
  Trash2,
  UserCog,
} from "lucide-react";
import type { Effect, Kind } from "@/bridge/generated/command";

interface Look {
  icon: LucideIcon;
  /** Hard to take back, wherever it happens. */
  grave?: boolean;
  /** Its targets are files. */
  paths?: boolean;
  /** It has no target. */
  bare?: boolean;
}

/** Every kind of effect, the weightiest first. */
const looks: Record<Kind, Look> = {
  administrator: { icon: UserCog, grave: true, bare: true },
  runsDownloaded: { icon: CloudDownload, grave: true },
  deletes: { icon: Trash2, grave: true, paths: true },
  uploads: { icon: CloudUpload, grave: true },
  changesSystem: { icon: Cog, grave: true },
  uninstalls: { icon: PackageMinus },
  installs: { icon: PackagePlus },
  stops: { icon: CircleStop },
  moves: { icon: FolderInput, paths: true },
  changes: { icon: Pencil, paths: true },
  permissions: { icon: LockKeyhole, paths: true },
  changesHistory: { icon: GitBranch, paths: true },
  contacts: { icon: Globe },
  keepsRunning: { icon: Clock, bare: true },
  opens: { icon: AppWindow },
  readsVariables: { icon: KeyRound, bare: true },
  reads: { icon: Eye, paths: true },
  inspects: { icon: Info, bare: true },
};

export interface EffectGroup extends Look {
  kind: Kind;
  effects: Effect[];
}

/** One group for each kind. Within it, what lies outside the folder comes first. */
export function groupEffects(effects: readonly Effect[]): EffectGroup[] {
  const sorted = [...effects].sort((a, b) => Number(b.outside ?? false) - Number(a.outside ?? false));
  return (Object.keys(looks) as Kind[])
    .map((kind) => ({ kind, ...looks[kind], effects: sorted.filter((effect) => effect.kind === kind) }))
    .filter((group) => group.effects.length > 0);
}
