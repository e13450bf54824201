import { GlobalWorkerOptions, getDocument, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ErrorNotice, inOrder, Loading } from "@/ui";

GlobalWorkerOptions.workerSrc = workerUrl;

const pageWidthPx = 1000;

/** A page is drawn while it is in view, and gives its memory back when it is not. */
function Page({ pdf, number }: { pdf: PDFDocumentProxy; number: number }) {
  const { t } = useTranslation("files");
  const caption = t("page", { number, total: pdf.numPages });
  const ref = useRef<HTMLCanvasElement>(null);
  const [inView, setInView] = useState(false);
  const [page, setPage] = useState({ aspectRatio: Math.SQRT1_2, text: "" });

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const canvas = ref.current;
    if (!canvas || !inView) return;
    const leaving = new AbortController();
    async function draw(canvas: HTMLCanvasElement) {
      const source = await pdf.getPage(number);
      leaving.signal.throwIfAborted();
      const { width, height } = source.getViewport({ scale: 1 });
      const viewport = source.getViewport({ scale: Math.min(pageWidthPx / width, (4 * pageWidthPx) / height) });
      [canvas.width, canvas.height] = [viewport.width, viewport.height];
      const task = source.render({ canvas, viewport });
      leaving.signal.onabort = () => task.cancel();
      const [{ items }] = await Promise.all([source.getTextContent(), task.promise]);
      setPage({ aspectRatio: width / height, text: items.map((item) => ("str" in item ? item.str : "")).join(" ") });
    }
    // It rejects when the page scrolls away; a damaged page stays blank.
    draw(canvas).catch(() => undefined);
    return () => {
      leaving.abort();
      canvas.width = 0;
    };
  }, [pdf, number, inView]);

  return (
    <figure aria-label={caption} className="relative">
      <canvas
        ref={ref}
        style={{ aspectRatio: page.aspectRatio }}
        className="w-full rounded border bg-paper shadow-card"
      />
      <p className="sr-only">{page.text}</p>
      <figcaption className="pt-1.5 text-center text-ink-faint text-xs tabular-nums">{caption}</figcaption>
    </figure>
  );
}

/** A PDF's pages as pictures: none of its scripts, forms or links is live. */
export function PdfPreview({ base64 }: { base64: string }) {
  const [pdf, setPdf] = useState<PDFDocumentProxy | "unreadable">();
  useEffect(() => {
    const task = getDocument({ data: atob(base64), isEvalSupported: false });
    task.promise.then(setPdf, () => task.destroyed || setPdf("unreadable"));
    return () => {
      setPdf(undefined);
      void task.destroy();
    };
  }, [base64]);
  if (!pdf) return <Loading />;
  if (pdf === "unreadable") return <ErrorNotice error={{ code: "files:unreadable" }} />;
  return inOrder(Array.from({ length: pdf.numPages }), (_, position) => <Page pdf={pdf} number={position + 1} />);
}
