/** Handing a log to the browser as a file. */
import { h } from "./dom";

/** Returns the file's name, which is made from the text so that two games never share one. */
export function download(log: string, deal = "", extension = "c8"): string {
  let hash = 0;
  for (const char of log) hash = (Math.imul(hash, 31) + char.charCodeAt(0)) >>> 0;
  const name = `crazy8-${deal || "game"}-${hash.toString(36)}.${extension}`;
  const href = URL.createObjectURL(new Blob([log], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}
