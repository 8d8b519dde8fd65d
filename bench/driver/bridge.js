// Runs in the page. Each order from the bench is a same-origin module, which the page's policy allows.
const post = (path, value) => fetch(`bench/${path}`, { method: 'POST', body: JSON.stringify(value) });

async function obey(id) {
  try {
    const order = await import(new URL(`bench/order?${id}`, document.baseURI).href);
    await post('done', { id, value: await order.default() });
  } catch (error) {
    await post('done', { id, error: String(error?.message ?? error) });
  }
}

async function listen() {
  while (!('ax' in window)) await new Promise(requestAnimationFrame);
  for (;;) obey(await (await post('next')).json());
}

listen();
