import { Circle, CircleCheck, CircleDot } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { Item, Todo, Tool } from "@/bridge/generated/timeline";
import { McpView } from "@/extensions/McpView";
import { Markdown } from "@/markdown";
import { cn, inOrder } from "@/ui";
import { useFold, useTranscript } from "./context";
import { Line } from "./Line";
import { Links } from "./Links";
import { MediaList } from "./MediaList";
import { Sought } from "./Sought";
import { actionIcons, describeTool, progressOf } from "./sentences";
import { ToolLine } from "./ToolLine";
import { useWhole } from "./useWhole";

const todoStates = {
  completed: { icon: CircleCheck, mark: "text-success", text: "text-ink-faint" },
  in_progress: { icon: CircleDot, mark: "text-accent-ink", text: "font-medium" },
  pending: { icon: Circle, mark: "text-control", text: "" },
};

/** The model's to-do list. Only its latest version starts unfolded. */
function TodoList({ item, todos }: { item: Item; todos: Todo[] }) {
  const { t } = useTranslation("conversation");
  const latest = useStore(useTranscript().store, ({ items }) => items.findLast(({ tool }) => tool?.todos) === item);
  const done = todos.filter(({ status }) => status === "completed").length;
  return (
    <Line
      icon={actionIcons.todo}
      label={t("todo.progress", { done, total: todos.length })}
      fold={useFold(item.id, latest)}
    >
      <ul className="flex flex-col gap-1.5 py-1">
        {inOrder(todos, ({ text, status }, position) => {
          const state = status === "completed" || status === "in_progress" ? status : "pending";
          const look = todoStates[state];
          return (
            <li key={position} className={cn("flex gap-2 wrap-anywhere", look.text)}>
              <look.icon role="img" aria-label={t(`todo.${state}`)} className={cn("mt-0.5", look.mark)} />
              {text}
            </li>
          );
        })}
      </ul>
    </Line>
  );
}

function ExchangeText({ item }: { item: Item }) {
  const { input = "{}", output = "" } = useWhole(item, true).item.tool ?? {};
  const { plan }: { plan?: unknown } = JSON.parse(input);
  return <Markdown text={typeof plan === "string" ? plan : output} />;
}

/** A plan, or the user's answers to a question. While it waits, the approval card shows it instead. */
function Exchange({ item, tool, live }: { item: Item; tool: Tool; live: boolean }) {
  const { t } = useTranslation("conversation");
  const label = describeTool(t, tool, progressOf(item, live));
  return (
    <Line icon={actionIcons[tool.action]} label={label} fold={useFold(item.id)}>
      <ExchangeText item={item} />
    </Line>
  );
}

/** A tool call whose result is meant for the user, and so is not folded into a run. */
export function StandaloneTool({ item, live }: { item: Item; live: boolean }) {
  const { chatId } = useTranscript();
  const { tool } = item;
  if (!tool) return null;
  if (tool.todos?.length && tool.status !== "failed") {
    return (
      <Sought itemId={item.id}>
        <TodoList item={item} todos={tool.todos} />
      </Sought>
    );
  }
  if (tool.action === "plan" || tool.action === "question") {
    return (
      <Sought itemId={item.id}>
        <Exchange item={item} tool={tool} live={live} />
      </Sought>
    );
  }
  return (
    <>
      <ToolLine item={item} tool={tool} live={live} />
      {tool.action === "mcp" && (
        <div className="mt-1 ml-6 flex flex-col gap-2 empty:hidden">
          <MediaList item={item} />
          <Links links={tool.links} />
          <McpView chatId={chatId} item={item} />
        </div>
      )}
    </>
  );
}
