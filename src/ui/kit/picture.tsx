import type { ComponentProps } from 'react';
import { useCallback } from 'react';

/** An image from memory. Its address lives for as long as it is on the screen. */
export function Picture({ blob, alt, ...rest }: { blob: Blob; alt: string } & ComponentProps<'img'>) {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const address = URL.createObjectURL(blob);
      image.src = address;
      return () => URL.revokeObjectURL(address);
    },
    [blob],
  );
  return <img ref={show} alt={alt} {...rest} />;
}
