import { clsx } from "clsx";
import { Search, X } from "lucide-react";
import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";
import { useControlProps } from "./Field";
import { isComposing } from "./keys";

const box =
  "min-w-0 rounded-lg border border-line-strong bg-surface text-ink -outline-offset-1 disabled:opacity-50 aria-invalid:border-attention";

/** Full width unless the caller sets one. */
function width(className = ""): string | undefined {
  return /(^|\s)w-/.test(className) ? undefined : "w-full";
}

/** A text box. Keys that belong to an input method reach neither `onKeyDown` nor the form. */
export function Input({ className, onKeyDown, ...rest }: ComponentProps<"input">) {
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      className={clsx(box, "h-8 px-2.5 placeholder-shown:text-ellipsis", width(className), className)}
      onKeyDown={(event) => {
        if (!isComposing(event)) onKeyDown?.(event);
        else if (event.key === "Enter") event.preventDefault();
      }}
      {...useControlProps()}
      {...rest}
    />
  );
}

/** An Input with the `searchbox` role. It needs an `aria-label`. With `onClear`, a button empties it. */
export function SearchInput({ className, onClear, ...rest }: ComponentProps<"input"> & { onClear?: () => void }) {
  const { t } = useTranslation("ui");
  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-ink-faint" />
      <Input
        type="search"
        className={clsx("appearance-none pl-8 [&::-webkit-search-cancel-button]:hidden", onClear && "pr-7")}
        {...rest}
      />
      {onClear && rest.value && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={t("clear")}
          onMouseDown={(event) => event.preventDefault()}
          onClick={onClear}
          className="absolute top-1 right-1 rounded-md p-1.25 text-ink-faint hover:bg-hover hover:text-ink"
        >
          <X className="size-3.5" />
        </button>
      )}
    </div>
  );
}

/** Several lines of text. Keys that belong to an input method do not reach `onKeyDown`. */
export function Textarea({ className, onKeyDown, ...rest }: ComponentProps<"textarea">) {
  return (
    <textarea
      rows={4}
      className={clsx(box, "block w-full resize-none px-2.5 py-1.5", className)}
      onKeyDown={(event) => isComposing(event) || onKeyDown?.(event)}
      {...useControlProps()}
      {...rest}
    />
  );
}
