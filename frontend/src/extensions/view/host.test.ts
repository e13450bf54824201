import { expect, test, vi } from "vitest";
import { hostView } from "./host";

function open() {
  const services = { post: vi.fn(), callTool: vi.fn(), resize: vi.fn() };
  const host = hostView(
    {
      html: "",
      title: "",
      call: { name: "chart", action: "mcp", status: "done" },
      context: { theme: "light", locale: "en", containerDimensions: { maxHeight: 640 } },
    },
    services,
  );
  host.receive({ method: "ui/notifications/initialized" });
  return { ...services, ...host };
}

test("a view stays inline, and keeps its height when only its width changes", () => {
  const view = open();
  view.receive({ id: 1, method: "ui/request-display-mode", params: { mode: "fullscreen" } });
  view.receive({ method: "ui/notifications/size-changed", params: { width: 300 } });
  expect(view.post).toHaveBeenLastCalledWith({ jsonrpc: "2.0", id: 1, result: { mode: "inline" } });
  expect(view.resize).not.toHaveBeenCalled();
});

test("a view is told before it is closed, and its answer ends the wait", async () => {
  vi.useFakeTimers();
  const view = open();
  const closed = view.teardown();
  const [request] = view.post.mock.lastCall ?? [];
  expect(request.method).toBe("ui/resource-teardown");
  view.receive({ id: request.id, result: {} });
  await closed;
  vi.useRealTimers();
});
