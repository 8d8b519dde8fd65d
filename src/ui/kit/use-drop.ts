import { type DragEvent, useState } from 'react';

/** Props that make an element take dropped files. It has `data-dropping` while some are over it. */
export function useDrop(onDrop: (transfer: DataTransfer) => unknown) {
  const [over, setOver] = useState(false);
  const withFiles = (handle: (event: DragEvent) => unknown) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    handle(event);
  };
  return {
    'data-dropping': over || undefined,
    onDragOver: withFiles(() => setOver(true)),
    onDragLeave: () => setOver(false),
    onDrop: withFiles((event) => {
      setOver(false);
      onDrop(event.dataTransfer);
    }),
  };
}
