/** Saves `content` through the browser's downloads. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the browser's file chooser. Gives no files when the user closes it. */
export function chooseFiles(options: { accept?: string; multiple?: boolean; webkitdirectory?: boolean } = {}) {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise<File[]>((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
