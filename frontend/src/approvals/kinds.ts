import {
  Blocks,
  Eye,
  Globe,
  History,
  ListChecks,
  type LucideIcon,
  MessageCircleQuestion,
  Pencil,
  ShieldAlert,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import type { Kind } from "@/bridge/generated/approval";

export const kindIcons: Record<Kind, LucideIcon> = {
  escape: ShieldAlert,
  command: SquareTerminal,
  edit: Pencil,
  read: Eye,
  fetch: Globe,
  host: Globe,
  mcp: Blocks,
  question: MessageCircleQuestion,
  plan: ListChecks,
  tool: Wrench,
  uncovered: History,
  elicitation: Blocks,
};
