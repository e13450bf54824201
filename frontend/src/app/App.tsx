import { DesktopManners } from "@/desktop/DesktopManners";
import { SetupGate } from "@/setup/SetupGate";
import { useNavigation } from "@/state/navigation";
import { ErrorBoundary, Toaster } from "@/ui";
import { Workspace } from "./Workspace";

/** Toasts keep clear of a chat's composer, and of any other screen's heading. */
function Toasts() {
  return <Toaster high={useNavigation(({ route }) => route.name === "chat")} />;
}

export function App() {
  return (
    <>
      <ErrorBoundary>
        <DesktopManners />
        <SetupGate>
          <Workspace />
        </SetupGate>
      </ErrorBoundary>
      <Toasts />
    </>
  );
}
