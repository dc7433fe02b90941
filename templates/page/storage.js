// What this browser keeps about this game. One that refuses storage keeps nothing.

function kept(storageName, name) {
  const key = `${name} ${location.pathname}`;
  const attempt = (use) => {
    try {
      return use(window[storageName]);
    } catch {
      return undefined;
    }
  };
  return {
    read: () => attempt((storage) => JSON.parse(storage.getItem(key))),
    write: (value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
  };
}

export const keptInBrowser = (name) => kept("localStorage", name);
export const keptInTab = (name) => kept("sessionStorage", name);
