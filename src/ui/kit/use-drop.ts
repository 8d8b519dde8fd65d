import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files that are dropped anywhere on the page. Returns whether some are being held over it. */
export function useDrop(onDrop: (transfer: DataTransfer) => unknown): boolean {
  const [over, setOver] = useState(false);
  const take = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') take(event.dataTransfer);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, []);
  return over;
}
