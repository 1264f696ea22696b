// A browser's storage, for Node. Importing this installs it.

let room = Infinity;

const methods = {
  getItem: (key) => storage[key] ?? null,
  removeItem: (key) => delete storage[key],
  setItem(key, value) {
    const size = Object.entries({ ...storage, [key]: value }).join("").length;
    if (size > room) throw new Error("QuotaExceededError");
    storage[key] = value;
  },
};
const storage = Object.create(methods);
globalThis.window = { localStorage: storage };

/** Empties it, and limits it to this many characters. */
export function resetStorage(characters = Infinity) {
  room = characters;
  for (const key of Object.keys(storage)) delete storage[key];
}

export function fillStorage() {
  room = Object.entries(storage).join("").length;
}
