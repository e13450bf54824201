import { Component, type ReactNode } from "react";
import { ErrorNotice } from "./Notice";

/** Keeps a failure to draw one part of the window from blanking the rest. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return <ErrorNotice className="m-4" error={this.state.error} onRetry={() => this.setState({ error: undefined })} />;
  }
}
