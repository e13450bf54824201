import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";

interface MoreBelowProps {
  /** The box's gap in rem, which this must not add to. */
  gap?: number;
  /** For a box that ends in buttons: the sign keeps to the other side, where a second click presses none. */
  endsInButtons?: boolean;
}

/**
 * The last child of a box that scrolls: says so while the end is out of view. For text that a
 * decision rests on, where a cut between two lines would pass for the end.
 */
export function MoreBelow({ gap = 0, endsInButtons }: MoreBelowProps) {
  const { t } = useTranslation("ui");
  const end = useRef<HTMLDivElement>(null);
  const [hidden, setHidden] = useState(false);
  useEffect(() => {
    if (!end.current) return;
    const observer = new IntersectionObserver((entries) => setHidden(!entries.at(-1)?.isIntersecting), {
      root: end.current.parentElement,
      rootMargin: "6px",
    });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  const style = { marginTop: `${-gap}rem` };
  return (
    <>
      <div
        aria-hidden
        style={style}
        className={clsx("sticky bottom-0 flex h-0 items-end", !endsInButtons && "justify-end")}
      >
        {hidden && (
          <button
            type="button"
            tabIndex={-1}
            onClick={() => end.current?.parentElement?.scrollBy(0, 0.8 * end.current.parentElement.clientHeight)}
            onMouseDown={(event) => event.preventDefault()}
            title={t("moreBelow")}
            className={clsx(
              "flex items-center gap-1 rounded-full bg-ink font-medium text-canvas text-xs",
              endsInButtons ? "ml-0.5 p-0.5 in-[fieldset]:-ml-3.5" : "m-1 py-0.5 pr-1.5 pl-2",
            )}
          >
            {!endsInButtons && t("moreBelow")}
            <ChevronDown className="size-3.5" />
          </button>
        )}
      </div>
      <div ref={end} style={style} />
    </>
  );
}
