// What the browser remembers between visits. One that is set to keep no site data throws on any use of localStorage,
// and then remembers nothing.

export function saved<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`gristmill.${key}`) ?? "") as T;
  } catch {
    return undefined;
  }
}

export function save(key: string, value: object): void {
  try {
    localStorage.setItem(`gristmill.${key}`, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}
