import i18next from "i18next";

interface Coded {
  code: string;
  values?: Record<string, unknown>;
  detail?: string;
}

function isCoded(error: unknown): error is Coded {
  return typeof error === "object" && error !== null && "code" in error && typeof error.code === "string";
}

/** The backend's name for an error, such as "account:keyRejected". */
export function errorCode(error: unknown): string | undefined {
  return isCoded(error) ? error.code : undefined;
}

/** What went wrong, as a sentence in the user's language. */
export function errorMessage(error: unknown): string {
  const unexpected = "ui:errors.unexpected";
  if (!isCoded(error)) return i18next.t(unexpected);
  return i18next.t([error.code.replace(":", ":errors."), unexpected], { replace: error.values });
}

/** The technical cause, untranslated, for whoever helps the user. */
export function errorDetail(error: unknown): string {
  if (isCoded(error)) return error.detail ?? "";
  return error instanceof Error ? error.message : String(error);
}
