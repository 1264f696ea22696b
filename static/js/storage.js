// Browsers may refuse storage altogether; the page then just forgets.

export function recall(key, fallback, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
