// The least that a durable agent in a tab must do for a step: no shell, no rules, no checks and no screen.
const done = (request, event = 'onsuccess') =>
  new Promise((resolve) => {
    request[event] = () => resolve(request.result);
  });

self.onmessage = async ({ data: { url, workspace, kind, paths } }) => {
  const app = await done(indexedDB.open('ax-copilot'));
  const { handle: root } = await done(app.transaction('workspaces').objectStore('workspaces').get(workspace));
  const opening = indexedDB.open('bare-worker');
  opening.onupgradeneeded = () => opening.result.createObjectStore('log', { autoIncrement: true });
  const db = await done(opening);

  function commit(value) {
    const transaction = db.transaction('log', 'readwrite', { durability: 'strict' });
    transaction.objectStore('log').add(value);
    transaction.commit();
    return done(transaction, 'oncomplete');
  }

  const messages = [{ role: 'user', content: 'Do the task.' }];
  async function ask() {
    const body = JSON.stringify({ messages, stream: true, tools: [{ function: { name: kind } }] });
    return (await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).text();
  }

  let directory;
  for (const path of paths) {
    const reply = await ask();
    const [parent, name] = path.split('/');
    let result = path;
    if (kind !== 'Bash') directory ??= await root.getDirectoryHandle(parent, { create: true });
    if (kind === 'Read') result = await (await (await directory.getFileHandle(name)).getFile()).text();
    if (kind === 'Write') {
      await commit(reply);
      const file = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await file.write(path);
      await file.close();
    }
    await commit(kind === 'Write' ? result : reply + result);
    messages.push({ role: 'assistant', content: path }, { role: 'user', content: result });
  }
  await ask();
  postMessage('done');
};
