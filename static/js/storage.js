// Browsers may refuse storage altogether; the page then just forgets.

export function recall(key, fallback, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** False if the browser refused. */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function rememberedKeys(area = "localStorage") {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}
