let current: HTMLIFrameElement | undefined;

/** A port to a new sandbox frame. The one before it goes, with its workers. */
export async function openSandbox(): Promise<MessagePort> {
  current?.remove();
  const host = document.createElement('iframe');
  current = host;
  host.hidden = true;
  host.src = new URL('sandbox.html', document.baseURI).href;
  await new Promise((resolve) => {
    host.addEventListener('load', resolve, { once: true });
    document.body.append(host);
  });
  const frame = host.contentDocument?.querySelector('iframe')?.contentWindow;
  if (!frame) throw new Error(`The sandbox did not start: ${host.src} is missing, or its server forbids framing it.`);
  const { port1, port2 } = new MessageChannel();
  // The frame's origin is opaque, so it cannot be named.
  frame.postMessage(null, '*', [port2]);
  return port1;
}
