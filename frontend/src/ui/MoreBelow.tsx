import { ChevronDown } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";

/**
 * The last child of a box that scrolls: says so while the end is out of view. For text that a
 * decision rests on, where a cut between two lines would pass for the end.
 */
export function MoreBelow({ gap = 0 }: { /** The box's gap in rem, which this must not add to. */ gap?: number }) {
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
      <div aria-hidden style={style} className="pointer-events-none sticky bottom-0 flex h-0 items-end justify-end">
        {hidden && (
          <span className="m-1 flex items-center gap-1 rounded-full bg-ink py-0.5 pr-1.5 pl-2 font-medium text-canvas text-xs">
            {t("moreBelow")}
            <ChevronDown className="size-3.5" />
          </span>
        )}
      </div>
      <div ref={end} style={style} />
    </>
  );
}
