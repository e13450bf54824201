import { DesktopManners } from "@/desktop/DesktopManners";
import { SetupGate } from "@/setup/SetupGate";
import { ErrorBoundary, Toaster } from "@/ui";
import { Workspace } from "./Workspace";

export function App() {
  return (
    <>
      <ErrorBoundary>
        <DesktopManners />
        <SetupGate>
          <Workspace />
        </SetupGate>
      </ErrorBoundary>
      <Toaster />
    </>
  );
}
