// One image that a server will not take stays in the history, and would fail every later request of its session.
import type { Message, ModelRequest } from '../agent/ports/model.ts';
import { ServerError } from './server-error.ts';

const ABOUT_AN_IMAGE = /\bimages?\b|_image|image_/i;
const LEFT_OUT = '[An image was left out: the server refused it for its size, its format or the number of images.]';

const replaced = new WeakMap<Message, Message>();

const hasImages = (message: Message): boolean => message.role !== 'assistant' && Boolean(message.images?.length);

/** Sends again without the older images, and then without the newest. Those that come later are tried as usual. */
export async function sparingImages<Sent>(
  request: ModelRequest,
  send: (request: ModelRequest) => Promise<Sent>,
): Promise<Sent> {
  const messages = request.messages.map((message) => replaced.get(message) ?? message);
  try {
    return await send({ ...request, messages });
  } catch (error) {
    const shown = messages.filter(hasImages);
    const isAboutOne = error instanceof ServerError && error.kind === 'refused' && ABOUT_AN_IMAGE.test(error.said);
    if (!isAboutOne || error.aboutKey || !shown.length) throw error;
    for (const message of shown.length > 1 ? shown.slice(0, -1) : shown)
      replaced.set(message, { ...message, text: `${message.text}\n${LEFT_OUT}`, images: undefined } as Message);
    return sparingImages(request, send);
  }
}
