import { clsx } from "clsx";
import { CircleAlert } from "lucide-react";
import { createContext, type ReactNode, use, useId } from "react";

interface ControlProps {
  id?: string;
  "aria-labelledby"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

const Control = createContext<ControlProps>({});

/** What ties a control to the Field or SettingRow around it. */
export function useControlProps(): ControlProps {
  return use(Control);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels the one control inside it. */
export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error || hint ? `${id}-note` : undefined;
  return (
    <div className={clsx("flex flex-col gap-1.5", className)}>
      <label id={`${id}-label`} htmlFor={id} className="font-medium">
        {label}
      </label>
      <Control value={{ id, "aria-labelledby": `${id}-label`, "aria-describedby": note, "aria-invalid": !!error }}>
        {children}
      </Control>
      {error ? (
        <p id={note} role="alert" className="flex gap-1.5 text-attention-ink">
          <CircleAlert className="mt-0.5" />
          {error}
        </p>
      ) : (
        hint && (
          <p id={note} className="text-ink-faint text-xs">
            {hint}
          </p>
        )
      )}
    </div>
  );
}

interface SettingRowProps {
  label: ReactNode;
  description?: ReactNode;
  /** Puts a wide control under its label instead of beside it. */
  stacked?: boolean;
  children?: ReactNode;
}

/** One line of a Section: it labels the one control inside it. */
export function SettingRow({ label, description, stacked, children }: SettingRowProps) {
  const id = useId();
  const note = description ? `${id}-note` : undefined;
  return (
    <div
      className={clsx(
        "flex px-4 py-3",
        stacked ? "flex-col gap-2.5" : "items-center justify-between gap-x-6 gap-y-2 cramped:flex-wrap",
      )}
    >
      <div className="min-w-0">
        <label id={`${id}-label`} htmlFor={id} className="font-medium">
          {label}
        </label>
        {description && (
          <div id={note} className="text-ink-faint wrap-anywhere">
            {description}
          </div>
        )}
      </div>
      <Control value={{ id, "aria-labelledby": `${id}-label`, "aria-describedby": note }}>
        <div className={clsx("empty:hidden", !stacked && "flex shrink-0 items-center gap-2")}>{children}</div>
      </Control>
    </div>
  );
}
