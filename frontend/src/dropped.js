// The files that were chosen or dropped, each with its path, without those that systems leave.

const MOST_FILES = 1000;

const isIgnored = (name) => name.startsWith(".") || name === "__MACOSX";

export function named(files) {
  return files.filter((file) => !isIgnored(file.name)).map((file) => [file.name, file]);
}

/** Call it during the drop event, after which the browser empties `transfer`. */
export async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const tops = items.map((item) => [item.webkitGetAsEntry?.(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of tops) {
    if (entry?.isDirectory) await gather(entry, found);
    else found.push(...named([file]));
  }
  return found;
}

async function gather(entry, found) {
  // One file past the limit is enough for the server to refuse them all.
  if (isIgnored(entry.name) || found.length > MOST_FILES) return;
  if (entry.isFile) {
    found.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
    return;
  }
  const reader = entry.createReader();
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length;) {
    for (const inner of some) await gather(inner, found);
  }
}
