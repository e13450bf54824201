import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CirclePause,
  KeyRound,
  Lock,
  type LucideIcon,
  RotateCw,
} from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Server, ServerForm, Status } from "@/bridge/generated/extension";
import { errorMessage } from "@/i18n";
import { Badge, Button, Checkbox, Code, Disclosure, MenuItem, Notice, type Tone, toast, toastError } from "@/ui";
import { Entry, EntryMenu, EntrySwitch } from "../Entry";

const looks: Record<Status, { tone: Tone; icon: LucideIcon }> = {
  connected: { tone: "success", icon: CircleCheck },
  failed: { tone: "attention", icon: CircleAlert },
  "needs-auth": { tone: "attention", icon: KeyRound },
  pending: { tone: "neutral", icon: CircleDashed },
  disabled: { tone: "neutral", icon: CirclePause },
};

interface ServerEntryProps {
  folder: string;
  server: Server;
  onEdit: (form: ServerForm) => void;
}

export function ServerEntry({ folder, server, onEdit }: ServerEntryProps) {
  const { t } = useTranslation("extensions");
  const [reconnecting, setReconnecting] = useState(false);
  const { name, title, form } = server;
  const detail = server.error ?? server.problem?.detail;
  const status = reconnecting ? "pending" : server.status;

  async function reconnect() {
    setReconnecting(true);
    await Extensions.Reconnect(folder, name).catch(toastError);
    setReconnecting(false);
  }

  const signIn = () => Extensions.SignIn(folder, name).then(() => toast(t("servers.inBrowser")), toastError);

  const controls = server.switch ? (
    <>
      {status === "failed" && server.problem?.code !== "extensions:managed" && (
        <Button size="sm" onClick={reconnect}>
          {t("servers.reconnect")}
        </Button>
      )}
      {status === "needs-auth" && (
        <Button size="sm" variant="primary" onClick={signIn}>
          {t("servers.signIn")}
        </Button>
      )}
      <EntryMenu
        title={title}
        onEdit={form && (() => onEdit(form))}
        removal={form && { warning: t("servers.removeWarning"), run: () => Extensions.RemoveServer(form.id) }}
      >
        {status === "connected" && (
          <MenuItem icon={RotateCw} onSelect={reconnect}>
            {t("servers.reconnect")}
          </MenuItem>
        )}
      </EntryMenu>
      <EntrySwitch folder={folder} title={title} entry={server} />
    </>
  ) : (
    <Lock role="img" aria-label={t("readOnly")} className="text-ink-faint" />
  );
  return (
    <Entry
      title={title}
      origin={server.origin}
      description={server.target && <code className="text-xs">{server.target}</code>}
      badges={<Badge {...looks[status]}>{t(`servers.status.${status}`)}</Badge>}
      controls={controls}
    >
      {!reconnecting && server.problem && <Notice>{errorMessage(server.problem)}</Notice>}
      {status === "needs-auth" && !server.switch && <Notice>{t("servers.signInThere")}</Notice>}
      {!reconnecting && detail && <Code className="text-ink-soft">{detail}</Code>}
      {server.tools.length > 0 && <Tools server={server} />}
    </Entry>
  );
}

function Tools({ server }: { server: Server }) {
  const { t } = useTranslation("extensions");
  return (
    <Disclosure label={t("servers.tools", { count: server.tools.length })}>
      <ul className="flex flex-col gap-1.5 pl-4.5">
        {server.tools.map((tool) => (
          <li key={tool.name} aria-label={tool.name} className="flex min-h-5.5 items-center gap-2">
            <span className="min-w-0 wrap-anywhere" title={tool.description}>
              {tool.name}
            </span>
            {tool.readOnly && <Badge>{t("servers.toolReads")}</Badge>}
            {tool.destructive && <Badge icon={CircleAlert}>{t("servers.toolDestroys")}</Badge>}
            {server.switch && (
              <Checkbox
                className="ml-auto shrink-0 text-ink-soft"
                label={t("servers.alwaysAllow")}
                checked={tool.allowed ?? false}
                onChange={(allowed) => Extensions.AllowTool(server.name, tool.name, allowed).catch(toastError)}
              />
            )}
          </li>
        ))}
      </ul>
      <p className="mt-2 pl-4.5 text-ink-faint text-xs">{t("servers.marksHint")}</p>
    </Disclosure>
  );
}
