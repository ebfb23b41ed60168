// What the browser remembers between visits, or for one tab until that is closed. One that is set to keep no site data
// throws on any use of its storage, and then remembers nothing.

type Shelf = "localStorage" | "sessionStorage";

export function saved<T>(key: string, shelf: Shelf = "localStorage"): T | undefined {
  try {
    return JSON.parse(window[shelf].getItem(`gristmill.${key}`) ?? "") as T;
  } catch {
    return undefined;
  }
}

export function save(key: string, value: object, shelf: Shelf = "localStorage"): void {
  try {
    window[shelf].setItem(`gristmill.${key}`, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}
