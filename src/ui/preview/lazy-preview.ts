import { lazy } from 'react';

export const HtmlPreview = lazy(() => import('./html-preview.tsx'));

/** `kind` is a file's extension, or the language of a block of code. */
export const canPreview = (kind = ''): boolean => /^(html?|svg)$/i.test(kind);
