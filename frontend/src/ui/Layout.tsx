import { clsx } from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

/** A bordered surface. It has no padding of its own. */
export function Card({ className, ...rest }: ComponentProps<"div">) {
  return <div className={clsx("rounded-xl border bg-surface", className)} {...rest} />;
}

/** Verbatim text, such as a command or a log. */
export function Code({ className, ...rest }: ComponentProps<"pre">) {
  return (
    <pre
      className={clsx(
        "cursor-text overflow-auto whitespace-pre-wrap rounded-lg border bg-sunken px-3 py-2 text-xs/5 wrap-anywhere",
        className,
      )}
      {...rest}
    />
  );
}

interface HeadedProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A whole page beside the sidebar: a heading above a scrolling column of Sections. */
export function Screen({ title, description, actions, wide, children }: HeadedProps & { wide?: boolean }) {
  return (
    // Where the window is short, the heading moves up, unless a button stands before it in that corner.
    <div className="@container/screen min-h-0 min-w-0 flex-1 overflow-y-scroll text-pretty short:first:*:pt-2">
      <div
        className={clsx(
          "mx-auto flex flex-col gap-7 @max-xl/screen:px-6 px-8 pt-12 pb-16 short:gap-5",
          wide ? "max-w-5xl" : "max-w-reading",
        )}
      >
        <header className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <h1 className="font-semibold text-xl/8 tracking-tight">{title}</h1>
          {actions && <div className="flex items-center gap-2">{actions}</div>}
          {description && <div className="basis-full text-ink-soft">{description}</div>}
        </header>
        {children}
      </div>
    </div>
  );
}

/** A titled card of SettingRows. With `plain`, the children get no card. */
export function Section({ title, description, actions, plain, children }: HeadedProps & { plain?: boolean }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-2.5">
      <div className="flex items-end justify-between gap-4">
        <div className="min-w-0">
          <h2 id={id} className="font-semibold text-base">
            {title}
          </h2>
          {description && <div className="text-ink-faint">{description}</div>}
        </div>
        {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
      </div>
      {plain ? children : <Card className="divide-y">{children}</Card>}
    </section>
  );
}
