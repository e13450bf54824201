/** Whether a paste is of text. Office programs put a picture of the selection beside it. */
export function holdsText(pasted: DataTransfer): boolean {
  if (pasted.files.length > 0) return pasted.types.includes("text/html") && pasted.types.includes("text/plain");
  return ["text/plain", "text/uri-list"].some((type) => pasted.getData(type) !== "");
}

/** The files in a paste: their content, or their paths. Call it while the paste event is being handled. */
export async function pastedFiles(pasted: DataTransfer): Promise<(File | string)[]> {
  if (pasted.files.length > 0) return [...pasted.files];
  // WebKitGTK leaves pictures and copied files out of the event.
  const found = (await navigator.clipboard.read()).map(async (item) => {
    if (item.types.includes("image/png")) return [new File([await item.getType("image/png")], "image.png")];
    if (!item.types.includes("text/uri-list")) return [];
    const addresses = (await (await item.getType("text/uri-list")).text()).split(/\s+/);
    return addresses
      .filter((address) => address.startsWith("file:"))
      .map((address) => decodeURIComponent(new URL(address).pathname));
  });
  return (await Promise.all(found)).flat();
}

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
